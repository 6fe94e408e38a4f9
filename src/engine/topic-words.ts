import { UserError } from "../errors.js";
import { withS } from "../prosody/corrections.js";
import { inDictionary } from "../prosody/dictionary.js";
import { modernSpelling } from "../prosody/spelling.js";
import { meanDirection, type WordTable } from "./model/word-table.js";
import { neverWritten } from "./never-written.js";
import { withCapitals } from "./topic-capitals.js";
import { topicConfig } from "./topic-config.js";
import { baseForms, standardSpelling } from "./topic-spelling.js";
import { FUNCTION_WORDS, keyOf, typedWords } from "./topic-text.js";
import { mendTypo, nearWords, SLIP, splitCompound } from "./topic-typos.js";

export const TOPIC_LIMIT = 100;

export interface TopicWord {
  /** Lower case. */
  readonly word: string;
  /** As the poem should write it: "TikTok", "Paris", "pizza". */
  readonly display: string;
  /** Its meaning as a unit vector. Words such as "the" and "my" have none. */
  readonly vector?: Float32Array;
  /** Space-separated ARPAbet, for a word that the dictionary lacks. */
  readonly phones?: string;
}

/** A word before its capitals are settled. */
export interface ReadWord extends TopicWord {
  readonly typed: string;
}

const MOST_SUGGESTIONS = 3;
/** Each one costs a search for what was meant. */
const MOST_STRANGE_WORDS = 5;
const LONGEST_UNKNOWN_WORD = 20;
/** Misspellings common enough to have a vector are all rarer than this. */
const FIRST_MISSPELT_ROW = 30_000;
/** Function words that can be all there is to a topic. */
const SUBJECT_ENOUGH = /^(?:me|you|us|her|him|them|myself|yourself|why|may|will|can|being|mine|might|here|no|up|down)$/;

/** No word of the topic has a known meaning. The message never quotes the topic. */
export class UnknownTopicError extends UserError {
  constructor(readonly suggestions: readonly string[]) {
    const offer = new Intl.ListFormat("en", { type: "disjunction" }).format(
      suggestions.slice(0, MOST_SUGGESTIONS).map((it) => `"${it}"`),
    );
    super(
      `I do not know that word. ${offer ? `Did you mean ${offer}?` : `Try a common English word, or put one beside a name, as in "Ada's birthday".`}`,
    );
  }
}

function newWord(key: string, table: WordTable): TopicWord | undefined {
  const { newWords } = topicConfig();
  const base = newWords.has(key) ? key : key.replace(/s$/, "");
  const entry = newWords.get(base);
  if (!entry || (base !== key && base.length < 3)) return undefined;
  const related = [...entry.related].flatMap((word) => table.vector(word) ?? []);
  if (related.length === 0) throw new UserError(`Fix config/topic-words.json: give "${base}" commoner related words.`);
  const word = { word: base, display: entry.display ?? base, vector: meanDirection(related), phones: entry.phones };
  return base === key ? word : withEnding(word, "s");
}

function withEnding<T extends TopicWord>(word: T, ending: "s" | "'s"): T {
  const { phones } = word;
  return { ...word, word: word.word + ending, display: word.display + ending, phones: phones && withS(phones) };
}

/** The word's own vector, or that of what it is made from: "firelight" means "fire" and "light". */
function meaningOf(word: string, table: WordTable): Float32Array | undefined {
  const whole =
    table.rowOf(word) === undefined
      ? baseForms(word).find((base) => table.rowOf(base) !== undefined && standardSpelling(base))
      : word;
  const vectors = (whole ? [whole] : (splitCompound(word, table) ?? [])).flatMap((part) => table.vector(part) ?? []);
  return vectors.length > 1 ? meanDirection(vectors) : vectors[0];
}

/** GloVe has "seperate" as well as "Priya", and no dictionary has either. */
function mendListedTypo(key: string, row: number, table: WordTable): string | undefined {
  if (row < FIRST_MISSPELT_ROW || key.length < 7) return undefined;
  const [best] = nearWords(key, table);
  const isClose =
    best &&
    best.cost <= (best.word.length === key.length ? SLIP.likely : SLIP.swapOrDouble) &&
    best.row < row / 5 &&
    best.word.at(-1) === key.at(-1);
  return isClose && standardSpelling(best.word) === best.word ? best.word : undefined;
}

