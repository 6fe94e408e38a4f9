// How much poems on one topic repeat each other, and how much they take from a corpus:
// npx tsx bench/variety.ts POEMS.jsonl [CORPUS...]
import { readCorpusFiles } from "../src/training/corpus-files.js";
import { readPoems, wordsIn } from "./poem-files.js";

const [file, ...corpora] = process.argv.slice(2);
const poems = readPoems([file]);

/** Runs go on across line ends. */
function runsOf(lines: readonly string[], length: number): string[] {
  const words = wordsIn(lines.join(" "));
  return words.slice(length - 1).map((_, start) => words.slice(start, start + length).join(" "));
}
const bare = (line: string): string => wordsIn(line).join(" ");
const repeatsIn = (items: readonly string[]): number => items.length - new Set(items).size;
const percent = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}%`;

function report(name: string, group: typeof poems): void {
  const lines = group.flatMap((poem) => poem.lines.map(bare));
  const runs = group.flatMap((poem) => runsOf(poem.lines, 4));
  console.log(`| ${name} | ${group.length} | ${repeatsIn(lines)} | ${percent(repeatsIn(runs), runs.length)} |`);
}

console.log("| Topic | Poems | Lines said before | Four-word runs said before |\n|---|---|---|---|");
for (const topic of new Set(poems.map((poem) => poem.topic))) {
  const group = poems.filter((poem) => poem.topic === topic);
  if (group.length > 1) report(topic, group);
}
report("All together", poems);

// This compares the text itself, so it also checks the model's Bloom filter.
for (const corpus of corpora) {
  const ours = [
    { name: "lines", of: (lines: readonly string[]): string[] => lines.map(bare) },
    { name: "six-word runs", of: (lines: readonly string[]): string[] => runsOf(lines, 6) },
  ].map((kind) => {
    const all = poems.flatMap((poem) => kind.of(poem.lines));
    return { ...kind, all, unmet: new Set(all) };
  });
  for (const { works } of readCorpusFiles(corpus))
    for (const work of works) for (const { of, unmet } of ours) for (const item of of(work.flat())) unmet.delete(item);
  for (const { name, all, unmet } of ours)
    console.log(`${all.filter((item) => !unmet.has(item)).length} of ${all.length} ${name} are in ${corpus}`);
}
