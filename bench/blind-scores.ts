// Scores a rated sheet: npx tsx bench/blind-scores.ts KEY.json RATINGS.txt...
import { printRow, readRatedSheet, totalsOf } from "./rated-sheet.js";
import { differenceWithError, mean, standardError } from "./statistics.js";

const ANCHOR = "prototype";

const [keyFile, ...ratingFiles] = process.argv.slice(2);
const { scales, poems } = readRatedSheet(keyFile, ratingFiles);
const anchor = totalsOf(poems.filter(({ system }) => system === ANCHOR));
const rows = [...new Set(poems.map(({ system }) => system))].map((system) => {
  const own = poems.filter((poem) => poem.system === system);
  return { system, own, totals: totalsOf(own) };
});

const headings = ["Source", "n", ...scales, "Mean ± s.e.", `Against the ${ANCHOR}`];
printRow(headings);
printRow(headings.map(() => "---"));
for (const { system, own, totals } of rows.sort((a, b) => mean(b.totals) - mean(a.totals))) {
  const means = scales.map((_, scale) => mean(own.map(({ ratings }) => ratings[scale])).toFixed(2));
  const overall = `${mean(totals).toFixed(2)} ± ${standardError(totals).toFixed(2)}`;
  const isCompared = anchor.length > 0 && system !== ANCHOR;
  printRow([system, own.length, ...means, overall, isCompared ? differenceWithError(totals, anchor) : ""]);
}
