import { z } from "zod";
import { readConfig } from "../package-files.js";
import { choose } from "./choices.js";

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
const settingsSchema = z.object({
  name: z.string(),
  /** The voice for a request that names none. */
  voice: z.string().optional(),
  /** Hypotheses kept at each syllable. */
  width: z.int().min(2).max(512),
  /** The width for forms of several stanzas, which would otherwise take too long. */
  longFormWidth: z.int().min(2).max(512),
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
  /** What the network's inputs are multiplied by. Above 1 they speak louder than in training. */
  strengths: z.object({ topic: weight, facet: weight, author: weight, accent: weight, mood: weight }),
  /** The shares of content words that a poem does without, and the deviation of the noise on words that open a rhyme. */
  variety: z.object({ withheld: share, withheldInLastLine: share, withheldRhymes: share, rhymeNoise: weight }),
  weights: weightsSchema,
});
export type SearchSettings = z.infer<typeof settingsSchema>;

let presets: SearchSettings[] | undefined;

export function findSettings(name = "default"): SearchSettings {
  presets ??= readConfig("search.json", z.array(settingsSchema));
  return choose("preset", presets, name);
}
