import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import wordListPath from "word-list";
import { topicConfig } from "./topic-config.js";

const ENDINGS: readonly (readonly [RegExp, string])[] = [
  [/(?<!s)s$/, ""],
  [/(?<=[sxzo]|[cs]h)es$/, ""],
  [/i(?:es|ed|er|est|ly|ness)$/, "y"],
  [/(?:ed|ing|er|est)$/, "e"],
  [/(?:ed|ing|er|est|ly|ness|less|ful|ish)$/, ""],
  [/(.)\1(?:ed|ing|er|est)$/, "$1"],
];
const SHORTEST_BASE = 3;

/** The words that this one could be a form of: "puppies" of "puppy", "baking" of "bake" or "bak". */
export function baseForms(word: string): string[] {
  const bases = ENDINGS.map(([ending, base]) => word.replace(ending, base));
  return bases.filter((base) => base !== word && base.length >= SHORTEST_BASE);
}

// Both lists stay as plain text: searching it takes a millisecond, and an index would take many megabytes.
let dictionary: { readonly text: string; readonly lowerCase: string } | undefined;
let wordList: Buffer | undefined;

/** How a spelling dictionary writes a lower-case word: ["Paris"], ["China", "china"], or not at all. */
export function dictionarySpellings(word: string): string[] {
  if (!dictionary) {
    const path = createRequire(import.meta.url)
      .resolve("dictionary-en")
      .replace(/js$/, "dic");
    const text = readFileSync(path, "latin1").replace(/\/.*/g, "");
    dictionary = { text, lowerCase: text.toLowerCase() };
  }
  const line = `\n${word}\n`;
  const spellings: string[] = [];
  for (let at = dictionary.lowerCase.indexOf(line); at >= 0; at = dictionary.lowerCase.indexOf(line, at + 1)) {
    spellings.push(dictionary.text.slice(at + 1, at + 1 + word.length));
  }
  return spellings;
}

/** Whether a far longer list, which has no names, holds the word. */
function inWordList(word: string): boolean {
  wordList ??= readFileSync(wordListPath);
  return wordList.includes(`\n${word}\n`);
}

/** A real word with the capitals that it always has, or undefined for a misspelling or a rare name. */
export function standardSpelling(word: string): string | undefined {
  const spellings = dictionarySpellings(word);
  if (spellings.includes(word) || topicConfig().notNames.has(word)) return word;
  const singular = baseForms(word).find((base) => word.startsWith(base) && /^e?s$/.test(word.slice(base.length)));
  const singulars = singular ? dictionarySpellings(singular) : [];
  if (spellings.length > 0) {
    // "Waters" and "Banks" are listed only as surnames, and "CATs" would be no better.
    const isForm =
      /(?:s|ed|ing)$/.test(word) &&
      baseForms(word).some((base) => dictionarySpellings(base).includes(base)) &&
      inWordList(word);
    return isForm ? word : (spellings.find((it) => it !== it.toUpperCase()) ?? spellings[0]);
  }
  if (singular && singulars.length > 0)
    return singulars.includes(singular) ? word : singulars[0] + word.slice(singular.length);
  return inWordList(word) ? word : undefined;
}
