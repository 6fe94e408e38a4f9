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

const SAME_LAST_WORDS = 2;
const SAME_RHYME_SHARE = 1 / 5;

/**
 * The best `width` hypotheses, kept varied: few share their two newest words, and few share a word
 * that still waits for its rhyme. Where variety runs out, the best of the others fill the beam.
 */
export function prune(candidates: Hypothesis[], width: number, openRhymes: readonly number[]): Hypothesis[] {
  candidates.sort((a, b) => b.score - a.score);
  const rhymeLimit = Math.ceil(width * SAME_RHYME_SHARE);
  const sameWords = new Map<number, number>();
  const sameRhyme = new Map<Word | undefined, number>();
  const kept: Hypothesis[] = [];
  const passedOver: Hypothesis[] = [];
  for (const candidate of candidates) {
    if (kept.length === width) break;
    const lastWords = candidate.tokens[0] * 2 ** 20 + (candidate.rest?.tokens[0] ?? 0);
    const waiting = openRhymes.map((rhyme) => candidate.rhymes[rhyme]?.[0]);
    if (
      (sameWords.get(lastWords) ?? 0) >= SAME_LAST_WORDS ||
      waiting.some((word) => (sameRhyme.get(word) ?? 0) >= rhymeLimit)
    ) {
      passedOver.push(candidate);
      continue;
    }
    sameWords.set(lastWords, (sameWords.get(lastWords) ?? 0) + 1);
    for (const word of waiting) sameRhyme.set(word, (sameRhyme.get(word) ?? 0) + 1);
    kept.push(candidate);
  }
  return [...kept, ...passedOver.slice(0, Math.max(0, Math.floor(width / 2) - kept.length))];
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
