// Scores a rated sheet: npx tsx bench/blind-scores.ts KEY.json RATINGS.txt...
import { readFileSync } from "node:fs";
import { readLines } from "./poem-files.js";
import { mean, standardError } from "./statistics.js";

const ANCHOR = "prototype";

const [keyFile, ...ratingFiles] = process.argv.slice(2);
const { scales, systems }: { scales: string[]; systems: string[] } = JSON.parse(readFileSync(keyFile, "utf8"));
const raters = ratingFiles.map((file) => {
  const rows = readLines(file).map((row) => row.trim().split(/\s+/).map(Number));
  const byPoem = new Map(rows.map(([number, ...ratings]) => [number - 1, ratings]));
  return systems.map((_, poem) => {
    const ratings = byPoem.get(poem);
    if (ratings?.length !== scales.length || !ratings.every((it) => it >= 1 && it <= 5))
      throw new Error(`${file} does not rate poem ${poem + 1}`);
    return ratings;
  });
});

const poemsOf = (system: string): number[][] =>
  systems.flatMap((it, poem) =>
    it === system ? [scales.map((_, scale) => mean(raters.map((rater) => rater[poem][scale])))] : [],
  );
const anchor = poemsOf(ANCHOR).map(mean);
const rows = [...new Set(systems)].map((system) => ({
  system,
  poems: poemsOf(system),
  totals: poemsOf(system).map(mean),
}));

const print = (cells: readonly unknown[]): void => console.log(`| ${cells.join(" | ")} |`);
const withError = (value: number, error: number): string => `${value.toFixed(2)} ± ${error.toFixed(2)}`;
const headings = ["Source", "n", ...scales, "Mean ± s.e.", `Against the ${ANCHOR}`];
print(headings);
print(headings.map(() => "---"));
for (const { system, poems, totals } of rows.sort((a, b) => mean(b.totals) - mean(a.totals))) {
  const means = scales.map((_, scale) => mean(poems.map((poem) => poem[scale])).toFixed(2));
  const difference = withError(mean(totals) - mean(anchor), Math.hypot(standardError(totals), standardError(anchor)));
  const isCompared = anchor.length > 0 && system !== ANCHOR;
  print([system, poems.length, ...means, withError(mean(totals), standardError(totals)), isCompared ? difference : ""]);
}
