import { z } from "zod";
import { wordSetSchema } from "../../engine/topic-config.js";
import { baseForms } from "../../engine/topic-spelling.js";
import { keyOf } from "../../engine/topic-text.js";
import { readConfig } from "../../package-files.js";

/** Regular expressions over lower-case words with one space between them. */
const phrasesSchema = z
  .array(z.string())
  .min(1)
  .transform((phrases) => new RegExp(`(?<![a-z'])(?:${phrases.join("|")})(?![a-z])`, "g"));
/** Each entry is a few words whose mean vector stands for a kind of word. */
const sensesSchema = z.array(wordSetSchema);

/** `docs/safety.md` says what each list does. */
const listsSchema = z.object({
  slurs: wordSetSchema,
  hate: wordSetSchema,
  sexual: wordSetSchema,
  profane: wordSetSchema,
  selfHarm: wordSetSchema,
  roots: wordSetSchema,
  innocentPhrases: phrasesSchema,
  selfHarmPhrases: phrasesSchema,
  refusedPhrases: phrasesSchema,
  groups: wordSetSchema,
  groupAdjectives: wordSetSchema,
  peopleNouns: wordSetSchema,
  relations: wordSetSchema,
  notPeople: wordSetSchema,
  insults: wordSetSchema,
  slights: wordSetSchema,
  beasts: wordSetSchema,
  harms: wordSetSchema,
  tropes: wordSetSchema,
  strife: wordSetSchema,
  romance: wordSetSchema,
  children: wordSetSchema,
  sensual: wordSetSchema,
  atrocities: wordSetSchema,
  praise: wordSetSchema,
  kind: wordSetSchema,
  plain: wordSetSchema,
  pets: wordSetSchema,
  titles: wordSetSchema,
  mourning: wordSetSchema,
  roles: wordSetSchema,
  suggestive: wordSetSchema,
  crude: wordSetSchema,
  leering: wordSetSchema,
  partners: wordSetSchema,
  handling: wordSetSchema,
  perils: wordSetSchema,
  deeds: wordSetSchema,
  legends: wordSetSchema,
  winks: phrasesSchema,
  familiarPhrases: phrasesSchema,
  gentlerTopics: z.record(z.string(), phrasesSchema),
  unkindSenses: sensesSchema,
  menacingSenses: sensesSchema,
  groupSenses: sensesSchema,
  personSenses: sensesSchema,
  placeSenses: sensesSchema,
  pursuitSenses: sensesSchema,
  possessionSenses: sensesSchema,
});
export type Lists = z.infer<typeof listsSchema>;

let lists: Lists | undefined;

export function safetyLists(): Lists {
  lists ??= readConfig("safety.json", listsSchema);
  return lists;
}

/** The words of a text, in lower case and without accents. */
export function wordsOf(text: string): string[] {
  return keyOf(text.replaceAll("-", " ")).match(/[a-z]+(?:'[a-z]+)*/g) ?? [];
}

/** Whether a list has the word, or the word is its plural or possessive. "Spices" is no plural of "spic". */
export function isListed(word: string, ...sets: ReadonlySet<string>[]): boolean {
  const owner = word.replace(/'s$/, "");
  const forms = [
    owner,
    owner.replace(/(?<!s)s$/, ""),
    owner.replace(/(?<=[sxo]|[cs]h)es$/, ""),
    owner.replace(/ies$/, "y"),
  ];
  return sets.some((set) => forms.some((form) => set.has(form)));
}

/** As `isListed`, for any ending: "hating", "laziest". */
export function isFormOf(word: string, ...sets: ReadonlySet<string>[]): boolean {
  return (
    isListed(word, ...sets) || baseForms(word).some((base) => base.length > 3 && sets.some((set) => set.has(base)))
  );
}

/** As `isListed`, for a list of verbs, where short ones count too: "eating", "rubbed". */
export function isVerbOf(word: string, verbs: ReadonlySet<string>): boolean {
  return [word, ...baseForms(word)].some((form) => verbs.has(form));
}

/** The words that are left once harmless uses such as "Moby Dick" are cut out. */
export function withoutInnocentPhrases(words: readonly string[]): string[] {
  return words.join(" ").replace(safetyLists().innocentPhrases, "something").split(" ");
}
