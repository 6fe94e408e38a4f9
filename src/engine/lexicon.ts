import { z } from "zod";
import { readConfig } from "../package-files.js";
import { fitsIambs, PENTAMETER_SYLLABLES } from "../prosody/meter.js";
import { modernReadings, sureRhyme } from "../prosody/modern-readings.js";
import type { Reading } from "../prosody/reading.js";
import type { Rhyme } from "../prosody/rhyme.js";
import { remember } from "../remember.js";
import { createTagger, type GrammarRules } from "./grammar.js";
import type { VocabularyEntry } from "./model/files.js";
import { SPECIAL_TOKENS } from "./model/tokens.js";
import type { WordTable } from "./model/word-table.js";
import { neverWritten } from "./never-written.js";
import { stemOf } from "./stems.js";

/** A word in one of its readings. */
export interface Word {
  readonly text: string;
  /** In lower case. */
  readonly key: string;
  /** Its token, or the tokens that it borrows. */
  readonly tokens: readonly number[];
  readonly reading: Reading;
  /** Present if the word may end a line. */
  readonly rhyme?: Rhyme;
  readonly tags: readonly string[];
  /** The same number for related words. */
  readonly stem: number;
  /** A noun, verb, adjective or adverb that carries meaning. */
  readonly isContent: boolean;
}

/** Words of one length that can end on one syllable of the line, commonest first. */
export interface Slot {
  readonly syllables: number;
  readonly words: readonly Word[];
  readonly tokens: Int32Array;
  /** At a line's end: each word's bonus for the rhyme that it makes or promises. */
  readonly extras?: Float32Array;
  readonly opensRhyme?: boolean;
}

const CONTENT_TAG = /^(?:NN|VB|JJ|RB$)/;
/** Tagged like content words, but too common to count as repeated. */
const LIGHT_WORDS: ReadonlySet<string> = new Set(
  "am is are was were be been have has had do does did not so no".split(" "),
);
/** A word that poets hardly ever end on makes a lame rhyme. */
const LEAST_LINE_END_SHARE = 0.01;

/** The words that the writer may use, indexed by where the meter lets them stand. */
export class Lexicon {
  readonly tagsOf: (word: string) => string[];
  readonly archaicTokens: readonly number[];
  /** Per token: the log of its share of the corpus. */
  readonly logFrequencies: Float32Array;
  /** Per token: its row in the word table, or -1. */
  private readonly tableRows: Int32Array;
  readonly rhymeWords: Word[] = [];
  /** Per token: its readings inside a line; none if the writer may not use it. */
  readonly wordsByToken: Word[][] = [];
  /** Per token: 1 for a content word that the writer may use. */
  readonly contentTokens: Uint8Array;
  private readonly tokensByText = new Map<string, number>();
  private readonly stems = new Map<string, number>();
  private readonly groupNames = new Map<string, string>();
  private readonly wornOpenings = new Map<string, Word[]>();
  private readonly slots: Slot[][] = [];

