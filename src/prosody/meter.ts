export const PENTAMETER_SYLLABLES = 10;

const ARTICLES: ReadonlySet<string> = new Set(["the", "a", "an"]);

/**
 * Whether a word keeps a strict iambic beat when `start` syllables come before it in the line.
 * One-syllable words go anywhere, except that an article never takes a beat.
 *
 * @example fitsIambs("away", "01", 0) // true
 */
export function fitsIambs(word: string, stress: string, start: number): boolean {
  const onBeat = (syllable: number): boolean => (start + syllable) % 2 === 1;
  if (stress.length === 0) return false;
  if (stress.length === 1) return !(onBeat(0) && ARTICLES.has(word));
  let primaryOnBeat = false;
  for (let i = 0; i < stress.length; i++) {
    if (onBeat(i)) primaryOnBeat ||= stress[i] === "1";
    else if (stress[i] !== "0" && (stress[i - 1] === "0" || stress[i + 1] === "0")) return false;
  }
  return primaryOnBeat;
}

/** A word with its possible stress patterns, likeliest first. */
export interface StressedWord {
  readonly word: string;
  readonly stresses: readonly string[];
}

/** One stress pattern per word such that `fits` accepts each and the line has `syllables`. */
export function chooseStresses(
  words: readonly StressedWord[],
  syllables: number,
  fits: typeof fitsIambs = fitsIambs,
): string[] | undefined {
  const chosen: string[] = [];
  const deadEnds = new Set<number>();
  const extend = (index: number, start: number): boolean => {
    if (index === words.length) return start === syllables;
    const place = index * (syllables + 1) + start;
    if (deadEnds.has(place)) return false;
    for (const stress of words[index].stresses) {
      if (start + stress.length > syllables || !fits(words[index].word, stress, start)) continue;
      chosen[index] = stress;
      if (extend(index + 1, start + stress.length)) return true;
    }
    deadEnds.add(place);
    return false;
  };
  return extend(0, 0) ? chosen : undefined;
}
