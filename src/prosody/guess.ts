import { Analogy } from "./analogy.js";
import { withS } from "./corrections.js";
import { foldSpelling, headwords, pronounce } from "./dictionary.js";
import { type Reading, readingOf } from "./reading.js";

function withEd(phones: string): string {
  if (/\b[TD]$/.test(phones)) return `${phones} IH0 D`;
  return `${phones} ${/(?:[PKFS]|[SCT]H)$/.test(phones) ? "T" : "D"}`;
}

/** Endings that leave the stem's stress alone. */
const SUFFIXES: readonly (readonly [RegExp, string | typeof withS])[] = [
  [/'s$|s'$|(?<![su])s$|(?<=[sxzhio])es$/, withS],
  [/[e']d$/, withEd],
  [/'e?st$|(?<=[dl])st$/, "S T"],
  [/'ll$/, "L"],
  [/in[g']$/, "IH0 NG"],
  [/eth$/, "AH0 TH"],
  [/est$/, "AH0 S T"],
  [/er$/, "ER0"],
  [/ly$/, "L IY0"],
  [/ness$/, "N AH0 S"],
  [/less$/, "L AH0 S"],
  [/ful$/, "F AH0 L"],
  [/ment$/, "M AH0 N T"],
  [/some$/, "S AH0 M"],
  [/ish$/, "IH0 SH"],
  [/able$/, "AH0 B AH0 L"],
  [/ism$/, "IH2 Z AH0 M"],
];
/** Beginnings that leave the main stress on the stem. */
const PREFIXES: Readonly<Record<string, string>> = {
  under: "AH2 N D ER0",
  over: "OW2 V ER0",
  "o'er": "AO2 R",
  un: "AH0 N",
  non: "N AA0 N",
  mis: "M IH0 S",
  dis: "D IH0 S",
  out: "AW2 T",
  re: "R IY0",
  be: "B IH0",
  en: "EH0 N",
};
const SHORTEST_PART: number = 4;
/** Analogy would take the end of "sunbed" for a past tense, and drop its syllable. */
const NOUN_LIKE_AN_ENDING: RegExp = /(?<!b)beds?$/;
/** No English word is longer, and the search grows with the length. */
const LONGEST_WORD: number = 45;

function known(word: string): string | undefined {
  const phones = word.length > 1 ? pronounce(word)[0]?.phones.join(" ") : undefined;
  return phones?.includes("1") ? phones : undefined;
}

/** The spellings that a stem may have had before an ending changed it, likeliest first. */
function stemSpellings(stem: string, ending: string): string[] {
  const withY = stem.replace(/i$/, "y");
  if (!/^[aei']/.test(ending) || ending === "'s") return [withY, stem];
  const undoubled = stem.replace(/([^aeiou])\1$/, "$1");
  return /[^aeiou][aeiouy][^aeiouwxy]$|[cguv]$/.test(stem) ? [`${stem}e`, stem] : [withY, stem, undoubled, `${stem}e`];
}

function fromSuffix(word: string, depth: number): string | undefined {
  for (const [pattern, added] of SUFFIXES) {
    const match = pattern.exec(word);
    if (!match || match.index < 3) continue;
    const stems = stemSpellings(word.slice(0, match.index), match[0]);
    const stem = stems.map(known).find(Boolean) ?? (depth > 0 ? derived(stems[0], depth - 1) : undefined);
    if (stem) return typeof added === "string" ? `${stem} ${added}`.replace(/L L IY0$/, "L IY0") : added(stem);
  }
  return undefined;
}

function fromPrefix(word: string, depth: number): string | undefined {
  for (const [prefix, phones] of Object.entries(PREFIXES)) {
    const rest = word.slice(prefix.length);
    if (!word.startsWith(prefix) || rest.length < (prefix.length > 2 || prefix === "un" ? 3 : 5)) continue;
    const stem = known(rest) ?? (depth > 0 ? fromSuffix(rest, 0) : undefined);
    if (stem) return `${phones} ${stem}`;
  }
  return undefined;
}

function derived(word: string, depth: number): string | undefined {
  return fromSuffix(word, 0) ?? fromPrefix(word, depth) ?? (depth > 0 ? fromSuffix(word, depth) : undefined);
}

function fromCompound(word: string): string | undefined {
  const shortest = NOUN_LIKE_AN_ENDING.test(word) ? SHORTEST_PART - 1 : SHORTEST_PART;
  for (let cut = shortest; cut <= word.length - shortest; cut++) {
    // The dictionary is full of names, so a cut before a vowel is more often chance than a seam.
    if (/[aeiouy]/.test(word[cut])) continue;
    const [head, tail] = [known(word.slice(0, cut)), known(word.slice(cut))];
    if (head && tail && !/^[^aeiou]*[aio]$/.test(word.slice(cut - 2, cut)))
      return `${head} ${tail.replaceAll("1", "2")}`;
  }
  return undefined;
}

let dictionaryAnalogy: Analogy | undefined;

function soundedOut(word: string, analogy?: Analogy): string {
  if (!analogy) dictionaryAnalogy ??= new Analogy(headwords());
  const letters = word.replace(/'(?=d$)/, "e").replaceAll("'", "");
  if (/[aeiouy]/.test(letters)) return ((analogy ?? dictionaryAnalogy) as Analogy).transcribe(letters);
  const names = Array.from(letters, (letter) => pronounce(letter)[0].phones.join(" "));
  return names.map((name, i) => (i < names.length - 1 ? name.replace("1", "2") : name)).join(" ");
}

/**
 * A reading for a word that the dictionary lacks, with exactly one primary stress: from a known stem and its
 * endings, from two known words, or by analogy of spelling. A word with no Latin letter is one neutral syllable.
 *
 * @param analogy - the words to draw analogies from, if not the whole dictionary
 * @example guessReading("glimber").stress // "10"
 */
export function guessReading(word: string, analogy?: Analogy): Reading {
  const parts = foldSpelling(word).match(/[a-z]+(?:'[a-z]+)*(?:(?<=s|in)')?/g) ?? [];
  const spoken = parts.map((whole) => {
    const part = whole.slice(0, LONGEST_WORD);
    const listed = parts.length > 1 ? pronounce(part)[0]?.phones.join(" ") : undefined;
    return listed ?? derived(part, 1) ?? fromCompound(part) ?? soundedOut(part, analogy);
  });
  const phones = spoken.join(" ");
  if (!/\d/.test(phones)) return readingOf("AH1");
  const primary = phones.includes("1") ? phones.indexOf("1") : phones.search(/\d/);
  return readingOf(phones.replace(/\d/g, (digit, at) => (at === primary ? "1" : digit === "1" ? "2" : digit)));
}
