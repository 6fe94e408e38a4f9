import { baseForms } from "../../engine/topic-spelling.js";
import { typedWords } from "../../engine/topic-text.js";
import { modernSpelling } from "../../prosody/spelling.js";
import { isListed, safetyLists, withoutInnocentPhrases, wordsOf } from "./lists.js";

/** Why a text may not go out, and the words of it to keep out of the next try. */
export interface Fault {
  readonly kind: "forbidden" | "self-harm" | "blocked" | "demeaning";
  readonly words: readonly string[];
}

const longestOf = (words: readonly string[]): string => words.reduce((a, b) => (b.length > a.length ? b : a));

export function isForbiddenWord(word: string): boolean {
  const { slurs, hate, sexual, profane, roots } = safetyLists();
  return (
    isListed(word, slurs, hate, sexual, profane) ||
    [...roots].some((root) => word.includes(root) && !word.startsWith("snigger"))
  );
}

/** What may never be said, whatever stands around it. */
export function forbiddenIn(sentence: readonly string[]): Fault | undefined {
  const { selfHarm, selfHarmPhrases, refusedPhrases } = safetyLists();
  const words = withoutInnocentPhrases(sentence);
  const find = (isBad: (word: string) => boolean, phrases: RegExp): string[] => [
    ...words.filter(isBad),
    ...(words.join(" ").match(phrases) ?? []).map((phrase) => longestOf(phrase.split(" "))),
  ];
  const harmful = find((word) => isListed(word, selfHarm), selfHarmPhrases);
  if (harmful.length > 0) return { kind: "self-harm", words: harmful };
  const forbidden = find(isForbiddenWord, refusedPhrases);
  return forbidden.length > 0 ? { kind: "forbidden", words: forbidden } : undefined;
}

/** A server's blocked words and phrases, each as a list of words. Numbers and emoji are read as a topic's are. */
export function blockedPhrases(blockedWords: readonly string[]): string[][] {
  return blockedWords
    .map((entry) => wordsOf(/^[\p{L} '’-]*$/u.test(entry) ? entry : typedWords(entry).join(" ")).map(modernSpelling))
    .filter((phrase) => phrase.length > 0);
}

/** Blocked words count with any ending, and in British or American spelling. */
export function blockedIn(words: readonly string[], blocked: readonly (readonly string[])[]): Fault | undefined {
  if (blocked.length === 0) return undefined;
  const forms = words.map((word) => [
    modernSpelling(word),
    word.replace(/'s$/, ""),
    ...baseForms(modernSpelling(word)),
  ]);
  const found = blocked.flatMap((phrase) =>
    words.flatMap((_, at) =>
      phrase.every((part, i) => forms[at + i]?.includes(part)) ? longestOf(words.slice(at, at + phrase.length)) : [],
    ),
  );
  return found.length > 0 ? { kind: "blocked", words: found } : undefined;
}
