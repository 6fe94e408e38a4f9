import { NAME, tokenize } from "../engine/model/tokens.js";
import { dot, meanDirection, type WordTable } from "../engine/model/word-table.js";
import { FUNCTION_WORDS } from "../engine/topic-text.js";
import type { Random } from "../random.js";
import type { Spellings } from "./spellings.js";

/** Topics are mostly nouns, but people also ask for "sad" and "running". */
const TAG_WEIGHTS: Readonly<Record<string, number>> = { NN: 1, NNS: 0.8, JJ: 0.35, VBG: 0.3, VB: 0.15, VBN: 0.1 };
/** A word commoner than this share of the corpus says little about a passage. */
const COMMONEST_SHARE = 1 / 900;
const TWO_WORD_SHARE = 0.35;
/** How often a title's vector is mixed with a word of its poem, so that near topics are learned with it. */
const BLURRED_TITLE_SHARE = 0.3;

/** Picks the words that a passage is about, to serve as its topic input. */
export class Salience {
  private readonly candidates: ({ vector: Float32Array; weight: number } | undefined)[];

  constructor(
    spellings: Spellings,
    private readonly table: WordTable,
  ) {
    const total = spellings.all.reduce((sum, { count }) => sum + count, 0);
    this.candidates = spellings.all.map((spelling) => {
      const { word, count } = spelling;
      const tagWeight = TAG_WEIGHTS[table.tags(word)[0]];
      const vector = table.vector(word);
      const isName = spellings.tokenText(spelling) === NAME;
      if (!vector || !tagWeight || isName || count > Math.max(total * COMMONEST_SHARE * 2, 50)) return undefined;
      const rarity = Math.min(3, Math.max(0.4, Math.log((total * COMMONEST_SHARE) / count) + 1));
      return { vector, weight: tagWeight * rarity };
    });
  }

  topicOfTitle(title: string, spellingIds: Int32Array, random?: Random): Float32Array | undefined {
    const words = tokenize(title).filter(({ text, isWord }) => isWord && !FUNCTION_WORDS.has(text));
    const vectors = words
      .map(({ text }) => this.table.vector(text.replace(/'s$/, "")))
      .filter((it) => it !== undefined);
    if (vectors.length === 0) return undefined;
    const vector = meanDirection(vectors);
    const other = random?.chance(BLURRED_TITLE_SHARE) ? this.topicOf(spellingIds, random) : undefined;
    return other ? meanDirection([vector, vector, other]) : vector;
  }

  /** Favours a word that the rest of the passage is near to, so that a topic means more than one mention. */
  topicOf(spellingIds: Int32Array, random: Random): Float32Array | undefined {
    const words = Array.from(spellingIds, (id) => this.candidates[id]).filter((word) => word !== undefined);
    if (words.length === 0) return undefined;
    const weights = words.map((word, i) => {
      let support = 0.05;
      words.forEach((other, j) => {
        if (i !== j) support += other.weight * Math.max(0, dot(word.vector, other.vector) - 0.2) ** 2;
      });
      return (word.weight * support) ** 1.5;
    });
    const draws = random.chance(TWO_WORD_SHARE) ? 2 : 1;
    return meanDirection(Array.from({ length: draws }, () => words[random.weighted(weights)].vector));
  }
}
