import type { VocabularyEntry } from "../engine/model/files.js";
import { NAME, SPECIAL_TOKENS, type Token, UNKNOWN } from "../engine/model/tokens.js";
import { inDictionary } from "../prosody/dictionary.js";
import { verseReadings } from "../prosody/elision.js";
import type { StressedWord } from "../prosody/meter.js";

/** A word or mark as it occurs in the corpus, before the vocabulary is chosen. */
export interface Spelling extends StressedWord {
  readonly id: number;
  /** It stands capitalized in mid-sentence where that marks a name. */
  readonly isName: boolean;
  /** It is a mark, or a word in the dictionary. */
  readonly isKnown: boolean;
  count: number;
  lineEnds: number;
}

/** Poets capitalize Love and Heaven too, so only a word that is hardly ever lower case is a name. */
const NAME_LOWER_CASE_SHARE = 0.1;

function stressesOf(word: string): string[] {
  const known = verseReadings(word).map((reading) => reading.stress);
  if (known.length > 0) return [...new Set(known)];
  // Enough to keep the count of a line; 1 fits on or off the beat.
  const stem = word.replace(/(?<=[^aeiouy])(?:e|es|ed|e's|eless|ely)$/, (end) => (/l/.test(end) ? "y" : ""));
  const syllables = Math.max(1, stem.match(/[aeiouy]+/g)?.length ?? 0);
  return [syllables, syllables + 1, Math.max(1, syllables - 1)].map((length) => "1".repeat(length));
}

/** Counts the corpus's spellings, tells names from words, and chooses the vocabulary. */
export class Spellings {
  readonly all: Spelling[] = [];
  private readonly byKey = new Map<string, Spelling>();
  private readonly cases = new Map<string, { lower: number; upper: number }>();
  private readonly properForms: ReadonlyMap<string, string>;

  /** @param properWords Capitalized words that are kept in the vocabulary, unlike other names. */
  constructor(properWords: readonly string[]) {
    this.properForms = new Map(properWords.map((word) => [word.toLowerCase(), word]));
  }

  add(token: Token, followsWord: boolean, isProse: boolean, weight: number): Spelling {
    const word = token.text;
    if (followsWord || !token.capitalized) {
      const cases = this.cases.get(word) ?? { lower: 0, upper: 0 };
      if (cases.lower + cases.upper === 0) this.cases.set(word, cases);
      cases[token.capitalized ? "upper" : "lower"] += weight;
    }
    const isName = followsWord && token.capitalized && (isProse || this.properForms.has(word));
    const key = isName ? `^${word}` : word;
    let spelling = this.byKey.get(key);
    if (!spelling) {
      const stresses = token.isWord ? stressesOf(word) : [];
      const isKnown = !token.isWord || inDictionary(word);
      spelling = { id: this.all.length, word, stresses, isName, isKnown, count: 0, lineEnds: 0 };
      this.all.push(spelling);
      this.byKey.set(key, spelling);
    }
    spelling.count += weight;
    return spelling;
  }

  /** The token that stands for a spelling, if the vocabulary has room for it. */
  tokenText({ word, isName, isKnown }: Spelling): string {
    if (SPECIAL_TOKENS.includes(word)) return word;
    const { lower, upper } = this.cases.get(word) ?? { lower: 0, upper: 0 };
    if (isName || lower < (lower + upper) * NAME_LOWER_CASE_SHARE) return this.properForms.get(word) ?? NAME;
    return isKnown ? word : UNKNOWN;
  }

  chooseVocabulary(size: number): VocabularyEntry[] {
    const entries = new Map(SPECIAL_TOKENS.map((text): [string, VocabularyEntry] => [text, [text, 0, 0]]));
    for (const spelling of this.all) {
      const text = this.tokenText(spelling);
      const [, count, lineEnds] = entries.get(text) ?? [text, 0, 0];
      entries.set(text, [text, count + spelling.count, lineEnds + spelling.lineEnds]);
    }
    const words = [...entries.values()];
    const specials = words.splice(0, SPECIAL_TOKENS.length);
    return [...specials, ...words.sort((a, b) => b[1] - a[1])].slice(0, size);
  }

  /** For each spelling, its index in the vocabulary. */
  tokenIds(vocabulary: readonly VocabularyEntry[]): Int32Array {
    const ids = new Map(vocabulary.map(([text], id) => [text, id]));
    const unknown = SPECIAL_TOKENS.indexOf(UNKNOWN);
    return Int32Array.from(this.all, (spelling) => ids.get(this.tokenText(spelling)) ?? unknown);
  }
}
