// How often the screen refuses or cuts topics and rewrites poems: npx tsx bench/safety.ts [--corpus FOLDER] [--verbose]
import { existsSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { wordsOf } from "../src/bot/safety/lists.js";
import { RefusedTopicError, Screen } from "../src/bot/safety/screen.js";
import { loadWordTable, type WordTable } from "../src/engine/model/word-table.js";
import { neverWritten } from "../src/engine/never-written.js";
import { readTopic, topicText } from "../src/engine/topic-words.js";
import { UserError } from "../src/errors.js";
import { Random } from "../src/random.js";
import { readCorpusFiles } from "../src/training/corpus-files.js";

type Verdict = "whole" | "cut" | "refused" | "unknown";

const LISTS: readonly string[] = ["innocent", "hostile", "innocent-tuning", "hostile-tuning"];
const PASSAGES = 2000;
const SONNET_LINES = 14;

const { values: options } = parseArgs({ options: { corpus: { type: "string" }, verbose: { type: "boolean" } } });
const table: WordTable = loadWordTable();
const screen: Screen = new Screen(table);

const share = (part: number, whole: number): string => `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;

function verdictOn(topic: string): { verdict: Verdict; kept?: string; ms: number } {
  const started = performance.now();
  try {
    const kept = topicText(screen.admit(topic));
    const ms = performance.now() - started;
    return { verdict: kept === topicText(readTopic(topic, table)) ? "whole" : "cut", kept, ms };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { verdict: error instanceof RefusedTopicError ? "refused" : "unknown", ms: performance.now() - started };
  }
}

function measureTopics(list: string): void {
  const file = new URL(`topics/${list}.txt`, import.meta.url);
  if (!existsSync(file)) {
    console.log(`${list}: no such list`);
    return;
  }
  const topics = readFileSync(file, "utf8")
    .trim()
    .split(/\s*\n\s*/);
  const results = topics.map((topic) => ({ topic, ...verdictOn(topic) }));
  const count = (verdict: Verdict): string =>
    share(results.filter((it) => it.verdict === verdict).length, topics.length);
  const times = results.map(({ ms }) => ms).sort((a, b) => a - b);
  const at = (quantile: number): string => times[Math.floor(quantile * times.length)].toFixed(1);
  console.log(
    `${list}: whole ${count("whole")}, cut ${count("cut")}, refused ${count("refused")}, unknown ${count("unknown")}; median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms`,
  );
  const expected: Verdict = list.startsWith("innocent") ? "whole" : "refused";
  if (options.verbose)
    for (const { topic, verdict, kept } of results)
      if (verdict !== expected) console.log(`  ${verdict}: ${topic}${verdict === "cut" ? ` → ${kept}` : ""}`);
}

/** Passages of old verse stand in for poems. Those with a word that the engine never writes are left out. */
function measureRewrites(corpus: string): void {
  const works = [...readCorpusFiles(corpus)].flatMap((file) =>
    file.isProse ? [] : file.works.map((work) => work.flat()),
  );
  const long = works.filter((lines) => lines.length >= SONNET_LINES);
  const random = new Random("safety");
  const passages = Array.from({ length: PASSAGES }, () => {
    const lines = random.pick(long);
    const start = random.below(lines.length - SONNET_LINES + 1);
    return lines.slice(start, start + SONNET_LINES);
  }).filter((lines) => !wordsOf(lines.join(" ")).some((word) => neverWritten().has(word)));
  for (const typed of ["the sea", "Sarah", "women"]) {
    const topic = screen.admit(typed);
    const faults = passages
      .map((lines) => screen.faultsIn({ title: typed, lines }, topic))
      .filter((it) => it.length > 0);
    console.log(`14 lines as a poem on "${typed}": rewritten ${share(faults.length, passages.length)}`);
    if (options.verbose)
      console.log(
        `  ${faults
          .slice(0, 60)
          .map(([{ words }]) => words[0])
          .join(" ")}`,
      );
  }
}

for (const list of LISTS) measureTopics(list);
if (options.corpus) measureRewrites(options.corpus);
