// Lists the phrases that a model leans on, whatever the topic: npx tsx tools/worn-phrases.ts POEMS.jsonl...
// Give it some thousands of lines on varied topics, and save the output as config/worn-phrases.json.
import { readPoems } from "../bench/poem-files.js";
import { tokenize } from "../src/engine/model/tokens.js";
import { FUNCTION_WORDS } from "../src/engine/topic-text.js";

/** A phrase is worn once this many topics have had it, and it fills this share of all lines. */
const LEAST_TOPICS = 3;
const WORN_SHARE = 1 / 2400;

const poems = readPoems(process.argv.slice(2));
const topicsByPhrase = new Map<string, Set<string>>();
for (const { topic, lines } of poems) {
  for (const tokens of lines.map((line) => tokenize(line))) {
    const runs = [2, 3].flatMap((length) => tokens.slice(length - 1).map((_, at) => tokens.slice(at, at + length)));
    for (const run of runs.filter((it) => it.every(({ isWord }) => isWord))) {
      const words = run.map(({ text }) => text);
      // No poem can do without "the rain" or "there is a".
      const smallWords = words.filter((word) => FUNCTION_WORDS.has(word)).length;
      if (smallWords >= (words.length === 2 ? 1 : 3)) continue;
      const phrase = words.join(" ");
      topicsByPhrase.set(phrase, (topicsByPhrase.get(phrase) ?? new Set<string>()).add(topic));
    }
  }
}
const least = Math.max(LEAST_TOPICS, poems.flatMap(({ lines }) => lines).length * WORN_SHARE);
const worn = [...topicsByPhrase].flatMap(([phrase, topics]) => (topics.size >= least ? phrase : []));
console.log(JSON.stringify(worn.sort(), null, 2));
