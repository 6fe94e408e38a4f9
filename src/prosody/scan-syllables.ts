import type { VerseReading } from "./scan-readings.js";
import type { LineWord } from "./scan-words.js";

export interface Syllable {
  /** Which word of the line. */
  readonly word: number;
  /** How strongly it is said, from 0 to 1. */
  readonly weight: number;
  /** The main stress of a longer word, which a reader cannot move. */
  readonly isFixed: boolean;
  readonly startsWord: boolean;
  readonly afterPause: boolean;
}

/** One way to say a whole line. */
export interface Delivery {
  readonly readings: readonly VerseReading[];
  readonly syllables: readonly Syllable[];
  readonly strain: number;
  /** Some word has more or fewer syllables than in speech. */
  readonly isResized: boolean;
}

function weighted(weight: number, words: string): [string, number][] {
  return words
    .trim()
    .split(/\s+/)
    .map((word) => [word, weight]);
}

/** Words that speech passes over lightly. Other words of one syllable are stressed. */
const LIGHT_WORDS: ReadonlyMap<string, number> = new Map([
  ...weighted(0, "the a an"),
  ...weighted(
    0.25,
    "and of to in at as or nor but for from by with than its my thy his her our your their is am are was it 'tis 'twas",
  ),
  ...weighted(
    0.45,
    `i me we us you ye thou thee he him she they them that which who whom whose if on be been were art wert has hast hath have had
     do dost doth does did shall shalt will wilt would should could can may might must so when where while till through ere
     i'm i'll i've i'd you're you'll you've we're we'll we've they're he's she's it's that's there's`,
  ),
  ...weighted(
    0.6,
    `this these those there here then now not no yet all some such each one what why how though since like up out off down o oh
     too more most mine thine still thus own let don't can't won't o'er`,
  ),
]);
/** Longer words whose stress is slight enough to give way. */
const LIGHT_LONGER_WORDS: ReadonlySet<string> = new Set(
  "into unto upon without within against among whereon wherein whereof therefore wherefore thereby thereof cannot even until myself thyself itself".split(
    " ",
  ),
);
const WEIGHTS = { primary: 1, secondary: 0.5, none: 0.1, monosyllable: 0.9, light: 0.55 } as const;
const DELIVERIES_PER_LENGTH: number = 4;
const MOST_STRAIN: number = 2;

function syllablesOf({ key, afterPause }: LineWord, word: number, { stress }: VerseReading): Syllable[] {
  const isLight = LIGHT_LONGER_WORDS.has(key);
  // "Fourteen" and "unknown" lean either way, as their neighbours need.
  const isLevel = /^(?:11|21)$/.test(stress) || (stress === "01" && key.startsWith("un"));
  return Array.from(stress, (digit, i) => {
    const lexical =
      digit === "1"
        ? isLight
          ? WEIGHTS.light
          : WEIGHTS.primary
        : digit === "2" || isLevel
          ? WEIGHTS.secondary
          : WEIGHTS.none;
    return {
      word,
      weight:
        stress.length === 1 ? (LIGHT_WORDS.get(key) ?? (isLight ? WEIGHTS.light : WEIGHTS.monosyllable)) : lexical,
      isFixed: stress.length > 1 && digit === "1" && !isLight && !isLevel,
      startsWord: i === 0,
      afterPause: afterPause && i === 0,
    };
  });
}

/** The likeliest few ways to say a line in each number of syllables, the plain one first. */
export function deliveriesOf(words: readonly LineWord[]): Delivery[] {
  let deliveries: Delivery[] = [{ readings: [], syllables: [], strain: 0, isResized: false }];
  for (const [index, word] of words.entries()) {
    const shape = ({ stress }: VerseReading): string => (stress.length === 1 ? "1" : stress);
    const distinct = word.readings.filter(
      (it, i) => word.readings.findIndex((other) => shape(other) === shape(it)) === i,
    );
    const extended = distinct.flatMap((reading) => {
      const added = syllablesOf(word, index, reading);
      return deliveries.map(({ readings, syllables, strain, isResized }) => ({
        readings: [...readings, reading],
        syllables: [...syllables, ...added],
        strain: strain + reading.strain - distinct[0].strain,
        isResized: isResized || added.length !== distinct[0].stress.length,
      }));
    });
    const kept: number[] = [];
    deliveries = extended
      .sort((a, b) => a.strain - b.strain)
      .filter(({ syllables: { length }, strain }) => {
        kept[length] = (kept[length] ?? 0) + 1;
        return strain <= MOST_STRAIN && kept[length] <= DELIVERIES_PER_LENGTH;
      });
  }
  return deliveries;
}
