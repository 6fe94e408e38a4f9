import type { Scheme } from "../prosody/scheme.js";
import type { Finding } from "./model.js";
import { NearPairs, REACH } from "./near-pairs.js";
import type { Stanza } from "./stanzas.js";

export interface RhymePair {
  /** In alphabetical order. */
  readonly words: readonly [string, string];
  /** How often the two were found to rhyme. */
  readonly count: number;
  /** From 0 to 1: the share of their meetings in which they rhyme, with one meeting added against them. */
  readonly strength: number;
}

/** The pairs of lines within reach of each other that a scheme rhymes, as [earlier, later]. */
export function* rhymedLines(scheme: Scheme): Generator<[number, number]> {
  for (let line = 1; line < scheme.length; line++) {
    for (let other = Math.max(0, line - REACH); other < line; other++) {
      if (scheme[other] === scheme[line]) yield [other, line];
    }
  }
}

/** The pairs of different words that rhyme somewhere in the corpus, commonest first. */
export function rhymePairs(stanzas: readonly Stanza[], findings: readonly Finding[]): RhymePair[] {
  const { words, wordPairs, wordPairOf, firstPair, stanzaStart } = new NearPairs(stanzas);
  const meetings = new Int32Array(wordPairs.size);
  const counts = new Int32Array(wordPairs.size);
  for (const wordPair of wordPairOf) meetings[wordPair]++;
  for (const [stanza, { scheme }] of findings.entries()) {
    for (const [other, line] of rhymedLines(scheme))
      counts[wordPairOf[firstPair[stanzaStart[stanza] + line] + line - other - 1]]++;
  }
  const pairs: RhymePair[] = [];
  for (const [pair, count] of counts.entries()) {
    const [a, b] = [words.list[wordPairs.first[pair]], words.list[wordPairs.second[pair]]];
    if (count > 0 && a !== b)
      pairs.push({ words: a < b ? [a, b] : [b, a], count, strength: count / (meetings[pair] + 1) });
  }
  return pairs.sort(
    (x, y) => y.count - x.count || y.strength - x.strength || (x.words.join() < y.words.join() ? -1 : 1),
  );
}
