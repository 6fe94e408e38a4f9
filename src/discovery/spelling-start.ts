const FLOOR: number = 0.001;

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
