import { type Poem, stanzasOf } from "../engine/poem.js";

export type PoemText = Pick<Poem, "title" | "lines" | "stanzas">;

export const STANZA_BREAK = "\n\n";

/** The title, then the stanzas, with a blank line between them. */
export function poemText(poem: PoemText): string {
  return [poem.title, ...stanzasOf(poem).map((stanza) => stanza.join("\n"))].join(STANZA_BREAK);
}
