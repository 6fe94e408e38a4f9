import type { WordTable } from "./model/word-table.js";
import { topicConfig } from "./topic-config.js";
import { standardSpelling } from "./topic-spelling.js";

/** How unlikely a slip is. */
export const SLIP = { swapOrDouble: 1, likely: 2, any: 3.5 } as const;

const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const ALIKE: readonly string[] = ["aeiy", "aou", "eo", "eu", "csk", "sz"];
const KEY_ROWS: readonly string[] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
/** Nobody is offered, or corrected to, a word rarer than this. */
const RAREST_ROW = 50_000;
const NEW_WORD_ROW = 10_000;
const LONGEST_WORD = 24;
const CANDIDATES_CHECKED = 8;

export interface NearWord {
  readonly word: string;
  /** The sum of the slips that lead to it. */
  readonly cost: number;
  readonly row: number;
}

function areNeighbours(a: string, b: string | undefined): boolean {
  return KEY_ROWS.some((row) => row.includes(`${a}${b}`) || row.includes(`${b}${a}`));
}

/** Every spelling one slip away, with the slip's cost. */
export function* slipsOf(word: string): Generator<[string, number]> {
  for (let at = 0; at <= word.length; at++) {
    const [before, here, after] = [word.slice(0, at), word[at], word.slice(at + 1)];
    const beside = [word[at - 1], word[at + 1]];
    // People seldom get the first letter wrong, and names often differ from words only there.
    const likely = at === 0 ? SLIP.any : SLIP.likely;
    for (const letter of LETTERS) {
      yield [before + letter + word.slice(at), letter === word[at - 1] ? SLIP.swapOrDouble : likely];
      if (!here || letter === here) continue;
      const isClose = areNeighbours(letter, here) || ALIKE.some((set) => set.includes(letter) && set.includes(here));
      yield [before + letter + after, isClose ? likely : SLIP.any];
    }
    if (!here) return;
    const isStray = beside.some((key) => areNeighbours(here, key)) || (after !== "" && word.length > 6) || here === "e";
    yield [before + after, beside.includes(here) ? SLIP.swapOrDouble : isStray ? likely : SLIP.any];
    if (after) yield [before + after[0] + here + after.slice(1), SLIP.swapOrDouble];
  }
}

/** Real words that a misspelling could stand for, the likeliest first. */
export function nearWords(typed: string, table: WordTable): NearWord[] {
  if (typed.length > LONGEST_WORD) return [];
  const { newWords } = topicConfig();
  const found = new Map<string, NearWord>();
  const consider = (word: string, cost: number): void => {
    const row = table.rowOf(word) ?? (newWords.has(word) ? NEW_WORD_ROW : RAREST_ROW);
    if (row < RAREST_ROW && word !== typed && cost < (found.get(word)?.cost ?? Infinity))
      found.set(word, { word, cost, row });
  };
  // "Looove" is meant, and no slip at all.
  for (const letters of ["$1", "$1$1"]) consider(typed.replace(/(.)\1{2,}/g, letters), 0);
  for (const [word, cost] of slipsOf(typed)) {
    consider(word, cost);
    if (cost > SLIP.swapOrDouble) continue;
    for (const [second, more] of slipsOf(word)) if (more <= SLIP.likely) consider(second, cost + more);
  }
  const unlikeliness = ({ cost, row }: NearWord): number => cost + 0.6 * Math.log10(row + 100);
  return [...found.values()]
    .sort((a, b) => unlikeliness(a) - unlikeliness(b))
    .slice(0, CANDIDATES_CHECKED)
    .filter(({ word }) => newWords.has(word) || standardSpelling(word) !== undefined);
}

/**
 * The word that a typo surely stands for.
 * @param mayBeName Then only swapped and doubled letters are mended: "Jaxon" is no "Saxon".
 */
export function mendTypo(typed: string, table: WordTable, mayBeName: boolean): string | undefined {
  const [best] = nearWords(typed, table);
  if (!best) return undefined;
  const byLength =
    typed.length >= 8 ? SLIP.any : typed.length >= 5 || best.row < 5000 ? SLIP.likely : SLIP.swapOrDouble;
  const most =
    typed.length <= 3 || (mayBeName && typed.length < 8) ? SLIP.swapOrDouble : mayBeName ? SLIP.likely : byLength;
  // One name is never mended into another, unless that is a household word.
  const isRareName = best.row > 5000 && typed.length < 8 && /^[A-Z]/.test(standardSpelling(best.word) ?? "");
  return best.cost <= most && !isRareName ? best.word : undefined;
}

/** The two common words that were run together, as in "#firstsnow". */
export function splitCompound(typed: string, table: WordTable): string[] | undefined {
  const rarity = (parts: string[]): number => Math.max(...parts.map((part) => table.rowOf(part) ?? Infinity));
  const splits = Array.from({ length: Math.max(0, typed.length - 5) }, (_, i) => [
    typed.slice(0, i + 3),
    typed.slice(i + 3),
  ]);
  return splits
    .filter((parts) => rarity(parts) < 15_000 && parts.every((part) => standardSpelling(part) === part))
    .sort((a, b) => rarity(a) - rarity(b))[0];
}
