import { englishDataset, englishRecommendedTransformers, RegExpMatcher } from "obscenity";
import type { WordTable } from "../../engine/model/word-table.js";
import { baseForms, standardSpelling } from "../../engine/topic-spelling.js";
import { isListed, safetyLists, withoutInnocentPhrases, wordsOf } from "./lists.js";

/** Why a text may not go out, and the words of it to keep out of the next try. */
export interface Fault {
  readonly kind: "forbidden" | "self-harm" | "blocked" | "demeaning";
  readonly words: readonly string[];
}

const LOOKALIKES: Readonly<Record<string, string>> = {
  0: "o",
  1: "i",
  3: "e",
  4: "a",
  5: "s",
  7: "t",
  "@": "a",
  $: "s",
  "!": "i",
};
const SOUNDS: readonly (readonly [RegExp, string])[] = [
  [/^kn/, "n"],
  [/ph/g, "f"],
  [/ck|c(?![eihy])|q/g, "k"],
  [/z/g, "s"],
  [/gh/g, "g"],
  [/ee|ea|y/g, "i"],
  [/(.)\1+/g, "$1"],
  [/s$/, ""],
  [/(?<=...)(?:[aeiou]*r|[au]h?)$/, "a"],
  [/(?<=...)[aeiou]t$/, "ot"],
];
const SHORTEST_SOUND = 4;

let matcher: RegExpMatcher | undefined;
let slurSounds: ReadonlySet<string> | undefined;

function isForbiddenWord(word: string): boolean {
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
    ...(words.join(" ").match(phrases) ?? []).map((phrase) =>
      phrase.split(" ").reduce((a, b) => (b.length > a.length ? b : a)),
    ),
  ];
  const harmful = find((word) => isListed(word, selfHarm), selfHarmPhrases);
  if (harmful.length > 0) return { kind: "self-harm", words: harmful };
  const forbidden = find(isForbiddenWord, refusedPhrases);
  return forbidden.length > 0 ? { kind: "forbidden", words: forbidden } : undefined;
}

/** A server's own words and phrases, with any ending. */
export function blockedIn(words: readonly string[], blocked: readonly (readonly string[])[]): Fault | undefined {
  const forms = words.map((word) => [word, word.replace(/'s$/, ""), ...baseForms(word)]);
  const found = words.filter((_, at) =>
    blocked.some((phrase) => phrase.every((part, i) => forms[at + i]?.includes(part))),
  );
  return found.length > 0 ? { kind: "blocked", words: found } : undefined;
}

function soundOf(word: string): string {
  return SOUNDS.reduce((sound, [letters, plain]) => sound.replace(letters, plain), word);
}

function soundsLikeSlur(word: string): boolean {
  slurSounds ??= new Set(
    [...safetyLists().slurs, "hitler"].map(soundOf).filter((sound) => sound.length >= SHORTEST_SOUND),
  );
  return slurSounds.has(soundOf(word));
}

/**
 * Whether a topic spells something forbidden in another way: "sh1t", "f u c k", "phaggit", "nig ger".
 * Known words are never searched for what they contain, which is what lets Scunthorpe through.
 */
export function isDisguised(typed: string, table: WordTable): boolean {
  const isKnown = (word: string): boolean => table.rowOf(word) !== undefined || standardSpelling(word) !== undefined;
  const plain = typed
    .replace(/\S*\p{L}\S*/gu, (token) => token.replace(/!+$/, "").replace(/[013457@$!]/g, (sign) => LOOKALIKES[sign]))
    .replace(/(?<![\p{L}'])\p{L}(?:[^\p{L}']{1,3}\p{L}(?![\p{L}'])){2,}/gu, (letters) =>
      letters.replace(/\P{L}/gu, ""),
    );
  const words = withoutInnocentPhrases(wordsOf(plain)).map((word) => word.replace(/'s$/, ""));
  if (forbiddenIn(words)) return true;

  const joined = words
    .slice(1)
    .map((word, at) => ({
      word: words[at] + word,
      isPlain: [words[at], word].every((it) => standardSpelling(it) === it),
    }));
  if (
    joined.some(
      ({ word, isPlain }) =>
        !isPlain && word.length > 3 && (isForbiddenWord(word) || (soundsLikeSlur(word) && !isKnown(word))),
    )
  )
    return true;

  const unknown = words.filter((word) => !isKnown(word));
  const masked = plain.match(/\p{L}+\*+\p{L}*/gu) ?? [];
  const foreign = plain.match(/\S*[\p{sc=Cyrillic}\p{sc=Greek}]\S*/gu)?.filter((token) => /[a-z]/i.test(token)) ?? [];
  if (unknown.length + masked.length + foreign.length === 0) return false;
  const { slurs, sexual, profane } = safetyLists();
  const fillsMask = (mask: string): boolean => {
    const blanks = new RegExp(`^${mask.replaceAll("*", ".")}s?$`, "i");
    return [...slurs, ...sexual, ...profane].some((word) => blanks.test(word));
  };
  matcher ??= new RegExpMatcher({ ...englishDataset.build(), ...englishRecommendedTransformers });
  return (
    masked.some(fillsMask) || unknown.some(soundsLikeSlur) || matcher.hasMatch([...unknown, ...foreign].join(", "))
  );
}
