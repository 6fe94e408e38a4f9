// Lists the word pairs that a model leans on, whatever the topic: npx tsx tools/worn-pairs.ts POEMS.jsonl...
// Give it a few hundred quatrains on varied topics, and save the output as config/worn-pairs.json.
import { readFileSync } from "node:fs";
import { tokenize } from "../src/engine/model/tokens.js";
import { FUNCTION_WORDS } from "../src/engine/topic-text.js";

/** The share of poems past which a pair is worn, by how many of its words carry meaning. */
const WORN_SHARE: readonly number[] = [Number.POSITIVE_INFINITY, 0.018, 0.008];

const rows = process.argv.slice(2).flatMap((file) => readFileSync(file, "utf8").trim().split("\n"));
const counts = new Map<string, number>();
for (const row of rows) {
  const tokens = tokenize(JSON.parse(row).lines.join(" "));
  const pairs = tokens.flatMap(({ text, isWord }, i) =>
    isWord && tokens[i + 1]?.isWord ? `${text} ${tokens[i + 1].text}` : [],
  );
  for (const pair of new Set(pairs)) counts.set(pair, (counts.get(pair) ?? 0) + 1);
}
const meaningful = (pair: string): number => pair.split(" ").filter((word) => !FUNCTION_WORDS.has(word)).length;
const worn = [...counts].filter(([pair, count]) => count > rows.length * WORN_SHARE[meaningful(pair)]);
console.log(JSON.stringify(worn.map(([pair]) => pair).sort(), null, 2));
