import { dictionary } from "cmu-pronouncing-dictionary";
import { agreeWithSpelling, CORRECTIONS, isSpelledOut, lacksOneConsonant, withS } from "./corrections.js";
import { isStressPair, soundPair, stressPair } from "./heteronyms.js";
import { type Reading, readingOf, withoutRepeats } from "./reading.js";
import { straightened } from "./word-patterns.js";

/** Lower case, no accents, straight apostrophes. */
export function foldSpelling(text: string): string {
  if (/^[a-z']*$/.test(text)) return text;
  return straightened(text)
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replaceAll("æ", "ae")
    .replaceAll("œ", "oe");
}

/** Whether the dictionary has exactly this lower-case spelling. */
export function inDictionary(headword: string): boolean {
  return Object.hasOwn(dictionary, headword) || Object.hasOwn(CORRECTIONS, headword);
}

/** Every spelling in the dictionary that is a word, as against a symbol or a numbered variant. */
export function headwords(): string[] {
  return Object.keys({ ...dictionary, ...CORRECTIONS }).filter((headword) => /^'?[a-z][a-z'-]*$/.test(headword));
}

function listed(headword: string): readonly string[] {
  if (Object.hasOwn(CORRECTIONS, headword)) return CORRECTIONS[headword];
  if (!Object.hasOwn(dictionary, headword)) return [];
  const entries = [dictionary[headword]];
  for (let n = 2; `${headword}(${n})` in dictionary; n++) entries.push(dictionary[`${headword}(${n})`]);
  const all = entries.map((entry) => agreeWithSpelling(headword, entry.replace(/\s*#.*/, "")));
  const spoken = all.length > 1 ? all.filter((phones) => !isSpelledOut(headword, phones)) : all;
  return spoken.length > 0 ? spoken : all;
}

/** The dictionary's entries, with plurals and possessives checked against their stems. */
function transcriptions(word: string): readonly string[] {
  if (word.endsWith("s'") && inDictionary(word.slice(0, -1))) return transcriptions(word.slice(0, -1));
  if (word.endsWith("'s") && inDictionary(word.slice(0, -2))) {
    return soundPair(word.slice(0, -2))?.slice(0, 1).map(withS) ?? listed(word.slice(0, -2)).map(withS);
  }
  const entries = listed(word);
  if (entries.length !== 1 || !/r[e]?s$/.test(word)) return entries;
  const regular = listed(word.slice(0, -1)).map(withS);
  return [regular.find((phones) => lacksOneConsonant(entries[0], phones)) ?? entries[0]];
}

/**
 * A word's readings, the usual one first; none if the dictionary lacks it.
 * Letter case, curly apostrophes and the punctuation around it make no difference.
 *
 * @example pronounce("Moon")[0].phones // ["M", "UW1", "N"]
 */
export function pronounce(text: string): Reading[] {
  const folded = foldSpelling(text).replace(/^[^a-z']+|[^a-z']+$/g, "");
  const bare = folded.replace(/^[^a-z]+|[^a-z]+$/g, "");
  const quoted = folded.startsWith("'") && folded.endsWith("'") && inDictionary(bare);
  const word = !quoted && inDictionary(folded) ? folded : bare;
  const known = transcriptions(word);
  const pair = soundPair(word) ?? (known.length > 0 && isStressPair(word) ? stressPair(known) : undefined);
  const byRole = pair ? [readingOf(pair[0], "noun"), readingOf(pair[1], "verb")] : [];
  return withoutRepeats([...byRole, ...known.map((phones) => readingOf(phones))]);
}
