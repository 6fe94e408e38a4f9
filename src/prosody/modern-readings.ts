import { pronounce } from "./dictionary.js";
import { type Elision, withElisions } from "./elision.js";
import type { Reading } from "./reading.js";
import { type Rhyme, rhymeOf } from "./rhyme.js";

/** The spellings in which a reader of today drops a syllable without noticing. */
const HEARD_ELISIONS: readonly (readonly [RegExp, Elision])[] = [
  [/[eou]r(?:ings?|ous|als?|ence|ent|ate|ite|y|ies|ers?)$|^every/, "beforeR"],
  [/e[nl](?:ing|er)s?$|family/, "beforeLiquid"],
  [/[ie](?:ous|ant|ent|al|an|ance|ence|er|est)$/, "glide"],
];
/** "Fire" and "our" are one syllable today; "higher" and "flower" are two. */
const ONE_SYLLABLE_DIPHTHONG = /[iy]r[eiy]|our|fiery/;
/** The dictionary's two readings of these are accents, not different words. */
const RHYMES_ON_USUAL_READING: ReadonlySet<string> = new Set(["again"]);

/** A listed or guessed reading without the syllable that the dictionary gives to the "r" of "fire" or "sour". */
export function asSaidToday(word: string, reading: Reading): Reading {
  return ONE_SYLLABLE_DIPHTHONG.test(word) ? withElisions([reading], ["diphthong"]).slice(-1)[0] : reading;
}

/** The readings that a modern reader would hear unprompted: all that the writer may use. */
export function modernReadings(word: string): Reading[] {
  const all = pronounce(word);
  const byRole = all.filter((reading) => reading.role);
  if (all.length === 0 || byRole.length > 0) return byRole;
  const elisions = HEARD_ELISIONS.filter(([spelling]) => spelling.test(word)).map(([, elision]) => elision);
  const readings = withElisions([asSaidToday(word, all[0])], elisions).filter(({ stress }) => stress !== "");
  // Where the dictionary itself lists the short reading, as for "every", the long one sounds stretched.
  const shortIsListed = readings.length > 1 && all.some(({ stress }) => stress === readings[1].stress);
  return shortIsListed && !/(?:ory|ily)$/.test(word) ? readings.slice(1) : readings;
}

/**
 * The rhyme of a reading that ends on a stress, unless a reader might take the word another way
 * ("bow", "read", "lead") with nothing in the grammar to tell which.
 */
export function sureRhyme(word: string, reading: Reading): Rhyme | undefined {
  const rhyme = reading.stress.endsWith("0") ? undefined : rhymeOf(reading);
  if (!rhyme || reading.role || RHYMES_ON_USUAL_READING.has(word)) return rhyme;
  const merged = (sound: string): string => sound.replace("AO", "AA").replace(/(?<=A[YW]) ER0/, " R");
  const others = pronounce(word).map(rhymeOf);
  return others.every((other) => !other || merged(other.sound) === merged(rhyme.sound)) ? rhyme : undefined;
}
