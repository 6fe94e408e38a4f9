import { z } from "zod";
import { UserError } from "../errors.js";
import { readConfig } from "../package-files.js";
import { choose } from "./choices.js";
import { STYLES } from "./model/context.js";
import { ownVoices } from "./own-voices.js";

export const DEFAULT_VOICE = "house";
export const RANDOM_VOICE = "random";

const voiceSchema = z.object({
  name: z.string(),
  label: z.string(),
  aliases: z.array(z.string()).default([]),
  /** The author's folder in the training corpus. */
  author: z.string().optional(),
  /** Other authors that speak in it, and how strongly. One that the model lacks is left out. */
  blend: z.record(z.string(), z.number()).optional(),
  /** Each poem has a touch of one of these authors, so that poems on one topic differ. */
  accents: z.array(z.string()).optional(),
  /** A bonus in nats for words that it likes. */
  leanings: z.record(z.string(), z.number()).optional(),
  style: z.enum(STYLES).optional(),
  /** The voice may say "thou" and "hath". */
  archaic: z.boolean().default(false),
});
export type Voice = z.infer<typeof voiceSchema>;

let shipped: Voice[] | undefined;

/** Every voice that can be asked for: the shipped ones, the operator's own, and "random" last. */
export function listVoices(): readonly Voice[] {
  shipped ??= readConfig("voices.json", z.array(voiceSchema));
  const own = [...ownVoices()].flatMap(([name, voice]) =>
    typeof voice === "string" ? [] : { ...voice, name, aliases: [voice.label.toLowerCase()] },
  );
  // A later release may ship a voice under a name that the operator has taken.
  const others = shipped.filter(({ name }) => !own.some((voice) => voice.name === name));
  return [...others, ...own, { name: RANDOM_VOICE, label: "Random", aliases: [], archaic: false }];
}

export function findVoice(name: string = DEFAULT_VOICE): Voice {
  const own = ownVoices().get(name.trim().toLowerCase());
  if (own === "damaged") throw new UserError("That voice's file is damaged or comes from a newer release.");
  return choose("voice", listVoices(), own === "removed" ? DEFAULT_VOICE : name);
}
