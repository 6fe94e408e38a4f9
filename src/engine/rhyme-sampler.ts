import { UserError } from "../errors.js";
import type { Random } from "../random.js";
import type { RhymeBook, RhymeWord } from "./rhyme-book.js";
import type { SearchSettings } from "./settings.js";

const SHARPNESS = 7;
const COMMONEST_PAIRS = 50;

interface Pair {
  readonly words: readonly [RhymeWord, RhymeWord];
  readonly weight: number;
}

export interface RhymeOrder {
  /** How many lines share each rhyme. */
  readonly sizes: readonly number[];
  /** Per token: its cosine to the topic. */
  readonly cosines: Float32Array;
  isAllowed(word: RhymeWord): boolean;
}

/**
 * The paper's draw: a pair scores the larger of its words' cosines to the topic, to the seventh
 * power, and each draw removes its sound. Returns the words of each rhyme.
 */
export function drawRhymes(
  book: RhymeBook,
  order: RhymeOrder,
  settings: SearchSettings,
  random: Random,
): RhymeWord[][] {
  const { sizes, cosines, isAllowed } = order;
  const cosine = (word: RhymeWord): number => cosines[word.tokens[0]];
  const topical: Pair[] = [];
  let common: Pair[] = [];
  for (const word of book.words.filter(isAllowed)) {
    // A guide is only worth following to a rhyme that poets use.
    const others = settings.rhymes === "guided" ? book.partners(word).map((it) => it.word) : book.sounding(word);
    for (const other of cosine(word) > 0 ? others : []) {
      const isPair = cosine(other) > 0 && cosine(other) <= cosine(word) && book.rhyme(word, other) && isAllowed(other);
      if (isPair) topical.push({ words: [word, other], weight: cosine(word) ** SHARPNESS });
    }
    for (const { word: other, uses } of book.partners(word)) {
      if (word.key < other.key && isAllowed(other)) common.push({ words: [word, other], weight: uses });
    }
  }
  common = common.sort((a, b) => b.weight - a.weight).slice(0, COMMONEST_PAIRS);

  const usedSounds = new Set<string>();
  const drawFrom = (pairs: readonly Pair[], size: number, weigh: (pair: Pair) => number): RhymeWord[] | undefined => {
    for (;;) {
      const pair = pairs[random.weighted(pairs.map((it) => (usedSounds.has(it.words[0].rhyme.sound) ? 0 : weigh(it))))];
      if (!pair) return undefined;
      usedSounds.add(pair.words[0].rhyme.sound);
      const group = random.chance(0.5) ? [...pair.words] : pair.words.toReversed();
      for (const other of book.sounding(group[0]).toSorted((a, b) => cosine(b) - cosine(a))) {
        if (group.length < size && isAllowed(other) && group.every((word) => book.rhyme(word, other)))
          group.push(other);
      }
      if (group.length === size) return group;
    }
  };
  const commonRhymes = new Set<number>();
  while (commonRhymes.size < Math.round(sizes.length * settings.commonRhymeShare))
    commonRhymes.add(random.below(sizes.length));
  return sizes.map((size, i) => {
    const byTopic = (): RhymeWord[] | undefined => drawFrom(topical, size, (pair) => pair.weight);
    const byUse = (): RhymeWord[] | undefined => drawFrom(common, size, () => 1);
    const group = commonRhymes.has(i) ? (byUse() ?? byTopic()) : (byTopic() ?? byUse());
    if (!group && settings.rhymes === "fixed")
      throw new UserError("The model has too few rhymes for that form. Try a shorter one.");
    return group ?? [];
  });
}
