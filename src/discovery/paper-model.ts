import { Random } from "../random.js";
import { Names, PairIds } from "./ids.js";
import type { Finding, FitOptions } from "./model.js";
import { listedSchemes, type Menu, SchemeList } from "./scheme-list.js";
import { type Start, uniformStart } from "./spelling-start.js";
import type { Stanza } from "./stanzas.js";

/** The paper stops when the log-likelihood gains less than a tenth of a bit. */
export const LEAST_GAIN: number = 0.1 * Math.LN2;
/** Keeps a pair that has lost all its weight from making a stanza impossible. */
const TINY: number = 1e-300;

/** Turns logs into probabilities that sum to 1, in place, and returns the log of their sum. */
export function normalizeLogs(values: Float64Array): number {
  let most = -Infinity;
  let sum = 0;
  for (let i = 0; i < values.length; i++) most = Math.max(most, values[i]);
  for (let i = 0; i < values.length; i++) {
    values[i] = Math.exp(values[i] - most);
    sum += values[i];
  }
  for (let i = 0; i < values.length; i++) values[i] /= sum;
  return most + Math.log(sum);
}

/** Reddy and Knight's stanza model: θ for pairs of words and ρ for schemes. */
export class PaperModel {
  readonly words: Names = new Names();
  readonly menus: readonly Menu[];
  /** For each stanza, a probability for each scheme on its menu. */
  readonly posteriors: readonly Float64Array[];
  /** ρ, by scheme id. */
  readonly schemeWeights: Float64Array;
  private readonly wordPairs: PairIds = new PairIds();
  private readonly wordIds: readonly Int32Array[];
  private readonly pairIds: readonly Int32Array[];
  /** θ, and its sum for each word. */
  private readonly pairWeights: Float64Array;
  private readonly wordTotals: Float64Array;
  private readonly logWordTotals: Float64Array;
  private readonly logPairWeights: Float64Array;
  /** The log probability of each word where it opens a rhyme. */
  private readonly logOpening: Float64Array;
  private readonly logFrequency: Float64Array;
  private readonly perLinePair: Float64Array;

  constructor(
    stanzas: readonly Stanza[],
    { init = "spelling", schemes = listedSchemes() }: FitOptions,
    spellingStart: (words: readonly string[]) => Start,
  ) {
    const list = new SchemeList([...schemes, ...stanzas.flatMap(({ label }) => (label ? [label] : []))]);
    this.menus = stanzas.map((stanza) => list.menuFor(stanza));
    this.posteriors = this.menus.map(({ schemes }) => new Float64Array(schemes.length));
    this.wordIds = stanzas.map(({ words }) => Int32Array.from(words, (word) => this.words.idOf(word)));
    this.pairIds = this.menus.map(({ linePairs: { first, second } }, stanza) =>
      Int32Array.from(first, (line, i) =>
        this.wordPairs.idOf(this.wordIds[stanza][line], this.wordIds[stanza][second[i]]),
      ),
    );
    const words = this.words.list;
    const { first, second } = this.wordPairs;
    const bySpelling = init === "spelling";
    this.schemeWeights = new Float64Array(list.size).fill(1 / list.size);
    const start = (bySpelling ? spellingStart : uniformStart)(words);
    this.pairWeights = Float64Array.from(first, (a, i) => start.weight(a, second[i]));
    this.wordTotals = start.totals;
    this.logPairWeights = this.pairWeights.map(Math.log);
    this.logWordTotals = this.wordTotals.map(Math.log);
    // The authors' spelling start draws these at random. The seed is fixed, so runs repeat.
    const random = new Random("openers");
    this.logOpening = Float64Array.from(words, () =>
      Math.log((bySpelling ? 2 * (1 - random.next()) : 1) / words.length),
    );
    this.perLinePair = new Float64Array(this.pairIds.reduce((most, { length }) => Math.max(most, length), 0));
    const counts = new Float64Array(words.length);
    for (const ids of this.wordIds) for (const id of ids) counts[id]++;
    const lines = counts.reduce((sum, count) => sum + count, 0);
    this.logFrequency = counts.map((count) => Math.log(count / lines));
  }

  /** P(a | b) / P(a), for words by id. */
  ratio(a: number, b: number): number {
    const pair = this.wordPairs.find(a, b);
    return pair < 0 ? 0 : Math.exp(this.logPairWeights[pair] - this.logWordTotals[b] - this.logOpening[a]);
  }

  /**
   * Fills a stanza's `posteriors` with the log probability of its words under each scheme.
   *
   * @param openingBonus - for the first lines, a log factor to apply where they open a rhyme
   */
  emit(stanza: number, openingBonus: readonly number[] = []): Float64Array {
    const { schemes, linePairs } = this.menus[stanza];
    const { perLinePair } = this;
    const words = this.wordIds[stanza];
    const pairIds = this.pairIds[stanza];
    const logs = this.posteriors[stanza];
    for (let i = 0; i < pairIds.length; i++) {
      perLinePair[i] = this.logPairWeights[pairIds[i]] - this.logWordTotals[words[linePairs.first[i]]];
    }
    for (let choice = 0; choice < schemes.length; choice++) {
      const { openers, pairs } = schemes[choice];
      let total = 0;
      for (let i = 0; i < openers.length; i++) {
        total += this.logOpening[words[openers[i]]] + (openers[i] < openingBonus.length ? openingBonus[openers[i]] : 0);
      }
      for (let i = 0; i < pairs.length; i++) total += perLinePair[pairs[i]];
      logs[choice] = total;
    }
    return logs;
  }

  /** The M step: θ and ρ from the posteriors. */
  maximize(): void {
    const { pairWeights, wordTotals, schemeWeights } = this;
    for (const weights of [pairWeights, wordTotals, schemeWeights]) weights.fill(TINY);
    for (const [stanza, { schemes }] of this.menus.entries()) {
      const pairIds = this.pairIds[stanza];
      for (let choice = 0; choice < schemes.length; choice++) {
        const probability = this.posteriors[stanza][choice];
        if (probability < TINY) continue;
        const { id, pairs } = schemes[choice];
        schemeWeights[id] += probability / this.menus.length;
        for (let i = 0; i < pairs.length; i++) pairWeights[pairIds[pairs[i]]] += probability;
      }
    }
    const { first, second } = this.wordPairs;
    for (let pair = 0; pair < pairWeights.length; pair++) {
      if (first[pair] === second[pair]) pairWeights[pair] *= 2;
      else wordTotals[second[pair]] += pairWeights[pair];
      wordTotals[first[pair]] += pairWeights[pair];
      this.logPairWeights[pair] = Math.log(pairWeights[pair]);
    }
    this.logWordTotals.set(wordTotals.map(Math.log));
    this.logOpening.set(this.logFrequency);
  }

  findings(): Finding[] {
    return this.posteriors.map((posterior, stanza) => {
      const confidence = Math.max(...posterior);
      return { scheme: this.menus[stanza].schemes[posterior.indexOf(confidence)].scheme, confidence };
    });
  }
}
