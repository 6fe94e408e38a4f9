import type { Delivery, Syllable } from "./scan-syllables.js";

export type Foot = "iambic" | "trochaic" | "anapestic" | "dactylic";

export interface Meter {
  readonly foot: Foot;
  readonly feet: number;
}

/** How well a line can be said in a meter. */
export interface Fit extends Meter {
  readonly delivery: Delivery;
  /** One digit a syllable: 1 on a beat. */
  readonly beats: string;
  /** 0 for a line that is the meter itself; it grows with each strain and clash. */
  readonly cost: number;
}

const LENGTH_NAMES: readonly string[] = [
  "dimeter",
  "trimeter",
  "tetrameter",
  "pentameter",
  "hexameter",
  "heptameter",
  "octameter",
];
const COSTS = {
  /** Per unit by which an offbeat outweighs the beat beside it. */
  clash: 1.3,
  /** Added when a word's fixed stress is off the beat and its weak syllable is on it. */
  wrenched: 1.2,
  /** The share of a clash that counts when the weak beat comes first, as in "in the sweet air". */
  risingClash: 0.6,
  fixedOffbeat: 0.4,
  lightBeat: 0.35,
  articleBeat: 0.5,
  lightLastBeat: 1,
  heavyOffbeat: 0.35,
  inversionAfterPause: 0.15,
  inversion: 1.15,
  feminineEnding: 0.3,
  /** A foot of two syllables among those of three. */
  shortFoot: 0.7,
  trochaic: 0.25,
  triple: 0.4,
} as const;

export function meterName({ foot, feet }: Meter): string {
  return `${foot} ${LENGTH_NAMES[feet - 2]}`;
}

export function isSameMeter(a: Meter, b: Meter | undefined): boolean {
  return a.foot === b?.foot && a.feet === b.feet;
}

interface Pattern extends Meter {
  readonly beats: string;
  readonly cost: number;
}

function patternsOf(feet: number): Pattern[] {
  const pattern = (foot: Foot, beats: string, cost: number): Pattern => ({ foot, feet, beats, cost });
  const patterns = [
    pattern("iambic", "01".repeat(feet), 0),
    pattern("iambic", `${"01".repeat(feet)}0`, COSTS.feminineEnding),
    pattern("trochaic", "10".repeat(feet), COSTS.trochaic),
    pattern("trochaic", `${"10".repeat(feet - 1)}1`, COSTS.trochaic),
  ];
  // Bit i of `short` drops a syllable after beat i.
  for (let short = 0; short < 2 ** (feet - 1); short++) {
    const gaps = Array.from({ length: feet - 1 }, (_, i) => ((short >> i) & 1 ? "01" : "001"));
    const shortFeet = gaps.filter(({ length }) => length === 2).length;
    if (shortFeet > (feet - 1) / 2.5) continue;
    const cost = COSTS.triple + COSTS.shortFoot * shortFeet;
    for (const end of ["", "0", "00"]) {
      const body = `1${gaps.join("")}${end}`;
      patterns.push(pattern("dactylic", body, cost), pattern("anapestic", `00${body}`, cost));
      if (feet > 2 || end !== "00") patterns.push(pattern("anapestic", `0${body}`, cost));
    }
  }
  return patterns;
}

const PATTERNS: readonly Pattern[] = LENGTH_NAMES.flatMap((_, i) => patternsOf(i + 2));
const patternsByLength: Map<number, Pattern[]> = new Map();

/** What it costs to put one syllable where `beats` puts it. */
export function syllableCost(syllables: readonly Syllable[], beats: string, at: number): number {
  const { weight, word, isFixed } = syllables[at];
  if (beats[at] === "1") {
    // A light syllable carries a beat easily between two others, but not beside two offbeats.
    const isExposed = beats.startsWith("00", at + 1) || (at > 1 && beats.startsWith("00", at - 2));
    const isLightEnd = at === beats.length - 1 && syllables[at].startsWord && weight < 0.3;
    return (
      Math.max(0, 0.5 - weight) * COSTS.lightBeat * (isExposed ? 3 : 1) +
      (weight === 0 ? COSTS.articleBeat : 0) +
      (isLightEnd ? COSTS.lightLastBeat : 0)
    );
  }
  let cost = Math.max(0, weight - 0.5) * COSTS.heavyOffbeat;
  let isWrenched = false;
  for (let other = at - 1; other <= at + 1; other += 2) {
    if (beats[other] !== "1" || syllables[Math.max(at, other)].afterPause) continue;
    cost += Math.max(0, weight - syllables[other].weight - 0.15) * COSTS.clash * (other < at ? COSTS.risingClash : 1);
    isWrenched ||= isFixed && syllables[other].word === word;
  }
  const isHeavyEnding = at > beats.lastIndexOf("1") && syllables[at].startsWord && weight > 0.5;
  return (
    cost +
    (isWrenched || (isFixed && beats[at - 1] !== "1" && beats[at + 1] !== "1")
      ? COSTS.wrenched
      : isFixed
        ? COSTS.fixedOffbeat
        : 0) +
    (isHeavyEnding ? 2 * weight : 0)
  );
}

