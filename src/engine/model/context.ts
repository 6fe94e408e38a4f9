/** The network's inputs, defined once for training and for writing. */

export const TOPIC_DIMENSIONS = 100;
export const STYLES = ["modern", "lyric", "epic", "drama", "prose"] as const;
export type Style = (typeof STYLES)[number];

/** An index into the model's authors, and how strongly that one speaks; training gives 1. */
export type Label = readonly [index: number, strength: number];

/** A mood stands among the model's authors under this name. */
export function moodLabel(mood: string): string {
  return `mood:${mood}`;
}

/** The labels for the names that a model knows. */
export function labelsOf(strengths: Readonly<Record<string, number>>, authors: readonly string[]): Label[] {
  const labels = Object.entries(strengths).map(([name, strength]): Label => [authors.indexOf(name), strength]);
  return labels.filter(([index]) => index >= 0);
}

/** What the network is told about the token that it is about to predict. Anything may be left out. */
export interface Context {
  /** Syllables from the line's start to the end of the token. */
  syllable?: number;
  /** Syllables in the line. The token ends the line when this equals `syllable`. */
  lineLength?: number;
  /** The line is strict iambic pentameter. */
  regular?: boolean;
  /** Syllables from the sentence's start to the end of the token. */
  sentenceSyllable?: number;
  stanzaLinesBefore?: number;
  stanzaLinesAfter?: number;
  poemLinesBefore?: number;
  poemLinesAfter?: number;
  style?: Style;
  labels?: readonly Label[];
  /** A unit vector. */
  topic?: Float32Array;
}

/** Each count is one-hot over this many slots; larger values share the last. */
const COUNT_SLOTS = [
  ["syllable", 17],
  ["lineLength", 17],
  ["sentenceSyllable", 48],
  ["stanzaLinesBefore", 15],
  ["stanzaLinesAfter", 15],
  ["poemLinesBefore", 15],
  ["poemLinesAfter", 15],
] as const;
const COUNTS_SIZE: number = COUNT_SLOTS.reduce((sum, [, slots]) => sum + slots, 0);
const ALWAYS: number = COUNTS_SIZE;
const ENDS_LINE: number = ALWAYS + 1;
const REGULAR: number = ENDS_LINE + 1;
const STYLE_START: number = REGULAR + 1;
const TOPIC_START: number = STYLE_START + STYLES.length;
const AUTHOR_START: number = TOPIC_START + TOPIC_DIMENSIONS;
/** A unit vector's parts are small beside the ones and zeros of the other inputs. */
const TOPIC_SCALE = 4;

export function contextSize(authors: number): number {
  return AUTHOR_START + authors;
}

/** Writes a context into `row`, which must hold `contextSize` zeros. */
export function encodeContext(context: Context, row: Float32Array): void {
  let start = 0;
  for (const [name, slots] of COUNT_SLOTS) {
    const count = context[name];
    if (count !== undefined) row[start + Math.min(count, slots - 1)] = 1;
    start += slots;
  }
  row[ALWAYS] = 1;
  if (context.syllable !== undefined && context.syllable === context.lineLength) row[ENDS_LINE] = 1;
  if (context.regular) row[REGULAR] = 1;
  if (context.style) row[STYLE_START + STYLES.indexOf(context.style)] = 1;
  for (const [index, strength] of context.labels ?? []) row[AUTHOR_START + index] = strength;
  const { topic } = context;
  if (topic) for (let i = 0; i < TOPIC_DIMENSIONS; i++) row[TOPIC_START + i] = topic[i] * TOPIC_SCALE;
}
