import type { WordTable } from "./model/word-table.js";
import { topicConfig } from "./topic-config.js";
import { standardSpelling } from "./topic-spelling.js";

/** How unlikely a slip is. */
export const SLIP = { swapOrDouble: 1, likely: 2, any: 3.5 } as const;

const ALIKE: readonly string[] = ["aeiy", "aou", "eo", "eu", "csk", "sz"];
const KEY_ROWS: readonly string[] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
/** Nobody is offered, or corrected to, a word rarer than this. */
const RAREST_ROW = 50_000;
const COMMON_ROWS = 5000;
const NEW_WORD_ROW = 10_000;
/** Shorter ones are too often names: "Marlee" is no "mar lee". */
const SHORTEST_COMPOUND = 7;
const LONGEST_WORD = 24;
const CANDIDATES_CHECKED = 8;

export interface NearWord {
  readonly word: string;
  /** The sum of the slips that lead to it. */
  readonly cost: number;
  readonly row: number;
}

function pairsOf(letters: string, isPair: (a: number, b: number) => boolean): string[] {
  return [...letters].flatMap((a, i) => [...letters].flatMap((b, j) => (isPair(i, j) ? a + b : [])));
}

const NEIGHBOUR_KEYS: ReadonlySet<string> = new Set(
  KEY_ROWS.flatMap((row) => pairsOf(row, (a, b) => Math.abs(a - b) === 1)),
);
const CONFUSED: ReadonlySet<string> = new Set([...NEIGHBOUR_KEYS, ...ALIKE.flatMap((set) => pairsOf(set, () => true))]);

/** People seldom get the first letter wrong, and names often differ from words only there. */
const likelyAt = (at: number): number => (at === 0 ? SLIP.any : SLIP.likely);

function strayCost(typed: string, at: number): number {
  if (typed[at] === typed[at - 1]) return SLIP.swapOrDouble;
  const isBrushed = NEIGHBOUR_KEYS.has(typed[at] + typed[at - 1]) || NEIGHBOUR_KEYS.has(typed[at] + typed[at + 1]);
  return isBrushed || typed[at] === "e" || (typed.length > 6 && at < typed.length - 1) ? likelyAt(at) : SLIP.any;
}

/** The cheapest slips that turn `meant` into `typed`: an edit distance with swaps. */
function slipCost(typed: string, strayCosts: readonly number[], meant: string): number {
  const costs: number[][] = [];
  for (let i = 0; i <= typed.length; i++) {
    costs[i] = [];
    for (let j = 0; j <= meant.length; j++) {
      let cost = i + j === 0 ? 0 : Infinity;
      if (i > 0) cost = costs[i - 1][j] + strayCosts[i - 1];
      if (j > 0)
        cost = Math.min(cost, costs[i][j - 1] + (meant[j - 1] === meant[j - 2] ? SLIP.swapOrDouble : likelyAt(j - 1)));
      if (i > 0 && j > 0) {
        const [got, wanted] = [typed[i - 1], meant[j - 1]];
        cost = Math.min(
          cost,
          costs[i - 1][j - 1] + (got === wanted ? 0 : CONFUSED.has(got + wanted) ? likelyAt(j - 1) : SLIP.any),
        );
        const isSwap = got === meant[j - 2] && typed[i - 2] === wanted;
        if (isSwap) cost = Math.min(cost, costs[i - 2][j - 2] + SLIP.swapOrDouble);
        if (got === "f" && wanted === "h" && meant[j - 2] === "p")
          cost = Math.min(cost, costs[i - 1][j - 2] + SLIP.swapOrDouble);
      }
      costs[i][j] = cost;
    }
  }
  return costs[typed.length][meant.length];
}

/** One bit for each letter that the word has. */
function lettersOf(word: string): number {
  let bits = 0;
  for (let i = 0; i < word.length; i++) bits |= 1 << (word.charCodeAt(i) & 31);
  return bits;
}

