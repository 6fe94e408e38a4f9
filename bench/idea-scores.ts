// What each idea adds to the ratings of poems from idea-poems.ts: npx tsx bench/idea-scores.ts KEY.json RATINGS.txt...
import { printRow, type RatedPoem, readRatedSheet, totalsOf } from "./rated-sheet.js";
import { differenceWithError } from "./statistics.js";

const [keyFile, ...ratingFiles] = process.argv.slice(2);
const { scales, poems } = readRatedSheet(keyFile, ratingFiles);
const ideasOf = ({ system }: RatedPoem): string[] => system.split("+").filter(Boolean);

const headings = ["Idea", ...scales, "Mean"];
printRow(headings);
printRow(headings.map(() => "---"));
for (const idea of [...new Set(poems.flatMap(ideasOf))].sort()) {
  const [kept, removed] = [true, false].map((has) => poems.filter((poem) => ideasOf(poem).includes(idea) === has));
  const onScale = (group: RatedPoem[], scale: number): number[] => group.map(({ ratings }) => ratings[scale]);
  const gains = scales.map((_, scale) => differenceWithError(onScale(kept, scale), onScale(removed, scale)));
  printRow([idea, ...gains, differenceWithError(totalsOf(kept), totalsOf(removed))]);
}
