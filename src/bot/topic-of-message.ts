import { dot, meanDirection, type WordTable } from "../engine/model/word-table.js";
import { topicConfig } from "../engine/topic-config.js";
import { baseForms, standardSpelling } from "../engine/topic-spelling.js";
import { FUNCTION_WORDS, keyOf, LONGEST_MESSAGE, typedWords, withoutAddresses } from "../engine/topic-text.js";
import { UserError } from "../errors.js";

interface Candidate {
  readonly typed: string;
  readonly key: string;
  readonly at: number;
  readonly vector: Float32Array;
  weight: number;
}

const SMALL_TALK: ReadonlySet<string> = new Set(
  `lol lmao omg btw tbh imo idk haha hey hello hi yeah yes yep nope okay ok please thanks thank sorry guys folks everyone anyone someone
  everybody anybody somebody something anything everything nothing thing things stuff lot lots bit kind sort way really actually honestly
  literally basically totally finally maybe probably gonna wanna gotta got get gets getting went go goes going gone come came think thought
  know knew said say says want wants wanted need needs like likes look looks looking make makes made take took seen see saw tell told
  today yesterday tonight tomorrow now then again still also even ever never always much many more most other another same one two three
  good great nice cool whole last next minutes hours anyway reminder check forget keep keeps spent trying tried feel feels believe`.split(
    /\s+/,
  ),
);
const NEW_WORD_ROW = 10_000;
/** Beyond this row, being rarer makes a word no more telling. */
const RARE_ROW = 8000;
const CANDIDATES_CHECKED = 8;
/** A second word must score this share of the best. */
const RUNNER_UP = 0.85;

function candidatesOf(words: readonly string[], table: WordTable): Candidate[] {
  const candidates = new Map<string, Candidate>();
  words.forEach((possessive, at) => {
    const typed = possessive.replace(/'s$/i, "");
    const key = keyOf(typed);
    const related = topicConfig().newWords.get(key)?.related;
    const vector = related ? meanDirection([...related].flatMap((it) => table.vector(it) ?? [])) : table.vector(key);
    if (!vector || FUNCTION_WORDS.has(key) || SMALL_TALK.has(key)) return;
    const earlier = [key, `${key}s`, ...baseForms(key)].map((form) => candidates.get(form)).find(Boolean);
    if (earlier) {
      earlier.weight += 1;
      return;
    }
    const tags = related ? ["NN"] : table.tags(key);
    const kind = tags[0].startsWith("NN")
      ? 1
      : tags[0] === "RB"
        ? 0.3
        : tags.some((tag) => tag.startsWith("NN"))
          ? 0.75
          : 0.6;
    const row = related ? NEW_WORD_ROW : (table.rowOf(key) ?? 0);
    candidates.set(key, { typed, key, at, vector, weight: kind * Math.log10(10 + Math.min(row, RARE_ROW)) });
  });
  return [...candidates.values()];
}

/** One or two words that say what a chat message is about: nouns that are uncommon, repeated and like the rest. */
export function topicOfMessage(text: string, table: WordTable): string {
  const prose = withoutAddresses(text.slice(0, LONGEST_MESSAGE)).replace(/```[^`]*```|\|\|[^|]*\|\|/g, " ");
  const candidates = candidatesOf(typedWords(prose.replace(/\d\w*/g, " ")), table);
  const gist = meanDirection(candidates.map(({ vector }) => vector));
  const [best, second] = candidates
    .map((it) => ({ ...it, score: it.weight * (1 + dot(it.vector, gist)) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, CANDIDATES_CHECKED)
    // Chat is full of abbreviations that happen to have a vector.
    .filter(
      ({ key, typed }) => topicConfig().newWords.has(key) || standardSpelling(key) || /^\p{Lu}\p{Ll}/u.test(typed),
    );
  if (!best) throw new UserError("I found nothing to write about in that message. Try one with more words in it.");
  const isPhrase = second && Math.abs(best.at - second.at) === 1;
  if (!second || (!isPhrase && second.score < RUNNER_UP * best.score)) return best.typed;
  const pair = [best, second].sort((a, b) => a.at - b.at);
  return pair.map(({ typed }) => typed).join(isPhrase ? " " : " and ");
}
