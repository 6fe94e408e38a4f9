/** A rhyme scheme: one number a line, from 1 in order of first appearance. */
export type Scheme = readonly number[];

/** @example schemeOf("BCB") // [1, 2, 1] */
export function schemeOf(labels: Iterable<unknown>): number[] {
  const numbers = new Map<unknown, number>();
  return Array.from(labels, (label) => {
    if (!numbers.has(label)) numbers.set(label, numbers.size + 1);
    return numbers.get(label) as number;
  });
}

const LETTERS: string = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** A to Z, then A2 to Z2, and so on. */
export function rhymeLetter(label: number): string {
  const round = Math.ceil(label / LETTERS.length);
  return LETTERS[(label - 1) % LETTERS.length] + (round > 1 ? round : "");
}

export function schemeLetters(scheme: Scheme): string {
  return scheme.map(rhymeLetter).join("");
}

/** The lines of each rhyme, counted from 0. */
export function rhymeGroups(scheme: Scheme): number[][] {
  const groups = new Map<number, number[]>();
  for (const [line, label] of scheme.entries()) groups.get(label)?.push(line) ?? groups.set(label, [line]);
  return [...groups.values()];
}

/** A pattern repeated with fresh rhymes until it has `length` lines: AA on six is AABBCC. */
export function repeatScheme(pattern: Scheme, length: number): number[] {
  const size = pattern.length;
  return schemeOf(Array.from({ length }, (_, line) => Math.floor(line / size) * size + pattern[line % size]));
}