function hasThreeBitsAtMost(bits: number): boolean {
  let rest = bits;
  for (let i = 0; i < 3; i++) rest &= rest - 1;
  return rest === 0;
}

/** Real words that a misspelling could stand for, the likeliest first. */
export function nearWords(typed: string, table: WordTable): NearWord[] {
  if (typed.length > LONGEST_WORD) return [];
  const { newWords } = topicConfig();
  // "Looove" is meant, and no slip at all.
  const unstretched = ["$1", "$1$1"].map((letters) => typed.replace(/(.)\1{2,}/g, letters));
  const strayCosts = [...typed].map((_, at) => strayCost(typed, at));
  const letters = lettersOf(typed);
  const found: NearWord[] = [];
  const consider = (word: string, row: number): void => {
    if (word === typed) return;
    if (unstretched.includes(word)) found.push({ word, cost: 0, row });
    // These cheap tests leave a few hundred words to measure.
    else if (
      Math.abs(word.length - typed.length) <= 2 &&
      (word[0] === typed[0] || word[0] === typed[1] || word[1] === typed[1]) &&
      hasThreeBitsAtMost(letters ^ lettersOf(word))
    ) {
      const cost = slipCost(typed, strayCosts, word);
      if (cost <= (typed.length > 5 ? 2 * SLIP.likely : SLIP.any)) found.push({ word, cost, row });
    }
  };
  for (let row = 0; row < Math.min(RAREST_ROW, table.words.length); row++) consider(table.words[row], row);
  for (const word of newWords.keys()) if ((table.rowOf(word) ?? RAREST_ROW) >= RAREST_ROW) consider(word, NEW_WORD_ROW);
  const unlikeliness = ({ cost, row }: NearWord): number => cost + 0.6 * Math.log10(row + 100);
  return found
    .sort((a, b) => unlikeliness(a) - unlikeliness(b))
    .slice(0, CANDIDATES_CHECKED)
    .filter(({ word }) => newWords.has(word) || standardSpelling(word) !== undefined);
}

/** The longer the typo and the commoner the word, the less likely it is that the two are alike by chance. */
function mostSlips({ length }: string, { row }: NearWord, mayBeName: boolean): number {
  const isCommon = row < COMMON_ROWS;
  if (mayBeName && length <= 4 && !isCommon) return 0;
  if (mayBeName) return length >= 8 || (length >= 6 && isCommon) ? SLIP.likely : SLIP.swapOrDouble;
  if (length >= 7 && isCommon) return 2 * SLIP.likely;
  if (length >= 8) return SLIP.any;
  return length >= 5 || (length === 4 && isCommon) ? SLIP.likely : SLIP.swapOrDouble;
}

/**
 * The word that a typo surely stands for.
 * @param mayBeName Then less is mended: "Jaxon" is no "Saxon".
 */
export function mendTypo(typed: string, table: WordTable, mayBeName: boolean): string | undefined {
  const [best] = nearWords(typed, table);
  if (!best) return undefined;
  // One name is never mended into another, unless that is a household word.
  const isRareName = best.row > COMMON_ROWS && typed.length < 8 && /^[A-Z]/.test(standardSpelling(best.word) ?? "");
  return best.cost <= mostSlips(typed, best, mayBeName) && !isRareName ? best.word : undefined;
}

/** The two common words that were run together, as in "#firstsnow". */
export function splitCompound(typed: string, table: WordTable): string[] | undefined {
  if (typed.length < SHORTEST_COMPOUND) return undefined;
  const rarity = (parts: string[]): number => Math.max(...parts.map((part) => table.rowOf(part) ?? Infinity));
  const splits = Array.from({ length: typed.length - 5 }, (_, i) => [typed.slice(0, i + 3), typed.slice(i + 3)]);
  return splits
    .filter((parts) => rarity(parts) < 15_000 && parts.every((part) => standardSpelling(part) === part))
    .sort((a, b) => rarity(a) - rarity(b))[0];
}