/** No words for one that cannot be said, and several for words that were run together. */
function readWord(typed: string, table: WordTable, isOwner = false): ReadWord[] {
  const key = keyOf(typed);
  if (!/^[a-z']+$/.test(key)) return [];
  if (FUNCTION_WORDS.has(key)) return [{ typed, word: key, display: key.replace(/^i\b/, "I") }];
  if (key.endsWith("'s"))
    return readWord(typed.slice(0, -2), table, true).map((it, i, all) =>
      i === all.length - 1 ? withEnding(it, "'s") : it,
    );
  if (key.length === 1) return [{ typed, word: key, display: key.toUpperCase() }];
  const listed = newWord(key, table);
  if (listed) return [{ ...listed, typed }];

  const word = modernSpelling(key);
  const row = table.rowOf(word);
  const standard = word !== key && row !== undefined ? key : standardSpelling(key);
  if (standard) return [{ typed, word, display: standard, vector: meaningOf(word, table) }];

  const isCapitalized = /^\p{Lu}\p{Ll}/u.test(typed);
  const humps = typed.split(/(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll})/u);
  if (row === undefined && humps.length > 1) return humps.flatMap((hump) => readWord(hump.toLowerCase(), table));
  const mayBeName = isCapitalized || isOwner || inDictionary(key) || key !== typed.toLowerCase();
  const mended = row === undefined ? mendTypo(key, table, mayBeName) : mendListedTypo(key, row, table);
  const parts = mended ? [mended] : row === undefined && !mayBeName ? splitCompound(key, table) : undefined;
  if (parts) return parts.flatMap((part) => readWord(part, table));

  const isLoanword = typed !== key && typed === typed.toLowerCase();
  const hasVowel = /[aeiouy]/.test(key);
  if (row === undefined && (!hasVowel || key.length > LONGEST_UNKNOWN_WORD || /[^aeiouy]{5}/.test(key))) return [];
  const display = !hasVowel ? key.toUpperCase() : isLoanword ? key : key[0].toUpperCase() + key.slice(1);
  return [{ typed, word, display, vector: table.vector(word) }];
}

function isStrange(key: string, table: WordTable): boolean {
  return /^[a-z]{2,}$/.test(key) && table.rowOf(key) === undefined && !topicConfig().newWords.has(key);
}

function suggestionsFor(typed: readonly string[], table: WordTable): string[] {
  const barred = neverWritten();
  const unknown = typed.map(keyOf).filter((key) => /^[a-z]{3,}$/.test(key) && !FUNCTION_WORDS.has(key));
  return unknown
    .slice(0, 1)
    .flatMap((key) => nearWords(key, table))
    .filter(
      ({ word }) =>
        !FUNCTION_WORDS.has(word) && word.length > 2 && ![word, ...baseForms(word)].some((it) => barred.has(it)),
    )
    .map(({ word }) => topicConfig().newWords.get(word)?.display ?? standardSpelling(word) ?? word);
}

/** The topic as it may be shown: letters, spaces, apostrophes and hyphens. */
export function topicText(words: readonly TopicWord[]): string {
  return words.map(({ display }) => display).join(" ");
}

/**
 * The words of a topic as people type it, in order. At least one has a vector.
 *
 * @example topicText(readTopic("2 freinds in PARIS 🌧️", table)) // "two friends in Paris rain"
 */
export function readTopic(text: string, table: WordTable): TopicWord[] {
  if (text.trim().length > TOPIC_LIMIT)
    throw new UserError(`That topic is too long. Use at most ${TOPIC_LIMIT} characters.`);
  const typed = typedWords(text);
  if (typed.length === 0) throw new UserError('Give me a topic, such as "sea" or "first snow".');
  if (typed.filter((word) => isStrange(keyOf(word), table)).length > MOST_STRANGE_WORDS) {
    throw new UserError("That topic has too many words that I do not know. Try a few common English ones.");
  }
  const words = withCapitals(
    typed.flatMap((word) => readWord(word, table)),
    table,
  );
  // Numbers and emoji grow when spelled out, and the result must be a topic that can be asked for again.
  while (topicText(words).length > TOPIC_LIMIT) words.pop();
  if (words.some(({ vector }) => vector)) return words;
  if (typed.every((word) => FUNCTION_WORDS.has(keyOf(word)))) {
    const subjects = words.map((it) => ({
      ...it,
      vector: SUBJECT_ENOUGH.test(it.word) ? table.vector(it.word) : undefined,
    }));
    if (subjects.some(({ vector }) => vector)) return subjects;
    throw new UserError('Give me a topic with a subject in it, such as "sea" or "first snow".');
  }
  throw new UnknownTopicError(suggestionsFor(typed, table));
}
