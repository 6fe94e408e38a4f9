import type { Scheme } from "../prosody/scheme.js";
import { splitVerse, type TextLine } from "../prosody/verse-text.js";
import { straightened, WORD } from "../prosody/word-patterns.js";

/** All that the models see of a stanza. */
export interface Stanza {
  readonly words: readonly string[];
  readonly file: string;
  /** Which poem of its file, from 1. */
  readonly poem: number;
  /** A scheme given by the user, which the models keep and learn from. */
  readonly label?: Scheme;
}

export interface TextualStanza extends Stanza {
  readonly lines: readonly TextLine[];
}

const WORDS: RegExp = new RegExp(WORD, "gu");
const UNSPACED_SCRIPT: RegExp =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}\p{sc=Yi}]\p{M}*$/u;

/**
 * A line's last word in lower case, or its last character in a script without spaces.
 * Digits count only where the line has no letters, since they are usually a line or note number.
 *
 * @example endWord("And miles to go before I sleep.”") // "sleep"
 */
export function endWord(line: string): string {
  const plain = straightened(line).toLowerCase();
  const word = (plain.match(WORDS) ?? plain.match(/\p{N}+/gu))?.at(-1) ?? "";
  return UNSPACED_SCRIPT.exec(word)?.[0] ?? word;
}

/** Reads text with one blank line between stanzas and two between poems. */
export function readStanzas(text: string, file: string = ""): TextualStanza[] {
  return splitVerse(text).flatMap((poem, index) =>
    poem.map((lines) => ({ words: lines.map((line) => endWord(line.text)), file, poem: index + 1, lines })),
  );
}

export function inSamePoem(a: Stanza, b: Stanza | undefined): boolean {
  return a.poem === b?.poem && a.file === b.file;
}
