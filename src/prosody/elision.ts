import { pronounce } from "./dictionary.js";
import { type Reading, readingOf, withoutRepeats } from "./reading.js";

/** The ways in which verse drops a syllable, as rewrites of space-separated phones. */
export const ELISIONS = {
  /** fire, hour, flower */
  diphthong: [/((?:AY|AW|OY)[12]) ER0/, "$1 R"],
  /** wandering, every */
  beforeR: [/([12](?: [A-Z]{1,2})+) ER0 (?=[A-Z]{2}0)/, "$1 R "],
  /** opening, traveler */
  beforeLiquid: [/([12](?: [A-Z]{1,2})+) (?:AH|IH)0 (?=[LNR] [A-Z]{2}0)/, "$1 "],
  /** radiant, glorious */
  glide: [/([12](?: [A-Z]{1,2})+) IY0 (?=[A-Z]{2}0)/, "$1 Y "],
  /** virtuous, shadowy */
  roundGlide: [/([12](?: [A-Z]{1,2})+) (?:UW|OW)0 (?:W )?(?=[A-Z]{2}0)/, "$1 W "],
  /** heaven, given */
  afterV: [/([12] V) (?:AH|IH)0 N(?= Z$|$)/, "$1 N"],
} as const satisfies Record<string, readonly [RegExp, string]>;

export type Elision = keyof typeof ELISIONS;

/** The readings, followed by what each of the elisions makes of them. */
export function withElisions(readings: readonly Reading[], elisions: readonly Elision[]): Reading[] {
  const all = [...readings];
  for (const name of elisions) {
    const [pattern, replacement] = ELISIONS[name];
    for (const { phones, role } of [...all]) {
      const full = phones.join(" ");
      if (pattern.test(full)) all.push(readingOf(full.replace(pattern, replacement), role));
    }
  }
  return withoutRepeats(all);
}

/** Every reading that poets use: the dictionary's, then the shortened ones. */
export function verseReadings(word: string): Reading[] {
  return withElisions(pronounce(word), Object.keys(ELISIONS) as Elision[]);
}
