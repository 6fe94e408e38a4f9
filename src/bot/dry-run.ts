import { poemText } from "../render/text.js";
import type { Outlet } from "./delivery.js";

/** Lays posts out as the real outlet would, and prints them. */
export function dryOutlet(real: Outlet, say: (text: string) => void): Outlet {
  return {
    repeatSafeMs: Number.POSITIVE_INFINITY,
    parts: (content, delivery) => real.parts(content, delivery),
    send: async ({ delivery, content, part, earlier }) => {
      const card = part.card && "poem" in content ? `\nWith a card that reads:\n${poemText(content.poem)}` : "";
      const place = `${delivery.platform} ${JSON.stringify(delivery.address)}`;
      say(`Dry run: would send post ${earlier.length + 1} to ${place}:\n${part.text}${card}\n`);
      return "dry-run";
    },
  };
}
