import { z } from "zod";
import { readConfig } from "../package-files.js";
import { roleAfter } from "../prosody/heteronyms.js";
import { isVowel } from "../prosody/reading.js";
import type { Word } from "./lexicon.js";
import type { WordTable } from "./model/word-table.js";

const spaced = z.string().transform((list) => list.split(" ").filter((item) => item !== ""));
const rulesSchema = z.record(z.string(), spaced);
const grammarSchema = z.object({
  /** For each Penn tag, the tags that may not come next. "LINE", "COMMA" and "STOP" stand for ends. */
  forbidden: rulesSchema,
  /** More pairs, for the published algorithm alone. */
  forbiddenInPaper: rulesSchema,
  /** Words for each tag, in place of what the tagger made of them. */
  tags: rulesSchema,
  /** Words that old books print as two, such as "any thing". */
  splitWords: spaced,
  /** Groups that count as one word: irregular forms, and words that clash as "midnight" and "morning" do. */
  oneOf: z.array(spaced),
  archaic: spaced,
  /** Abbreviations, scraps of dialect and other tokens that are not words of a poem. */
  notWords: spaced,
});
export type GrammarRules = z.infer<typeof grammarSchema>;
export type Boundary = "LINE" | "COMMA" | "STOP";

export function readGrammarRules(): GrammarRules {
  return readConfig("grammar.json", grammarSchema);
}

/** A function from a lower-case word to its Penn tags, commonest first. */
export function createTagger(rules: GrammarRules, table: WordTable): (word: string) => string[] {
  const listed = new Map<string, string[]>();
  for (const [tag, words] of Object.entries(rules.tags)) {
    for (const word of words) listed.set(word, [...(listed.get(word) ?? []), tag]);
  }
  return (word) => {
    const known = listed.get(word) ?? table.tags(word);
    if (known.length > 0) return known;
    if (/(?:'s|s')$/.test(word)) return ["POS"];
    return [word.includes("'") ? "FW" : "NN"];
  };
}

/** Which words may stand side by side. A pair passes if any choice of their tags does. */
export class Grammar {
  private readonly forbidden = new Map<string, Set<string>>();
  private readonly splitWords = new Map<string, Set<string>>();
  private readonly tagsUsed: number;

  /** @param asInPaper One tag a word, and the published algorithm's stricter rules. */
  constructor(rules: GrammarRules, asInPaper: boolean) {
    for (const [tag, next] of Object.entries(rules.forbidden)) {
      this.forbidden.set(tag, new Set([...next, ...((asInPaper && rules.forbiddenInPaper[tag]) || [])]));
    }
    for (const word of rules.splitWords) {
      for (let cut = 1; cut < word.length; cut++) {
        this.splitWords.set(
          word.slice(0, cut),
          (this.splitWords.get(word.slice(0, cut)) ?? new Set<string>()).add(word.slice(cut)),
        );
      }
    }
    this.tagsUsed = asInPaper ? 1 : Number.POSITIVE_INFINITY;
  }

  allows(left: Word, right: Word): boolean {
    if (left.key === right.key || this.splitWords.get(left.key)?.has(right.key)) return false;
    if (left.key === "a" && isVowel(right.reading.phones[0])) return false;
    if (left.key === "an" && !isVowel(right.reading.phones[0])) return false;
    const { role } = right.reading;
    if (role && roleAfter(left.key, left.tags.slice(0, 1)) !== role) return false;
    for (let i = 0; i < right.tags.length && i < this.tagsUsed; i++)
      if (this.allowsBefore(left, right.tags[i])) return true;
    return false;
  }

  allowsBefore({ tags }: Word, next: Boundary | string): boolean {
    for (let i = 0; i < tags.length && i < this.tagsUsed; i++) if (!this.forbidden.get(tags[i])?.has(next)) return true;
    return false;
  }

  /** A heteronym needs the word before it to show which reading is meant. */
  allowsAfterMark(word: Word): boolean {
    return word.reading.role === undefined;
  }
}
