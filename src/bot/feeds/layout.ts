import { splitIntoPosts, splitToFit } from "../../render/posts.js";
import { poemText, STANZA_BREAK } from "../../render/text.js";
import type { Content, Part } from "../delivery.js";

/** How a poem goes out when it is too long for one post. */
export type Layout = "card" | "thread";

/** A sonnet's four stanzas. A poem that needs more goes out as a card. */
export const LONGEST_THREAD = 4;

/** The text with nothing that a platform would make into a link, a mention, a hashtag or a cashtag. */
export function inert(text: string): string {
  return text
    .replace(/[@＠#＃]|\$+(?=\p{L})/gu, " ")
    .replace(/:(?=\/\/)|\.(?=\p{L}[\p{L}\p{M}])/gu, "$& ")
    .replace(/ {2,}/g, " ")
    .replace(/^ | $/gm, "");
}

/** Text where it fits, and otherwise as the layout says. */
export function layOut(content: Content, layout: Layout, fitsAsIs: (text: string) => boolean): Part[] {
  const fits = (text: string): boolean => fitsAsIs(inert(text));
  const opening = (text: string): string => inert(splitToFit(text, fits)[0]);
  if ("notice" in content) return [{ text: opening(content.notice) }];
  const { poem } = content;
  if (fits(poemText(poem))) return [{ text: inert(poemText(poem)) }];
  const thread = layout === "thread" ? splitIntoPosts(poem, fits) : [];
  if (thread.length > 0 && thread.length <= LONGEST_THREAD) return thread.map((text) => ({ text: inert(text) }));
  // Titles repeat, and X refuses a text that it has had before.
  return [{ text: opening(`${poem.title}${STANZA_BREAK}${poem.lines[0].replace(/[,;:.]*$/, "…")}`), card: true }];
}
