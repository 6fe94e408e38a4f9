import { z } from "zod";
import { readConfig } from "../package-files.js";
import { choose } from "./choices.js";
import type { Form } from "./forms.js";

const weight = z.number().min(0);
const share = z.number().min(0).max(1);
/** All in nats, added to or taken from a word's log-probability. */
export const weightsSchema = z.object({
  /** For each point of rating that the critic expects. */
  critic: weight,
  rarity: z.number(),
  related: weight,
  mention: weight,
  turn: weight,
  mood: weight,
  repeatedStem: weight,
  repeatedPair: weight,
  wornPhrase: weight,
  opening: weight,
  rhymeRarity: weight,
  strangePair: weight,
  drawnRhyme: weight,
  rhymePartners: weight,
  usedRhyme: weight,
  wornRhyme: weight,
});
/** What the network's inputs are multiplied by. Above 1 they speak louder than in training. */
const strengthsSchema = z.object({ topic: weight, facet: weight, author: weight, accent: weight, mood: weight });
const varietySchema = z.object({
  /** The shares of words that a poem withholds from each syllable. */
  withheld: share,
  withheldInLastLine: share,
  withheldRhymes: share,
  /** The share of syllables on which the topic's name is kept from ending. */
  withheldName: share,
  /** The deviation of the noise on words that open a rhyme, in nats. */
  rhymeNoise: weight,
  /** The length of the noise on the topic's unit vector. */
  topicNoise: weight,
});
/** Hypotheses kept at each syllable. */
const width = z.int().min(2).max(512);
const settingsSchema = z.object({
  name: z.string(),
  /** The voice for a request that names none. */
  voice: z.string().optional(),
  width,
  /** Tell the network about the line, the sentence and the topic, and not only the author. */
  informed: z.boolean(),
  /** If set, each line is written alone and drawn from this many of the likeliest. */
  linesAloneFromBest: z.int().positive().optional(),
  nameTopic: z.boolean(),
  /** "fixed" dictates the drawn rhyme words; "guided" only favours them. */
  rhymes: z.enum(["guided", "fixed"]),
  /** The share of rhymes drawn from the commonest pairs instead of by topic. */
  commonRhymeShare: share,
  grammar: z.enum(["any-tag", "paper"]),
  /** "likelihood" weighs the search's commas; "count" draws a number and fills the likeliest gaps. */
  commas: z.enum(["likelihood", "count"]),
  /** How often a stanza is one sentence rather than several. */
  longSentenceShare: share,
  strengths: strengthsSchema,
  variety: varietySchema,
  weights: weightsSchema,
  /** What differs for forms of several stanzas, which have more time to take, room to stray and lines to repeat. */
  longForms: z
    .object({ width, strengths: strengthsSchema.partial(), variety: varietySchema, weights: weightsSchema.partial() })
    .partial()
    .optional(),
});
export type SearchSettings = z.infer<typeof settingsSchema>;

let presets: SearchSettings[] | undefined;

export function findSettings(name = "default"): SearchSettings {
  presets ??= readConfig("search.json", z.array(settingsSchema));
  return choose("preset", presets, name);
}

/** A preset as it applies to one form, with a wording's weights on top. */
export function settingsFor(
  preset: SearchSettings,
  { scheme }: Form,
  weights?: Partial<SearchSettings["weights"]>,
): SearchSettings {
  const changes = scheme.includes(" ") ? preset.longForms : undefined;
  return {
    ...preset,
    ...changes,
    strengths: { ...preset.strengths, ...changes?.strengths },
    weights: { ...preset.weights, ...changes?.weights, ...weights },
  };
}
