import { UserError } from "../errors.js";
import type { Random } from "../random.js";
import type { Mood } from "./controls.js";
import type { Lexicon } from "./lexicon.js";
import { type Context, labelsOf, moodLabel } from "./model/context.js";
import { meanDirection, type WordTable } from "./model/word-table.js";
import type { SearchSettings } from "./settings.js";
import type { Voice } from "./voices.js";

/** Below this cosine to its words, a word says nothing of a mood. */
const MOODY_FROM = 0.5;

/** The manner of the practice verse seeps into every voice unless it is pushed back. */
const NOT_PRACTICE: Readonly<Record<string, number>> = { sonneteer: -0.4 };

/** A voice in a mood. */
export interface Speaker {
  readonly context: Context;
  /** Per token: a bonus in nats. */
  readonly leanings: Float32Array;
}

export interface Stage {
  readonly authors: readonly string[];
  readonly lexicon: Lexicon;
  readonly table: WordTable;
}

/** The voice with one of its accents, if it has any. */
export function accented(voice: Voice, strength: number, random: Random): Voice {
  return voice.accents ? { ...voice, blend: { ...voice.blend, [random.pick(voice.accents)]: strength } } : voice;
}

export function speakerFor(voice: Voice, mood: Mood | undefined, settings: SearchSettings, stage: Stage): Speaker {
  const { authors, lexicon, table } = stage;
  const { author, style } = voice;
  const { strengths, weights } = settings;
  if (author !== undefined && !authors.includes(author))
    throw new UserError(`This model was not trained on ${author}. Choose another voice, such as "house".`);
  const labels = labelsOf(
    {
      ...(settings.informed && (voice.blend ?? NOT_PRACTICE)),
      ...(author && { [author]: strengths.author }),
      ...(mood && { [moodLabel(mood.name)]: strengths.mood }),
    },
    authors,
  );
  const leanings = new Float32Array(lexicon.vocabulary.length);
  if (mood) {
    const direction = meanDirection(mood.words.map((word) => table.vector(word)).filter((it) => it !== undefined));
    lexicon.cosinesTo(direction).forEach((cosine, token) => {
      if (lexicon.contentTokens[token]) leanings[token] = weights.mood * Math.max(0, cosine - MOODY_FROM);
    });
  }
  for (const [word, bonus] of Object.entries(voice.leanings ?? {})) {
    const token = lexicon.tokenOf(word);
    if (token !== undefined) leanings[token] += bonus;
  }
  return { context: { labels, style }, leanings };
}
