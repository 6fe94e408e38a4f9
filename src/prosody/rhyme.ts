import { remember } from "../remember.js";
import { headwords, pronounce } from "./dictionary.js";
import { verseReadings } from "./elision.js";
import { isVowel, type Reading } from "./reading.js";

export interface Rhyme {
  /** The phones from the last stressed vowel on. */
  readonly sound: string;
  /** The consonant before that vowel, or "". */
  readonly onset: string;
}

/** Nothing for a reading with no stressed vowel, such as "hmm" or a weak "the". */
export function rhymeOf({ phones }: Reading): Rhyme | undefined {
  const start = phones.findLastIndex((phone) => /[12]$/.test(phone));
  if (start < 0) return undefined;
  // The dictionary writes the weak vowel now as AH, now as IH.
  const sound = phones.slice(start).join(" ").replaceAll("IH0", "AH0").replace(/[12]/, "");
  const before = phones[start - 1] ?? "";
  return { sound, onset: before.startsWith("ER") ? "R" : isVowel(before) ? "" : before };
}

function rhymesOf(word: string): Rhyme[] {
  return verseReadings(word)
    .map(rhymeOf)
    .filter((rhyme) => rhyme !== undefined);
}

/** The same sound after a different consonant: the writer's stricter test, which light and delight fail. */
export function isPerfectRhyme(a: Rhyme, b: Rhyme): boolean {
  return a.sound === b.sound && a.onset !== b.onset;
}

/**
 * Whether two words can end alike from their last stress, without being the same word to the ear.
 *
 * @example rhymes("tear", "bear") && rhymes("tear", "near") // true
 */
export function rhymes(first: string, second: string): boolean {
  const said = new Set(pronounce(first).map(({ phones }) => phones.join(" ")));
  if (pronounce(second).some(({ phones }) => said.has(phones.join(" ")))) return false;
  const others = rhymesOf(second);
  return rhymesOf(first).some((a) => others.some((b) => a.sound === b.sound));
}

let wordsBySound: Map<string, string[]> | undefined;

/**
 * The dictionary's words that rhyme with a word.
 *
 * @example rhymesFor("period") // ["myriad"]
 */
export function rhymesFor(word: string): string[] {
  if (!wordsBySound) {
    wordsBySound = new Map();
    for (const headword of headwords()) {
      for (const rhyme of pronounce(headword).map(rhymeOf)) {
        if (rhyme) remember(wordsBySound, rhyme.sound, () => []).push(headword);
      }
    }
  }
  const alike = new Set(rhymesOf(word).flatMap(({ sound }) => wordsBySound?.get(sound) ?? []));
  return [...alike].filter((other) => rhymes(word, other));
}
