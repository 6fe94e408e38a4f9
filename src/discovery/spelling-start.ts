import { endingsOf } from "./endings.js";

const FLOOR: number = 0.001;
const ENDING_WEIGHTS = [
  ["rime", 1],
  ["coda", 0.05],
] as const;

/** The paper's spelling start: letters of the alphabetically earlier word found in the other, over the longer length. */
export function letterOverlap(a: string, b: string): number {
  if (a > b) return letterOverlap(b, a);
  let shared = 0;
  for (let i = 0; i < a.length; i++) if (b.includes(a[i])) shared++;
  return FLOOR + shared / Math.max(a.length, b.length);
}

/** For each word, the sum of its `letterOverlap` with every word, without visiting every pair. */
export function overlapTotals(words: readonly string[]): Float64Array {
  const totals = new Float64Array(words.length).fill(FLOOR * words.length + 1);
  const order = [...words.keys()].sort((a, b) => (words[a] < words[b] ? -1 : 1));
  const every = (word: string): string[] => word.split("");
  const distinct = (word: string): string[] => [...new Set(word.split(""))];
  const sweep = (indexes: number[], counted: typeof every, asked: typeof every): void => {
    const byLetterAndLength = new Map<string, Map<number, number>>();
    for (const index of indexes) {
      const word = words[index];
      for (const letter of asked(word)) {
        for (const [length, count] of byLetterAndLength.get(letter) ?? [])
          totals[index] += count / Math.max(length, word.length);
      }
      for (const letter of counted(word)) {
        const byLength = byLetterAndLength.get(letter) ?? new Map<number, number>();
        byLetterAndLength.set(letter, byLength.set(word.length, (byLength.get(word.length) ?? 0) + 1));
      }
    }
  };
  sweep(order, every, distinct);
  sweep(order.toReversed(), distinct, every);
  return totals;
}

/** θ before any learning, for words by their place in a list, and its sum for each word. */
export interface Start {
  weight(a: number, b: number): number;
  readonly totals: Float64Array;
}

export function uniformStart(words: readonly string[]): Start {
  return { weight: () => 1, totals: new Float64Array(words.length).fill(words.length) };
}

export function overlapStart(words: readonly string[]): Start {
  return { weight: (a, b) => letterOverlap(words[a], words[b]), totals: overlapTotals(words) };
}

/** A sharper start, from the words' endings. With shared letters alone, the rare words of a tercet all rhyme. */
export function endingStart(words: readonly string[]): Start {
  const endings = words.map(endingsOf);
  const totals = new Float64Array(words.length).fill(FLOOR * words.length);
  for (const [part, weight] of ENDING_WEIGHTS) {
    const counts = new Map<string, number>();
    for (const ending of endings) counts.set(ending[part], (counts.get(ending[part]) ?? 0) + 1);
    for (const [word, ending] of endings.entries()) totals[word] += weight * (counts.get(ending[part]) ?? 0);
  }
  const weight = (a: number, b: number): number =>
    ENDING_WEIGHTS.reduce((sum, [part, own]) => sum + (endings[a][part] === endings[b][part] ? own : 0), FLOOR);
  return { weight, totals };
}
