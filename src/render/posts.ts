import { type PoemText, poemText, STANZA_BREAK } from "./text.js";

/** Where a text may be cut, best first: between stanzas, lines, words, characters. */
const BREAKS: readonly string[] = [STANZA_BREAK, "\n", " ", ""];

/** Packs `text` into as few pieces as fit, cutting at a worse place only inside a part that is too long. */
export function splitToFit(
  text: string,
  fits: (text: string) => boolean,
  breaks: readonly string[] = BREAKS,
): string[] {
  if (fits(text)) return [text];
  if (breaks.length === 0) throw new RangeError("Not even one character fits.");
  const [mark, ...finer] = breaks;
  const pieces: string[] = [];
  for (const part of mark === "" ? text : text.split(mark)) {
    const joined = `${pieces.at(-1)}${mark}${part}`;
    if (pieces.length > 0 && fits(joined)) pieces[pieces.length - 1] = joined;
    else pieces.push(...splitToFit(part, fits, finer));
  }
  return pieces;
}

/**
 * The poem with its title as a thread, cut between stanzas where possible.
 * @param fits Whether a platform would take a text as one post.
 */
export function splitIntoPosts(poem: PoemText, fits: (text: string) => boolean): string[] {
  return splitToFit(poemText(poem), fits);
}
