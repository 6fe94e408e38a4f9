import { z } from "zod";
import { readConfig } from "../package-files.js";

/** Words with spaces between them, which is easier to edit than an array. */
export const wordSetSchema: z.ZodType<ReadonlySet<string>, string> = z
  .string()
  .transform((words) => new Set(words.toLowerCase().split(/\s+/).filter(Boolean)));

function mapOf<T>(value: z.ZodType<T>): z.ZodType<ReadonlyMap<string, T>> {
  return z
    .record(z.string(), value)
    .transform((record) => new Map(Object.entries(record).map(([key, it]) => [key.toLowerCase(), it])));
}

const PHONES = /^(?=.*1)(?:(?:[AEIOU][A-Z][012]|[B-DF-HJ-NP-TV-Z][GH]?)(?: |$))+$/;

const topicConfigSchema = z.object({
  /** Words that the word table lacks, or knows in an older sense. */
  newWords: mapOf(
    z.object({
      display: z.string().optional(),
      related: wordSetSchema,
      phones: z.string().regex(PHONES, 'Write ARPAbet with a main stress, such as "S EH1 L F IY0"').optional(),
    }),
  ),
  shorthand: mapOf(z.string()),
  /** A topic, and the emoji that stand for it. Other emoji go by their Unicode names. */
  emoji: z.record(z.string(), wordSetSchema),
  /** Also ordinary words, but nearly always meant as names. */
  names: wordSetSchema,
  /** Names only when typed with a capital. */
  alsoNames: wordSetSchema,
  /** Ordinary words that the spelling dictionary lists only with a capital. */
  notNames: wordSetSchema,
  /** Names of several words, with their capitals. */
  phrases: z.array(z.string().transform((phrase) => phrase.split(" "))),
});
export type TopicConfig = z.infer<typeof topicConfigSchema>;

let config: TopicConfig | undefined;

export function topicConfig(): TopicConfig {
  config ??= readConfig("topic-words.json", topicConfigSchema);
  return config;
}
