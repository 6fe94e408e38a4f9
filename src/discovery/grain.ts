import { Names, PairIds } from "./ids.js";
import type { NearPairs } from "./near-pairs.js";

/** How many rhymes it takes to outweigh what a coarser grain expects. */
const PRIOR_RHYMES: number = 1.5;
/** Only a key's commonest partners serve as go-betweens. */
const GO_BETWEENS: number = 12;
const LEAST_GO_BETWEEN_COUNT: number = 0.3;

/** Rhyme counts with words seen at one grain, such as their last vowels or the whole word. */
export class Grain {
  readonly keyOfWord: Int32Array;
  private readonly keyPairs: PairIds = new PairIds();
  private readonly slotOfWordPair: Int32Array;
  private readonly counts: Float64Array;
  private readonly totals: Float64Array;
  private total: number = 0;
  /** For each key, `GO_BETWEENS` cells of (partner, slot), ended by -1. */
  private partners: Int32Array = new Int32Array(0);
  private readonly focusCounts: Float64Array;
  private focusKey: number = -1;

  constructor({ wordPairs }: NearPairs, keys: readonly string[]) {
    const names = new Names();
    this.keyOfWord = Int32Array.from(keys, (key) => names.idOf(key));
    this.slotOfWordPair = new Int32Array(wordPairs.size);
    for (let pair = 0; pair < wordPairs.size; pair++) {
      const [a, b] = [wordPairs.first[pair], wordPairs.second[pair]];
      this.slotOfWordPair[pair] = this.keyPairs.idOf(this.keyOfWord[a], this.keyOfWord[b]);
    }
    this.counts = new Float64Array(this.keyPairs.size);
    this.totals = new Float64Array(names.list.length);
    this.focusCounts = new Float64Array(names.list.length);
  }

  add(wordPair: number, amount: number): void {
    const slot = this.slotOfWordPair[wordPair];
    const a = this.keyPairs.first[slot];
    const b = this.keyPairs.second[slot];
    this.counts[slot] += a === b ? 2 * amount : amount;
    this.totals[a] += amount;
    this.totals[b] += amount;
    this.total += 2 * amount;
  }

  /** How many times more often than chance the two words' keys rhyme, starting from an `expected` ratio. */
  ratio(wordPair: number, a: number, b: number, expected: number): number {
    return this.against(this.counts[this.slotOfWordPair[wordPair]], a, b, expected);
  }

  /** Like `ratio` for the word in focus and `b`, but counting rhymes through a third key: transitivity. */
  ratioThroughOthers(a: number, b: number, expected: number): number {
    const key = this.keyOfWord[b];
    let count = 0;
    for (let cell = 2 * GO_BETWEENS * key, end = cell + 2 * GO_BETWEENS; cell < end; cell += 2) {
      const between = this.partners[cell];
      if (between < 0) break;
      count += this.focusCounts[between] * this.counts[this.partners[cell + 1]];
    }
    return this.against(count, a, b, expected);
  }

  /** Prepares `ratioThroughOthers` for a word. */
  focusOn(word: number): void {
    if (this.focusKey >= 0) this.spread(this.focusKey, 0);
    this.focusKey = this.keyOfWord[word];
    this.spread(this.focusKey, 1);
  }

  chooseGoBetweens(): void {
    const { first, second, size } = this.keyPairs;
    const slots: number[] = [];
    for (let slot = 0; slot < size; slot++) {
      if (this.counts[slot] > LEAST_GO_BETWEEN_COUNT && first[slot] !== second[slot]) slots.push(slot);
    }
    const filled = new Uint8Array(this.totals.length);
    this.partners = new Int32Array(2 * GO_BETWEENS * filled.length).fill(-1);
    this.focusCounts.fill(0);
    const note = (key: number, partner: number, slot: number): void => {
      if (filled[key] === GO_BETWEENS) return;
      const cell = 2 * (GO_BETWEENS * key + filled[key]++);
      this.partners[cell] = partner;
      this.partners[cell + 1] = slot;
    };
    for (const slot of slots.sort((x, y) => this.counts[y] - this.counts[x])) {
      note(first[slot], second[slot], slot);
      note(second[slot], first[slot], slot);
    }
  }

  private spread(key: number, weight: number): void {
    for (let cell = 2 * GO_BETWEENS * key, end = cell + 2 * GO_BETWEENS; cell < end; cell += 2) {
      const between = this.partners[cell];
      if (between < 0) break;
      this.focusCounts[between] = (weight * this.counts[this.partners[cell + 1]]) / (this.totals[between] + 0.01);
    }
  }

  private against(count: number, a: number, b: number, expected: number): number {
    const byChance = (this.totals[this.keyOfWord[a]] * this.totals[this.keyOfWord[b]]) / (this.total + 1);
    return (count + PRIOR_RHYMES) / (byChance + PRIOR_RHYMES / expected);
  }
}
