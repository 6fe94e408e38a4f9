import type { Word } from "./lexicon.js";
import type { StepRow } from "./model/step-model.js";
import type { RhymeWord } from "./rhyme-book.js";

/** The end of a poem, from some syllable on. It is a list whose head is the earliest token. */
export interface Hypothesis extends StepRow {
  /** The rest of the poem. */
  readonly rest?: Hypothesis;
  /** The head is a word or a mark; the start of the search has neither. */
  readonly word?: Word;
  readonly mark?: string;
  readonly line: number;
  score: number;
  /** The network's state before it reads the head. Dropped once used, to free the batch. */
  state?: Float32Array;
  /** By rhyme number: the end words so far. */
  readonly rhymes: readonly (readonly RhymeWord[] | undefined)[];
  /** The latest name of the topic that it has begun to say. */
  readonly said?: object;
  /** Words of that name still to come, next first. */
  readonly pending: readonly Word[];
}

/** A word of the finished poem, with the mark after it. */
export interface PlacedWord {
  readonly word: Word;
  readonly line: number;
  readonly mark?: string;
}

export function wordsOf(hypothesis: Hypothesis): PlacedWord[] {
  const words: PlacedWord[] = [];
  for (let at: Hypothesis | undefined = hypothesis; at; at = at.rest) {
    if (at.word) words.push({ word: at.word, line: at.line, mark: at.rest?.mark });
  }
  return words;
}
