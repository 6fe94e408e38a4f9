import { type Endings, endingsOf, sharedEnding } from "./endings.js";
import { Grain } from "./grain.js";
import { refit } from "./logistic.js";
import type { NearPairs } from "./near-pairs.js";

/** The clues that two words rhyme, with the weight each has until the corpus says otherwise. */
const USUAL_WEIGHTS = {
  always: -1.5,
  vowelCounts: 0.3,
  codaCounts: 0.3,
  rimeCounts: 0.3,
  rimeThroughOthers: 0.1,
  longRimeCounts: 0.1,
  wordCounts: 0.5,
  wordThroughOthers: 0.3,
  sameLastLetter: 1,
  sameLastTwo: 1,
  sameLastThree: 0.5,
  sameRime: 1.5,
  sameVowel: 0.5,
  sameWord: -1,
} as const;
const USUAL: readonly number[] = Object.values(USUAL_WEIGHTS);
const FIRST_SPELLING_CLUE: number = 8;
const PULL_TO_USUAL: number = 50;
const TRAINING_PAIRS: number = 30_000;
/** A stanza is judged without its own counts, so that a wrong guess cannot confirm itself; a long one, in parts. */
const LEFT_OUT_LINES: number = 40;
const NEGLIGIBLE: number = 0.02;
/** Added to each log ratio, since a pair that is new to the corpus looks worse than it is. */
const LEAN: number = 0.4;

type Grains = Readonly<Record<Exclude<keyof Endings, "tail">, Grain>>;

/** Learns which words rhyme from beliefs about which lines do. */
export class Evidence {
  private readonly grains: Grains;
  private readonly allGrains: readonly Grain[];
  /** For each pair of words, one bit for each spelling clue. */
  private readonly likeness: Uint8Array;
  private readonly weights: Float64Array;
  private readonly clues: Float64Array = new Float64Array(USUAL.length);
  private readonly beliefs: Float32Array;
  /** The odds that any two nearby lines rhyme. Taking them off a pair's odds leaves a likelihood ratio. */
  private baseLogOdds: number = USUAL_WEIGHTS.always;

  /** @param trustsSpelling - whether like endings count as a clue from the start, or only once that is learned */
  constructor(
    private readonly pairs: NearPairs,
    trustsSpelling: boolean,
  ) {
    this.weights = Float64Array.from(USUAL, (weight, i) => (trustsSpelling || i < FIRST_SPELLING_CLUE ? weight : 0));
    const endings = pairs.words.list.map(endingsOf);
    const grain = (name: keyof Endings): Grain =>
      new Grain(
        pairs,
        endings.map((ending) => ending[name]),
      );
    this.grains = {
      vowel: grain("vowel"),
      coda: grain("coda"),
      rime: grain("rime"),
      longRime: grain("longRime"),
      word: grain("word"),
    };
    this.allGrains = Object.values(this.grains);
    this.beliefs = new Float32Array(pairs.size);
    this.likeness = new Uint8Array(pairs.wordPairs.size).map((_, pair) => {
      const a = endings[pairs.wordPairs.first[pair]];
      const b = endings[pairs.wordPairs.second[pair]];
      const shared = Math.min(3, sharedEnding(a.word, b.word));
      return (
        (2 ** shared - 1) | (a.rime === b.rime ? 8 : 0) | (a.vowel === b.vowel ? 16 : 0) | (a.word === b.word ? 32 : 0)
      );
    });
  }

  /** Takes, for each near pair of lines, the probability that it rhymes. */
  believe(beliefs: Float32Array): void {
    this.count(0, this.pairs.size, -1);
    this.beliefs.set(beliefs);
    this.count(0, this.pairs.size, 1);
    this.grains.rime.chooseGoBetweens();
    this.grains.word.chooseGoBetweens();
  }

