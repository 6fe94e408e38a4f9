import type { Role } from "./heteronyms.js";

/** One way to say a word. */
export interface Reading {
  /** ARPAbet phones; vowels end in their stress digit. */
  readonly phones: readonly string[];
  /** One digit per syllable: 1 primary stress, 2 secondary, 0 none. */
  readonly stress: string;
  /** For a heteronym, the use that this reading belongs to. */
  readonly role?: Role;
}

export function isVowel(phone: string): boolean {
  return phone.length === 3;
}

/** A reading from space-separated phones. */
export function readingOf(transcription: string, role?: Role): Reading {
  return { phones: transcription.split(" "), stress: transcription.replace(/\D/g, ""), role };
}

export function withoutRepeats(readings: readonly Reading[]): Reading[] {
  if (readings.length < 2) return [...readings];
  const keys = readings.map(({ phones }) => phones.join(" "));
  return readings.filter((_, i) => keys.indexOf(keys[i]) === i);
}
