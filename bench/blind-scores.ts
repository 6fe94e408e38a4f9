// Scores a rated sheet: npx tsx bench/blind-scores.ts KEY.json RATINGS.txt...
import { readFileSync } from "node:fs";
import { readLines } from "./poem-files.js";
import { mean, standardError } from "./statistics.js";

const ANCHOR = "prototype";

const [keyFile, ...ratingFiles] = process.argv.slice(2);
const systems: string[] = JSON.parse(readFileSync(keyFile, "utf8"));
const raters = ratingFiles.map((file) => {
  const rows = readLines(file).map((row) => row.trim().split(/\s+/).map(Number));
  const ratings = new Map(rows.map(([number, ...scales]) => [number - 1, scales]));
  return systems.map((_, poem) => {
    const scales = ratings.get(poem);
    if (scales?.length !== 3 || !scales.every((it) => it >= 1 && it <= 5))
      throw new Error(`${file} does not rate poem ${poem + 1}`);
    return scales;
  });
});

const poemsOf = (system: string): number[][] =>
  systems.flatMap((it, poem) =>
    it === system ? [[0, 1, 2].map((scale) => mean(raters.map((rater) => rater[poem][scale])))] : [],
  );
const anchor = poemsOf(ANCHOR).map(mean);
const rows = [...new Set(systems)].map((system) => ({
  system,
  poems: poemsOf(system),
  totals: poemsOf(system).map(mean),
}));

console.log(
  `| Source | n | Grammar | Sense | Appeal | Mean ± s.e. | Against the ${ANCHOR} |\n|---|---|---|---|---|---|---|`,
);
for (const { system, poems, totals } of rows.sort((a, b) => mean(b.totals) - mean(a.totals))) {
  const scales = [0, 1, 2].map((scale) => mean(poems.map((poem) => poem[scale])).toFixed(2));
  const error = Math.hypot(standardError(totals), standardError(anchor));
  const difference = system === ANCHOR ? "" : `${(mean(totals) - mean(anchor)).toFixed(2)} ± ${error.toFixed(2)}`;
  console.log(
    `| ${[system, poems.length, ...scales, `${mean(totals).toFixed(2)} ± ${standardError(totals).toFixed(2)}`, difference].join(" | ")} |`,
  );
}