  /** Learns how far each clue can be trusted in this corpus. */
  weighClues(): void {
    const width = USUAL.length + 1;
    const examples = new Float64Array(Math.min(this.pairs.size, 2 * TRAINING_PAIRS) * width);
    let filled = 0;
    let rhyming = 0;
    this.eachPair(Math.ceil(this.pairs.size / TRAINING_PAIRS), (pair) => {
      if (filled === examples.length) return;
      examples.set(this.clues, filled);
      filled += width;
      examples[filled - 1] = this.beliefs[pair];
      rhyming += this.beliefs[pair];
    });
    const others = filled / width - rhyming;
    this.baseLogOdds = Math.log((rhyming + PULL_TO_USUAL * Math.exp(USUAL_WEIGHTS.always)) / (others + PULL_TO_USUAL));
    refit(this.weights, examples.subarray(0, filled), USUAL, PULL_TO_USUAL);
  }

  /** For each near pair, the log of how much likelier its words are if the lines rhyme. */
  logRatios(): Float32Array {
    const ratios = new Float32Array(this.pairs.size);
    const { clues, weights } = this;
    this.eachPair(1, (pair) => {
      let logOdds = 0;
      for (let i = 0; i < clues.length; i++) logOdds += weights[i] * clues[i];
      ratios[pair] = logOdds - this.baseLogOdds + LEAN;
    });
    return ratios;
  }

  private count(from: number, to: number, sign: number): void {
    for (let pair = from; pair < to; pair++) {
      if (this.beliefs[pair] < NEGLIGIBLE) continue;
      for (const grain of this.allGrains) grain.add(this.pairs.wordPairOf[pair], sign * this.beliefs[pair]);
    }
  }

  /** Visits the pairs of every nth stanza, with `clues` filled in. */
  private eachPair(nth: number, visit: (pair: number) => void): void {
    const { stanzaStart, firstPair, wordOfLine, wordPairOf } = this.pairs;
    let part = 0;
    for (let stanza = 0; stanza + 1 < stanzaStart.length; stanza++) {
      for (let from = stanzaStart[stanza]; from < stanzaStart[stanza + 1]; from += LEFT_OUT_LINES) {
        if (part++ % nth !== 0) continue;
        const to = Math.min(from + LEFT_OUT_LINES, stanzaStart[stanza + 1]);
        this.count(firstPair[from], firstPair[to], -1);
        for (let line = from; line < to; line++) {
          this.grains.rime.focusOn(wordOfLine[line]);
          this.grains.word.focusOn(wordOfLine[line]);
          for (let pair = firstPair[line], other = line - 1; pair < firstPair[line + 1]; pair++, other--) {
            this.gatherClues(wordPairOf[pair], wordOfLine[line], wordOfLine[other]);
            visit(pair);
          }
        }
        this.count(firstPair[from], firstPair[to], 1);
      }
    }
  }

  /** Each grain starts from what the coarser one found, and its clue is what it adds to that. */
  private gatherClues(wordPair: number, a: number, b: number): void {
    const { clues, grains } = this;
    const vowel = grains.vowel.ratio(wordPair, a, b, 1);
    const coda = grains.coda.ratio(wordPair, a, b, 1);
    const coarse = (vowel * coda) ** 0.75;
    const rime = grains.rime.ratio(wordPair, a, b, coarse);
    const longRime = grains.longRime.ratio(wordPair, a, b, rime);
    clues[0] = 1;
    clues[1] = Math.log(vowel);
    clues[2] = Math.log(coda);
    clues[3] = Math.log(rime);
    clues[4] = Math.log(grains.rime.ratioThroughOthers(a, b, rime) / rime);
    clues[5] = Math.log(longRime / rime);
    clues[6] = Math.log(grains.word.ratio(wordPair, a, b, rime) / rime);
    clues[7] = Math.log(grains.word.ratioThroughOthers(a, b, rime) / rime);
    for (let i = FIRST_SPELLING_CLUE; i < clues.length; i++)
      clues[i] = (this.likeness[wordPair] >> (i - FIRST_SPELLING_CLUE)) & 1;
  }
}
