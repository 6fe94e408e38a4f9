import { isVowel } from "./reading.js";

/** Entries that the CMU dictionary lacks or has wrong. Each replaces the dictionary's readings. */
export const CORRECTIONS: Readonly<Record<string, readonly string[]>> = {
  address: ["AH0 D R EH1 S", "AE1 D R EH2 S"],
  doth: ["D AH1 TH"],
  "e'en": ["IY1 N"],
  "e'er": ["EH1 R"],
  excess: ["IH0 K S EH1 S", "EH1 K S EH2 S"],
  forbidden: ["F ER0 B IH1 D AH0 N"],
  "howe'er": ["HH AW2 EH1 R"],
  "o'er": ["AO1 R"],
  "'twere": ["T W ER1"],
  "'twill": ["T W IH1 L"],
  "'twixt": ["T W IH1 K S T"],
  "'twould": ["T W UH1 D"],
  "whate'er": ["W AH2 T EH1 R"],
  "whene'er": ["W EH2 N EH1 R"],
  "where'er": ["W EH2 R EH1 R"],
  "whoe'er": ["HH UW2 EH1 R"],
};

const LETTER_NAMES: readonly string[] =
  "EY,B IY,S IY,D IY,IY,EH F,JH IY,EY CH,AY,JH EY,K EY,EH L,EH M,EH N,OW,P IY,K Y UW,AA R,EH S,T IY,Y UW,V IY,D AH B AH L Y UW,EH K S,W AY,Z IY".split(
    ",",
  );

function unstressed(phones: string): string {
  return phones.replace(/\d/g, "");
}

/** Whether the phones spell the word out letter by letter, as "us" does in U.S. */
export function isSpelledOut(word: string, phones: string): boolean {
  const letters = Array.from(word, (letter) => LETTER_NAMES[letter.charCodeAt(0) - 97]);
  return word.length > 1 && /[aeiou]/.test(word) && letters.join(" ") === unstressed(phones);
}

/** The phones of a plural or possessive, from those of its stem. */
export function withS(phones: string): string {
  if (/(?:\b[SZ]|[SZCJ]H)$/.test(phones)) return `${phones} IH0 Z`;
  return `${phones} ${/(?:[PTKF]|TH)$/.test(phones) ? "S" : "Z"}`;
}

/** Whether `phones` is `whole` with one consonant missing before the last. */
export function lacksOneConsonant(phones: string, whole: string): boolean {
  const parts = whole.split(" ");
  const at = parts.length - 2;
  return at > 0 && !isVowel(parts[at]) && unstressed(parts.toSpliced(at, 1).join(" ")) === unstressed(phones);
}

/** Removes what the spelling rules out: a plural's Z on a singular, and a stress on a weak ending. */
export function agreeWithSpelling(word: string, phones: string): string {
  if (/[aeiou].*[nmlrdgb]$/.test(word)) return phones.replace(/(?<=\b(?:[NMLRDGB]|NG|ER\d)) Z$/, "");
  if (/(?:ness|ous|io|[^e]rer)$/.test(word)) return phones.replace(/(?<=1.*)2(?=\D*$)/, "0");
  if (/(?:y|ie)s?$/.test(word)) return phones.replace(/(?<=1.*)IY2(?= Z$|$)/, "IY0");
  return /(?:o|[lrd]ow)s?$/.test(word) ? phones.replace(/(?<=1(?: [A-Z]{1,2})) OW2(?= Z$|$)/, " OW0") : phones;
}
