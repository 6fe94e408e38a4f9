import { chooseFit, type Fit, isSameMeter, type Meter, meterName, syllableCost } from "./scan-meter.js";
import type { Delivery } from "./scan-syllables.js";
import type { LineWord } from "./scan-words.js";

export interface ScannedWord {
  readonly text: string;
  /** One digit a syllable, as the word is said here: 1 main stress, 2 lesser, 0 none. */
  readonly stress: string;
  /** The dictionary lacks it, so its sound comes from its spelling. */
  readonly guessed: boolean;
}

export interface LineRhythm {
  readonly syllables: number;
  /** One digit a syllable: 1 on a beat, or where there is no meter, on a stress of ordinary speech. */
  readonly stress: string;
  readonly meter: string | null;
  readonly words: readonly ScannedWord[];
  /** Licences that the line takes. */
  readonly notes: readonly string[];
  /** What breaks the poem's meter. */
  readonly problems: readonly string[];
}

export interface SpokenLine {
  readonly words: readonly LineWord[];
  readonly deliveries: readonly Delivery[];
  readonly fits: readonly Fit[];
}

const LONGEST_SONG_LINE: number = 4;
const ORDINALS: readonly string[] = "first second third fourth fifth sixth seventh eighth".split(" ");

function syllableCount(count: number): string {
  return `${count} syllable${count === 1 ? "" : "s"}`;
}

function licencesOf({ foot, feet, beats, delivery }: Fit, words: readonly LineWord[]): string[] {
  const resized = words.flatMap(({ text, readings: [usual] }, i) => {
    const { length } = delivery.readings[i].stress;
    return length === usual.stress.length
      ? []
      : length === 0
        ? `"${text}" elided`
        : `"${text}" as ${syllableCount(length)}`;
  });
  if (foot !== "iambic") return resized;
  const inverted = ORDINALS.slice(0, feet).filter((_, i) => beats[2 * i] === "1");
  return [
    ...inverted.map((ordinal) => `inverted ${ordinal} foot`),
    ...(beats.length % 2 === 1 ? ["feminine ending"] : []),
    ...resized,
  ];
}

function whatBreaks({ words, deliveries: [plain], fits }: SpokenLine, expected: Meter): string {
  const { length } = plain.syllables;
  const nearest = fits.find((fit) => isSameMeter(fit, expected));
  const isDuple = expected.foot === "iambic" || expected.foot === "trochaic";
  const wanted = expected.feet * (isDuple ? 2 : 3);
  const miscount = `${syllableCount(length)}, where ${meterName(expected)} has ${isDuple ? "" : "about "}${wanted}`;
  if (
    !nearest ||
    (isDuple && length !== wanted && nearest.beats.length !== wanted && plain.syllables[length - 1].weight > 0.5)
  )
    return miscount;
  const { syllables } = nearest.delivery;
  const regular = expected.foot === "iambic" ? nearest.beats.replace(/(?<=^(?:..)+)10(?=..)/g, "01") : nearest.beats;
  const costs = words.map((_, word) =>
    syllables.reduce((sum, it, at) => sum + (it.word === word ? syllableCost(syllables, regular, at) : 0), 0),
  );
  const worst = words.filter((_, word) => costs[word] >= 0.6 * Math.max(...costs)).map(({ text }) => `"${text}"`);
  return `the stress of ${worst.join(", ")} goes against ${meterName(expected)}`;
}

/** A line's rhythm as a reader hears it who expects a meter, or only a kind of foot, or nothing. */
export function rhythmOf(line: SpokenLine, expected?: Partial<Meter>): LineRhythm {
  const fit = chooseFit(line.fits, expected);
  const { syllables, readings } = fit?.delivery ?? line.deliveries[0];
  const meter = expected?.foot && expected.feet ? { foot: expected.foot, feet: expected.feet } : undefined;
  const problems: string[] = [];
  // Song measures count beats, and freely drop or add an offbeat.
  const keepsMeter = fit && (isSameMeter(fit, meter) || (fit.feet === meter?.feet && fit.feet <= LONGEST_SONG_LINE));
  if (meter && !keepsMeter) problems.push(whatBreaks(line, meter));
  else if (expected && !fit && syllables.length > 3)
    problems.push(`the stresses do not keep the ${expected.foot} beat`);
  return {
    syllables: syllables.length,
    stress: syllables
      .map(({ weight, isFixed }, at) => (isFixed || (fit ? fit.beats[at] === "1" : weight > 0.5) ? "1" : "0"))
      .join(""),
    meter: fit ? meterName(fit) : null,
    words: line.words.map(({ text, isGuessed }, i) => ({ text, stress: readings[i].stress, guessed: isGuessed })),
    notes: [
      ...(fit ? licencesOf(fit, line.words) : []),
      ...line.words.filter(({ isGuessed }) => isGuessed).map(({ text }) => `"${text}" guessed from its spelling`),
    ],
    problems,
  };
}
