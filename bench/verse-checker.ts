// Checks meter and rhyme straight from the CMU dictionary. It imports nothing from src/, on purpose.
import { dictionary } from "cmu-pronouncing-dictionary";

export interface Verdict {
  readonly faults: string[];
  /** Words that the dictionary lacks, which were counted by their vowels. */
  readonly unlisted: string[];
}

const SCHEMES: Record<string, string> = {
  sonnet: "ababcdcdefefgg",
  quatrain: "abab",
  couplet: "aa",
  petrarchan: "abbaabbacdecde",
  spenserian: "ababbcbccdcdee",
};
const POETIC: Record<string, string> = {
  "o'er": "AO1 R",
  "e'er": "EH1 R",
  "e'en": "IY1 N",
  "whate'er": "W AH0 T EH1 R",
  "whene'er": "W EH0 N EH1 R",
  "where'er": "W EH0 R EH1 R",
  "whoe'er": "HH UW0 EH1 R",
  "howe'er": "HH AW0 EH1 R",
  blessed: "B L EH1 S T, B L EH1 S IH0 D",
};

function lookUp(word: string): string[][] {
  const keys = [word, ...[2, 3, 4].map((n) => `${word}(${n})`)].filter((key) => Object.hasOwn(dictionary, key));
  const entries = Object.hasOwn(POETIC, word) ? POETIC[word].split(", ") : keys.map((key) => dictionary[key]);
  if (entries.length === 0 && word.endsWith("'s")) {
    return lookUp(word.slice(0, -2)).map((phones) => [
      ...phones,
      ...(/[SZ]$|[SCJZ]H$/.test(phones.join(" ")) ? ["IH0", "Z"] : ["Z"]),
    ]);
  }
  return entries.map((entry) => entry.split(" #")[0].split(" "));
}

const vowel = (phone = ""): boolean => /\d/.test(phone);

/** The reading without a weak vowel that speech slurs: fire, wandering, opening, radiant. */
function slurred(phones: string[]): string[][] {
  return phones.flatMap((phone, i) => {
    const [before, after, next] = [phones[i - 1], phones[i + 1], phones[i + 2]];
    const stressedEarlier = phones.slice(0, i).some((it) => /[12]/.test(it));
    if (phone === "ER0" && (/^A[YW][12]/.test(before ?? "") || (stressedEarlier && vowel(after))))
      return [phones.with(i, "R")];
    const glides = phone === "IY0" && vowel(after);
    const drops = /^[AI]H0/.test(phone) && /^[LNR]$/.test(after ?? "") && vowel(next);
    return stressedEarlier && (glides || drops) ? [phones.toSpliced(i, 1)] : [];
  });
}

function readings(word: string): string[][] {
  return lookUp(word).flatMap((phones) => [phones, ...slurred(phones)]);
}

function patternsOf(word: string): string[] {
  const listed = readings(word).map((phones) => phones.join("").replace(/\D/g, ""));
  if (listed.length > 0) return listed;
  const groups = word.match(/[aeiouy]+/g)?.length ?? 1;
  return [groups, groups - 1].filter((count) => count > 0).map((count) => "1".repeat(count));
}

function scans(words: string[], position = 0): boolean {
  if (words.length === 0) return position === 10;
  return patternsOf(words[0]).some((pattern) => {
    const mainStressOnBeat = [...pattern].some((digit, i) => digit === "1" && (position + i) % 2 === 1);
    const fits =
      pattern.length === 1 ? !(position % 2 === 1 && ["a", "an", "the"].includes(words[0])) : mainStressOnBeat;
    return fits && scans(words.slice(1), position + pattern.length);
  });
}

/** Per reading that ends on a stress: the sound before its last vowel, and the sounds from that vowel on. */
function endings(word: string): [string, string][] {
  return readings(word).flatMap((phones): [string, string][] => {
    const last = phones.findLastIndex(vowel);
    if (last < 0 || phones[last].endsWith("0")) return [];
    const before = phones[last - 1] ?? "";
    return [
      [before.startsWith("ER") ? "R" : vowel(before) ? "" : before, phones.slice(last).join(" ").replace(/\d/, "")],
    ];
  });
}

function rhyme(a: string, b: string): boolean {
  return (
    a !== b && endings(a).some(([onset, sound]) => endings(b).some((other) => other[1] === sound && other[0] !== onset))
  );
}

export function checkPoem(form: string, lines: readonly string[]): Verdict {
  const scheme = SCHEMES[form];
  if (lines.length !== scheme.length) return { faults: [`${lines.length} lines in a ${form}`], unlisted: [] };
  const words = lines.map(
    (line) =>
      line
        .normalize("NFD")
        .toLowerCase()
        .replace(/\p{M}/gu, "")
        .match(/[a-z']+/g) ?? [],
  );
  const faults = lines.filter((_, i) => !scans(words[i])).map((line) => `does not scan: ${line}`);
  const ends = words.map((line) => line.at(-1) ?? "");
  ends.forEach((end, i) => {
    for (let j = 0; j < i; j++)
      if (scheme[i] === scheme[j] && !rhyme(ends[j], end)) faults.push(`no rhyme: ${ends[j]}/${end}`);
  });
  return { faults, unlisted: words.flat().filter((word) => lookUp(word).length === 0) };
}
