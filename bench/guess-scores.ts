// Scores a sheet of guesses: npx tsx bench/guess-scores.ts KEY.json GUESSES.txt
import { readFileSync } from "node:fs";
import { readLines } from "./poem-files.js";

const [keyFile, guessFile] = process.argv.slice(2);
const key: { choice: number; answer: string }[] = JSON.parse(readFileSync(keyFile, "utf8"));
const guesses = new Map(readLines(guessFile).map((row) => row.trim().split(/\s+/).map(Number) as [number, number]));
const missed = key.filter(({ choice }, i) => guesses.get(i + 1) !== choice).map(({ answer }) => answer);
const right = key.length - missed.length;
console.log(
  `${right} of ${key.length} right (${((100 * right) / key.length).toFixed(0)}%). Missed: ${missed.sort().join(", ")}`,
);
