import { Names, PairIds } from "./ids.js";
import type { Stanza } from "./stanzas.js";

/** A line may rhyme with one at most this many lines before it. A chain of rhymes can be any length. */
export const REACH: number = 10;

/** Every pair of lines that stand within reach of each other in one stanza. Lines are numbered across the corpus. */
export class NearPairs {
  readonly words: Names = new Names();
  readonly wordPairs: PairIds = new PairIds();
  /** The first line of each stanza, and one past the last. */
  readonly stanzaStart: Int32Array;
  readonly wordOfLine: Int32Array;
  /** A line's pairs are numbered from here, nearest partner first. */
  readonly firstPair: Int32Array;
  readonly wordPairOf: Int32Array;

  constructor(stanzas: readonly Stanza[]) {
    this.wordOfLine = Int32Array.from(stanzas.flatMap(({ words }) => words.map((word) => this.words.idOf(word))));
    this.stanzaStart = new Int32Array(stanzas.length + 1);
    this.firstPair = new Int32Array(this.lineCount + 1);
    let line = 0;
    for (const [index, { words }] of stanzas.entries()) {
      for (let i = 0; i < words.length; i++, line++)
        this.firstPair[line + 1] = this.firstPair[line] + Math.min(i, REACH);
      this.stanzaStart[index + 1] = line;
    }
    this.wordPairOf = new Int32Array(this.firstPair[line]);
    for (line = 0; line < this.lineCount; line++) {
      for (let pair = this.firstPair[line], other = line - 1; pair < this.firstPair[line + 1]; pair++, other--) {
        this.wordPairOf[pair] = this.wordPairs.idOf(this.wordOfLine[line], this.wordOfLine[other]);
      }
    }
  }

  get lineCount(): number {
    return this.wordOfLine.length;
  }

  get size(): number {
    return this.wordPairOf.length;
  }
}
