import { UserError } from "../errors.js";
import { tokenize } from "./model/tokens.js";
import type { WordTable } from "./model/word-table.js";

export const TOPIC_LIMIT = 100;

export interface TopicWord {
  /** Lower case. */
  readonly word: string;
  /** As the poem should write it: "TikTok", "Paris", "pizza". */
  readonly display: string;
  /** Its meaning as a unit vector. Words such as "the" and "my" have none. */
  readonly vector?: Float32Array;
  /** Space-separated ARPAbet, for a word that the dictionary lacks. */
  readonly phones?: string;
}

const FUNCTION_TAG = /^(?:DT|PDT|IN|TO|CC|PRP|W|MD|EX)/;

/** The words of a topic, in order. At least one has a vector. */
export function readTopic(text: string, table: WordTable): TopicWord[] {
  if (text.length > TOPIC_LIMIT) throw new UserError(`That topic is too long. Use at most ${TOPIC_LIMIT} characters.`);
  const words = tokenize(text).filter((token) => token.isWord);
  if (words.length === 0) throw new UserError('Give me a topic, such as "sea" or "first snow".');
  const topic = words.map(({ text: word }): TopicWord => {
    const stem = word.replace(/'s$/, "");
    return {
      word,
      display: word,
      vector: FUNCTION_TAG.test(table.tags(stem)[0] ?? "") ? undefined : table.vector(stem),
    };
  });
  if (topic.some(({ vector }) => vector)) return topic;
  throw new UserError('I do not know that topic. Check the spelling, or try a commoner word, such as "sea".');
}