function costOf(syllables: readonly Syllable[], beats: string): number {
  let cost = 0;
  for (let at = 0; at < beats.length; at++) cost += syllableCost(syllables, beats, at);
  return cost;
}

function fitTo(delivery: Delivery, { foot, feet, beats: regular, cost: base }: Pattern): Fit {
  const { syllables, strain } = delivery;
  let beats = regular;
  let licences = 0;
  let cost = costOf(syllables, beats);
  for (let at = 0; foot === "iambic" && at < 2 * (feet - 1); at += 2) {
    const { weight, startsWord, afterPause } = syllables[at];
    if (!startsWord || weight <= syllables[at + 1].weight || (at > 0 && beats[at - 2] === "1")) continue;
    const inverted = `${beats.slice(0, at)}10${beats.slice(at + 2)}`;
    const licence = afterPause ? COSTS.inversionAfterPause : COSTS.inversion * (at === 2 ? 1.5 : 1);
    const invertedCost = costOf(syllables, inverted);
    if (invertedCost + licence < cost) [beats, cost, licences] = [inverted, invertedCost, licences + licence];
  }
  return { foot, feet, delivery, beats, cost: cost + licences + base + strain };
}

/** The best fit for each meter that has room for the line's syllables, cheapest first. */
export function fitsOf(deliveries: readonly Delivery[]): Fit[] {
  const fits = deliveries.flatMap((delivery) => {
    const { length } = delivery.syllables;
    if (!patternsByLength.has(length))
      patternsByLength.set(
        length,
        PATTERNS.filter(({ beats }) => beats.length === length),
      );
    return (patternsByLength.get(length) ?? []).map((pattern) => fitTo(delivery, pattern));
  });
  const best: Fit[] = [];
  for (const it of fits.sort((a, b) => a.cost - b.cost))
    if (!best.some((other) => isSameMeter(it, other))) best.push(it);
  return best;
}

/** The cost that a line of five feet may reach: taken alone, and where its poem has set the meter going. */
const TOLERANCE = { alone: 1.3, expected: 1.75 } as const;
/** An expected meter wins against another unless that is cheaper by this much. */
const HABIT: number = 1.5;

function isTolerable({ cost, feet }: Fit, tolerance: number): boolean {
  return cost <= tolerance * (0.5 + feet / 10);
}

/** The meter in which a reader hears a line, if any. */
export function chooseFit(fits: readonly Fit[], expected?: Partial<Meter>): Fit | undefined {
  const isExpected = (it: Fit): boolean => it.foot === expected?.foot && it.feet === (expected.feet ?? it.feet);
  const felt = (it: Fit): number =>
    it.cost - (isExpected(it) ? HABIT : it.foot === (expected?.foot ?? "iambic") ? HABIT / 4 : 0);
  // Nobody slurs "seven" to make a dimeter of "I saw seven swans".
  const isForced = (it: Fit): boolean =>
    it.delivery.isResized && !isExpected(it) && (it.feet < 4 || it.foot !== "iambic");
  const tolerable = fits.filter(
    (it) => !isForced(it) && isTolerable(it, isExpected(it) ? TOLERANCE.expected : TOLERANCE.alone),
  );
  return tolerable.sort((a, b) => felt(a) - felt(b))[0];
}

/** The meter that most of a poem's lines can take, or only the foot if their lengths vary. */
export function prevailingMeter(lines: readonly (readonly Fit[])[]): Partial<Meter> | undefined {
  if (lines.length < 2) return undefined;
  const commonest = (keyOf: (it: Fit) => string, least: number): Fit | undefined => {
    const tallies = new Map<string, { example: Fit; lines: number; ease: number }>();
    for (const fits of lines) {
      const tolerable = fits.filter((it) => isTolerable(it, TOLERANCE.alone));
      for (const it of tolerable.filter((it, i) => tolerable.findIndex((other) => keyOf(other) === keyOf(it)) === i)) {
        const tally = tallies.get(keyOf(it)) ?? { example: it, lines: 0, ease: 0 };
        tallies.set(keyOf(it), { ...tally, lines: tally.lines + 1, ease: tally.ease + 2 * TOLERANCE.alone - it.cost });
      }
    }
    const [best] = [...tallies.values()].sort((a, b) => b.ease - a.ease);
    return best?.lines > least * lines.length ? best.example : undefined;
  };
  const meter = commonest(meterName, 0.5);
  if (meter) return { foot: meter.foot, feet: meter.feet };
  const foot = commonest((it) => it.foot, 0.7)?.foot;
  return foot && { foot };
}
