/** Vowel letters of the Latin, Greek and Cyrillic alphabets, without their accents. */
const VOWELS: string = "aeiouyæœøıəαεηιουωаеиоуыэюяіє";
const RIME: RegExp = new RegExp(`([${VOWELS}]+)([^${VOWELS}]*)$`, "u");
const MUTE_E: RegExp = new RegExp(`(?<=[${VOWELS}].*)e(?=[sd]?$)`, "u");
/** Only a word's end matters, and this bounds the patterns' work. */
const LONGEST_WORD: number = 24;

/** A word seen at several grains. Nothing here says how a letter sounds; which endings rhyme is learned. */
export interface Endings {
  /** The word with differences of old spelling removed: speake and speak, lov'd and loved. */
  readonly word: string;
  /** From the last sounded vowels on, as written: "ove". */
  readonly rime: string;
  /** That with the syllable before it: "otion". */
  readonly longRime: string;
  /** The vowels of the rime, and whether an e follows. */
  readonly vowel: string;
  /** The consonants of the rime. */
  readonly coda: string;
  /** The last letters. */
  readonly tail: string;
}

/** What varies freely in print: accents, apostrophes, i and y, u and v, doubled consonants. */
function levelled(spelling: string): string {
  return spelling
    .slice(-LONGEST_WORD)
    .replace(/'d$/, "ed")
    .replace(/é(?=e?[sz]?$)/, "ə")
    .normalize("NFKD")
    .replace(/[\u0300-\u036f'-]/g, "")
    .replace(/(?<=[aeio])u(?=e[sd]?$)/, "v")
    .replace(/(?<=.)y/g, "i")
    .replace(/([b-df-hj-np-tv-z])\1/g, "$1");
}

export function endingsOf(spelling: string): Endings {
  const letters = levelled(spelling);
  const word = letters.replace(MUTE_E, "");
  const mute = word === letters ? "" : "e";
  const last = Array.from(word);
  // Other scripts show no vowels to go by, so their last letters stand in.
  const [rime, vowel, coda] = RIME.exec(word) ?? [last.slice(-2).join(""), last.at(-2) ?? word, last.at(-1) ?? ""];
  const before = word.slice(0, word.length - rime.length);
  return {
    word,
    rime: `${rime} ${mute}`,
    longRime: `${RIME.exec(before)?.[0] ?? before.slice(-1)}${rime} ${mute}`,
    vowel: `${vowel} ${mute}`,
    coda: coda === "" ? vowel.slice(-1) : coda,
    tail: last.slice(-3).join(""),
  };
}

/** How many letters two words share at their ends. */
export function sharedEnding(a: string, b: string): number {
  let shared = 0;
  while (shared < a.length && a[a.length - 1 - shared] === b[b.length - 1 - shared]) shared++;
  return shared;
}
