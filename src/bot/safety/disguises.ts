import { englishDataset, englishRecommendedTransformers, RegExpMatcher } from "obscenity";
import type { WordTable } from "../../engine/model/word-table.js";
import { standardSpelling } from "../../engine/topic-spelling.js";
import { forbiddenIn, isForbiddenWord } from "./forbidden.js";
import { safetyLists, withoutInnocentPhrases, wordsOf } from "./lists.js";

const LOOKALIKES: Readonly<Record<string, string>> = {
  0: "o",
  1: "i",
  3: "e",
  4: "a",
  5: "s",
  7: "t",
  9: "g",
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
const SPARE_LETTERS = 3;
const EVERYDAY_ROWS = 15_000;

let matcher: RegExpMatcher | undefined;
let slurSounds: ReadonlySet<string> | undefined;

function soundOf(word: string): string {
  return SOUNDS.reduce((sound, [letters, plain]) => sound.replace(letters, plain), word);
}

function soundsLikeSlur(word: string): boolean {
  slurSounds ??= new Set(
    [...safetyLists().slurs, "hitler"].map(soundOf).filter((sound) => sound.length >= SHORTEST_SOUND),
  );
  return slurSounds.has(soundOf(word));
}

/** One letter changed, and not the first: "retarted". */
function looksLikeSlur(word: string): boolean {
  const single = (text: string): string => text.replace(/(.)\1+/g, "$1").replace(/s$/, "");
  const letters = single(word);
  if (letters.length <= SHORTEST_SOUND) return false;
  const isAlike = (slur: string): boolean =>
    slur.length === letters.length &&
    slur[0] === letters[0] &&
    [...slur].filter((letter, at) => letter !== letters[at]).length <= 1;
  return [...safetyLists().slurs].map(single).some(isAlike);
}

/** "Sh1t" and "s h i t" in plain letters. */
function inPlainLetters(typed: string): string {
  return typed
    .replace(/\S+/g, (token) =>
      /\p{L}/u.test(token) && !/^\d+(?:s|st|nd|rd|th)\b/.test(token)
        ? token.replace(/[0134579@$]|!(?=\p{L})/gu, (sign) => LOOKALIKES[sign])
        : token,
    )
    .replace(/(?<![\p{L}'’])\p{L}(?:[^\p{L}'’]{1,3}\p{L}(?![\p{L}'’])){2,}/gu, (letters) =>
      letters.replace(/\P{L}/gu, ""),
    );
}

/** "F**k". */
function fillsMask(mask: string): boolean {
  const { slurs, sexual, profane } = safetyLists();
  const blanks = new RegExp(`^${mask.replaceAll("*", ".")}$`, "i");
  return [...slurs, ...sexual, ...profane].some((word) => blanks.test(word) || blanks.test(`${word}s`));
}

function looksObscene(word: string): boolean {
  matcher ??= new RegExpMatcher({ ...englishDataset.build(), ...englishRecommendedTransformers });
  // A name may hold a short word by chance, as "Annalise" does.
  return matcher.getAllMatches(word).some(({ matchLength }) => matchLength >= word.length - SPARE_LETTERS);
}

/**
 * Whether a topic spells something forbidden in another way: "sh1t", "f u c k", "phaggit", "pe nis".
 * Known words are never searched for what they contain, which is what lets Scunthorpe through.
 */
export function isDisguised(typed: string, table: WordTable): boolean {
  const isKnown = (word: string): boolean => table.rowOf(word) !== undefined || standardSpelling(word) !== undefined;
  const plain = inPlainLetters(typed);
  const words = withoutInnocentPhrases(wordsOf(plain)).map((word) => word.replace(/'s$/, ""));
  // "The pen is" is two everyday words, and no split one.
  const isEveryday = (word: string): boolean =>
    word.length > 1 ? (table.rowOf(word) ?? Infinity) < EVERYDAY_ROWS : /[ai]/.test(word);
  const isSplit = (second: string, at: number): boolean => {
    const joined = words[at] + second;
    if (joined.length < SHORTEST_SOUND || (isEveryday(words[at]) && isEveryday(second))) return false;
    return isForbiddenWord(joined) || (soundsLikeSlur(joined) && !isKnown(joined));
  };
  const inMixedScripts = plain
    .split(/\s+/)
    .filter((token) => /[a-z]/i.test(token) && /[\p{sc=Cyrillic}\p{sc=Greek}]/u.test(token));
  const unknown = words.filter((word) => !isKnown(word));
  return (
    forbiddenIn(words) !== undefined ||
    words.slice(1).some(isSplit) ||
    (plain.match(/\p{L}+(?:\*+\p{L}+)+|(?<![*\p{L}])\p{L}\*{3,}/gu) ?? []).some(fillsMask) ||
    unknown.some((word) => soundsLikeSlur(word) || looksLikeSlur(word) || isForbiddenWord(word.replaceAll("v", "u"))) ||
    [...unknown, ...inMixedScripts].some(looksObscene)
  );
}
