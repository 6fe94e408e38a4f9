import type { WordTable } from "./model/word-table.js";
import { topicConfig } from "./topic-config.js";
import { dictionarySpellings } from "./topic-spelling.js";
import { FUNCTION_WORDS } from "./topic-text.js";
import type { ReadWord, TopicWord } from "./topic-words.js";

const CAPITALIZED = /^\p{Lu}\p{Ll}/u;
/** The accented letters that cards can show. */
const WESTERN_LETTERS = /^[A-Za-z'\u00C0-\u017F]+$/;

/** The letters as they were typed ("café"), in the case of `display`. */
function withAccents({ typed, display }: ReadWord): string {
  if (!WESTERN_LETTERS.test(typed) || /^[\w']+$/.test(typed) || /[^\w']/.test(display)) return display;
  const lower = typed.toLowerCase();
  return /^[A-Z]/.test(display) ? lower[0].toUpperCase() + lower.slice(1) : lower;
}

function isName(words: readonly ReadWord[], at: number): boolean {
  const { names, alsoNames } = topicConfig();
  const { typed, word } = words[at];
  const stem = word.replace(/'s$/, "");
  if (names.has(stem)) return true;
  if (!CAPITALIZED.test(typed)) return false;
  // "Will you stay" opens with no name, but "Will" and "for Will" are one.
  if (FUNCTION_WORDS.has(word)) return alsoNames.has(word) && (at > 0 || !FUNCTION_WORDS.has(words[1]?.word));
  if (alsoNames.has(stem)) return true;
  if (at === 0) return false;
  // Capitals mean something only from a person who leaves other words without them.
  const isDeliberate = words.some((it) => !FUNCTION_WORDS.has(it.word) && /^\p{Ll}/u.test(it.typed));
  const isSurname = CAPITALIZED.test(words[at - 1].display) && dictionarySpellings(stem).some((it) => it !== stem);
  return isDeliberate || isSurname;
}

/** Settles which ordinary words are names here: "my cat Mittens", "New York", but not "Pizza". */
export function withCapitals(words: readonly ReadWord[], table: WordTable): TopicWord[] {
  const settled = words.map((read, at): TopicWord => {
    const { typed: _typed, ...word } = read;
    if (!isName(words, at) || /[A-Z]/.test(word.display)) return { ...word, display: withAccents(read) };
    const display = word.display[0].toUpperCase() + word.display.slice(1);
    return { ...word, display: withAccents({ ...read, display }), vector: word.vector ?? table.vector(word.word) };
  });
  for (const phrase of topicConfig().phrases) {
    const start = words.findIndex((_, at) => phrase.every((part, i) => words[at + i]?.word === part.toLowerCase()));
    if (start >= 0)
      settled.splice(start, phrase.length, ...phrase.map((display, i) => ({ ...settled[start + i], display })));
  }
  return settled;
}
