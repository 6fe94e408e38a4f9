// How well and how fast typos are mended: npx tsx bench/topic-words.ts
import { loadWordTable, type WordTable } from "../src/engine/model/word-table.js";
import { standardSpelling } from "../src/engine/topic-spelling.js";
import { readTopic } from "../src/engine/topic-words.js";
import { UserError } from "../src/errors.js";
import { Random } from "../src/random.js";

const WORDS = 400;
const table: WordTable = loadWordTable();
const random: Random = new Random("typos");

/** Swaps two letters, doubles one or drops one, past the first. */
function mistype(word: string): string {
  const at = 1 + random.below(word.length - 2);
  const [here, next] = [word[at], word[at + 1]];
  return word.slice(0, at) + random.pick([next + here, here + here + next, next]) + word.slice(at + 2);
}

function measure(label: string, pairs: readonly (readonly [typed: string, meant: string])[]): void {
  const counts = { right: 0, other: 0, unknown: 0 };
  const times = pairs.map(([typed, meant]) => {
    const started = performance.now();
    try {
      counts[readTopic(typed, table)[0].display === meant ? "right" : "other"]++;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      counts.unknown++;
    }
    return performance.now() - started;
  });
  times.sort((a, b) => a - b);
  const at = (quantile: number): string => times[Math.floor(quantile * times.length)].toFixed(1);
  console.log(
    `${label}: ${JSON.stringify(counts)} of ${pairs.length}; median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms`,
  );
}

const common: string[] = table.words.slice(300, 10_000).filter((word) => word.length >= 5);
const words: string[] = Array.from({ length: WORDS }, () => random.pick(common)).filter(
  (word) => standardSpelling(word) === word,
);
measure(
  "known words",
  words.map((word) => [word, word]),
);
// A slip that makes another real word cannot be seen.
measure(
  "typos",
  words.map((word) => [mistype(word), word] as const).filter(([typed]) => !standardSpelling(typed)),
);
