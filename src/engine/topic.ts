import { guessReading } from "../prosody/guess.js";
import { isStressPair } from "../prosody/heteronyms.js";
import { fitsIambs, PENTAMETER_SYLLABLES } from "../prosody/meter.js";
import { asSaidToday, modernReadings } from "../prosody/modern-readings.js";
import { type Reading, readingOf } from "../prosody/reading.js";
import type { Lexicon, Word } from "./lexicon.js";
import { BORROWED_TOKENS } from "./model/step-model.js";
import { meanDirection, type WordTable } from "./model/word-table.js";
import { FUNCTION_WORDS } from "./topic-text.js";
import type { TopicWord } from "./topic-words.js";

/** Words that the poem must say together, last word first, by the syllable on which they can end. */
export type Name = ReadonlyMap<number, readonly Word[]>;

export interface Topic {
  readonly words: readonly TopicWord[];
  readonly vector: Float32Array;
  /** Per token: its cosine to the topic. */
  readonly cosines: Float32Array;
  /** The most telling first. */
  readonly names: readonly Name[];
}

const LONGEST_NAME = { words: 3, syllables: 7 };
/** The network knows a word rarer than this less well than it knows its neighbours. */
const WELL_KNOWN_LOG_FREQUENCY = -13;

/** The nearest well-known words of the same part of speech. */
function borrowedTokens({ word, vector }: TopicWord, lexicon: Lexicon): number[] {
  const tag = lexicon.tagsOf(word)[0].replace(/^(?:NNP|FW)/, "NN");
  const cosines = lexicon.cosinesTo(vector ?? meanDirection([]));
  const usable = lexicon.wordsByToken.flatMap((words) => words.slice(0, 1));
  const alike = usable.filter(
    (it) => it.tags[0] === tag && lexicon.logFrequencies[it.tokens[0]] > WELL_KNOWN_LOG_FREQUENCY,
  );
  return (alike.length >= BORROWED_TOKENS ? alike : usable)
    .map((it) => it.tokens[0])
    .sort((a, b) => cosines[b] - cosines[a])
    .slice(0, BORROWED_TOKENS);
}

function readingsOf({ word, phones }: TopicWord): Reading[] {
  if (phones) return [readingOf(phones)];
  // A topic such as "desert" or "record" means the noun.
  const known = modernReadings(word).filter(({ role }) => role !== "verb" || !isStressPair(word));
  return known.length > 0 ? known : [asSaidToday(word, guessReading(word))];
}

function wordsFor(topicWord: TopicWord, lexicon: Lexicon): Word[] {
  const token = lexicon.tokenOf(topicWord.display) ?? lexicon.tokenOf(topicWord.word);
  const tokens = token === undefined ? borrowedTokens(topicWord, lexicon) : [token];
  return lexicon.wordsOf(topicWord.display, tokens, readingsOf(topicWord));
}

/** For a word such as "Mediterranean" that fits nowhere strictly, the main stress on a beat will do. */
function fitsLoosely(_word: string, stress: string, start: number): boolean {
  return (start + stress.indexOf("1")) % 2 === 1;
}

function placements(phrase: readonly (readonly Word[])[], fits: typeof fitsIambs): Name {
  const place = (index: number, end: number): Word[] | undefined => {
    if (index < 0) return [];
    for (const word of phrase[index]) {
      const start = end - word.reading.stress.length;
      const earlier = start >= 0 && fits(word.key, word.reading.stress, start) ? place(index - 1, start) : undefined;
      // Inside a phrase the other words settle which reading is meant.
      if (earlier)
        return [phrase.length > 1 ? { ...word, reading: { ...word.reading, role: undefined } } : word, ...earlier];
    }
    return undefined;
  };
  const name = new Map<number, Word[]>();
  for (let end = 1; end <= PENTAMETER_SYLLABLES; end++) {
    const words = place(phrase.length - 1, end);
    const syllables = words?.reduce((sum, word) => sum + word.reading.stress.length, 0) ?? 0;
    if (words && (words.length === 1 || syllables <= LONGEST_NAME.syllables)) name.set(end, words);
  }
  return name;
}

/** A name that only fits at the line's end could be kept out by the rhyme. */
function fitsInsideLine(name: Name): boolean {
  return [...name.keys()].some((end) => end < PENTAMETER_SYLLABLES);
}

/** The longest ending of a run of words that the meter can hold; what is cut off becomes a name of its own. */
function namesOf(run: readonly (readonly Word[])[]): Name[] {
  for (let length = Math.min(run.length, LONGEST_NAME.words); length > 0; length--) {
    const phrase = run.slice(-length);
    const name = [fitsIambs, ...(length === 1 ? [fitsLoosely] : [])]
      .map((fits) => placements(phrase, fits))
      .find(fitsInsideLine);
    if (name) return [name, ...namesOf(run.slice(0, -length))];
  }
  return run.length > 1 ? namesOf(run.slice(0, -1)) : [];
}

/** What the search needs to know about a topic: its meaning, and how to name it. */
export function understandTopic(words: readonly TopicWord[], lexicon: Lexicon, table: WordTable): Topic {
  const vector = meanDirection(words.map((word) => word.vector).filter((it) => it !== undefined));
  const runs: Word[][][] = [[]];
  for (const word of words) {
    if (word.vector !== undefined || !FUNCTION_WORDS.has(word.word))
      runs[runs.length - 1].push(wordsFor(word, lexicon));
    else runs.push([]);
  }
  const rarity = (name: Name): number =>
    Math.max(...[...name.values()][0].map(({ key }) => table.rowOf(key.replace(/'s$/, "")) ?? table.words.length));
  const names = runs.flatMap(namesOf).sort((a, b) => rarity(b) - rarity(a));
  return { words, vector, cosines: lexicon.cosinesTo(vector), names };
}