  constructor(
    readonly vocabulary: readonly VocabularyEntry[],
    private readonly table: WordTable,
    rules: GrammarRules,
  ) {
    this.tagsOf = createTagger(rules, table);
    for (const group of rules.oneOf) for (const word of group) this.groupNames.set(word, group[0]);
    const barred = new Set([...SPECIAL_TOKENS, ...rules.notWords, ...neverWritten()]);
    const total = vocabulary.reduce((sum, [, count]) => sum + count, 0);
    this.logFrequencies = Float32Array.from(vocabulary, ([, count]) => Math.log((count + 1) / total));
    this.tableRows = Int32Array.from(vocabulary, ([text]) => table.rowOf(text.toLowerCase().replace(/'s$/, "")) ?? -1);
    vocabulary.forEach(([text, count, lineEnds], token) => {
      const key = text.toLowerCase();
      this.tokensByText.set(text, token);
      const isWritable = !barred.has(key) && !barred.has(key.replace(/'s$/, "")) && !/^[b-hj-z](?:'s)?$/.test(text);
      const readings = isWritable ? modernReadings(key) : [];
      this.wordsByToken.push(this.wordsOf(text, [token], readings));
      if (lineEnds <= count * LEAST_LINE_END_SHARE) return;
      for (const reading of readings) {
        const rhyme = sureRhyme(key, reading);
        const start = PENTAMETER_SYLLABLES - reading.stress.length;
        if (rhyme && fitsIambs(key, reading.stress, start))
          this.rhymeWords.push(this.word(text, [token], reading, rhyme));
      }
    });
    this.contentTokens = Uint8Array.from(this.wordsByToken, ([word]) => Number(word?.isContent ?? false));
    this.archaicTokens = rules.archaic.flatMap((word) => this.tokenOf(word) ?? []);
    for (const phrase of readConfig("worn-phrases.json", z.array(z.string()))) {
      const [first, ...rest] = phrase.split(" ");
      const words = this.tokensSpelled([first]).flatMap((token) => this.wordsByToken[token]);
      remember(this.wornOpenings, rest.join(" "), () => []).push(...words.filter(({ key }) => key === first));
    }
    const all = this.wordsByToken.flat();
    // The beat repeats every two syllables, so two sets of slots serve the whole line.
    for (const end of [PENTAMETER_SYLLABLES, PENTAMETER_SYLLABLES - 1]) {
      this.slots[end % 2] = slotsOf(
        all.filter(({ key, reading: { stress } }) => fitsIambs(key, stress, end - stress.length)),
      );
    }
  }

  /** Per token: its cosine to a unit vector. */
  cosinesTo(vector: Float32Array): Float32Array {
    return new Float32Array(this.tableRows.length).map((_, token) =>
      this.tableRows[token] < 0 ? 0 : this.table.cosine(this.tableRows[token], vector),
    );
  }

  tokenOf(text: string): number | undefined {
    return this.tokensByText.get(text);
  }

  /** The tokens of lower-case words, with their plurals and possessives. */
  tokensSpelled(words: readonly string[]): number[] {
    const forms = words.flatMap((word) => [
      word,
      word.replace(/^./, (letter) => letter.toUpperCase()),
      `${word}s`,
      `${word}'s`,
    ]);
    return forms.flatMap((text) => this.tokenOf(text) ?? []);
  }

  /** The words that the model puts before these far too often. */
  wornBefore(next?: Word, afterNext?: Word): readonly Word[] {
    if (!next) return [];
    const endings = afterNext ? [next.key, `${next.key} ${afterNext.key}`] : [next.key];
    return endings.flatMap((ending) => this.wornOpenings.get(ending) ?? []);
  }

  /** The words that can end on a syllable (counted from 1) inside the line. */
  slotsEndingAt(syllable: number): Slot[] {
    return this.slots[syllable % 2].filter((slot) => slot.syllables <= syllable);
  }

  /** Inside a line only the stress matters, so a heteronym such as "wind" is one word there. */
  wordsOf(text: string, tokens: readonly number[], readings: readonly Reading[]): Word[] {
    const sameStress = readings.length === 2 && readings[0].stress === readings[1].stress;
    return (sameStress ? [{ ...readings[0], role: undefined }] : readings).map((it) => this.word(text, tokens, it));
  }

  private word(text: string, tokens: readonly number[], reading: Reading, rhyme?: Rhyme): Word {
    const key = text.toLowerCase();
    const tags = text === "May" ? ["NNP"] : this.tagsOf(key);
    const isContent = (CONTENT_TAG.test(tags[0]) || tags[0] === "POS") && !LIGHT_WORDS.has(key);
    const stemText = isContent ? stemOf(this.groupNames.get(key) ?? key) : ` ${key}`;
    // A topic from outside the vocabulary must not add to the table, or a long-lived writer would grow.
    const isGuest = this.tokensByText.get(text) === undefined;
    if (!isGuest && !this.stems.has(stemText)) this.stems.set(stemText, this.stems.size + 1);
    return { text, key, tokens, reading, rhyme, tags, stem: this.stems.get(stemText) ?? 0, isContent };
  }
}

export function slotsOf(words: readonly Word[]): Slot[] {
  const byLength: Word[][] = [];
  for (const word of words) {
    byLength[word.reading.stress.length] ??= [];
    byLength[word.reading.stress.length].push(word);
  }
  return byLength.flatMap((group, syllables) => ({
    syllables,
    words: group,
    tokens: Int32Array.from(group, (word) => word.tokens[0]),
  }));
}
