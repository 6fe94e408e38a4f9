import { readFileSync } from "node:fs";
import { readLines } from "./poem-files.js";
import { mean } from "./statistics.js";

export interface RatedPoem {
  readonly system: string;
  /** For each scale: the mean of the raters. */
  readonly ratings: readonly number[];
}

/** Joins the key of a sheet from blind-sheet.ts with each rater's answers. */
export function readRatedSheet(
  keyFile: string,
  ratingFiles: readonly string[],
): { scales: string[]; poems: RatedPoem[] } {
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
  const ratingsOf = (poem: number): number[] =>
    scales.map((_, scale) => mean(raters.map((rater) => rater[poem][scale])));
  return { scales, poems: systems.map((system, poem) => ({ system, ratings: ratingsOf(poem) })) };
}

export const totalsOf = (poems: readonly RatedPoem[]): number[] => poems.map(({ ratings }) => mean(ratings));

export const printRow = (cells: readonly unknown[]): void => console.log(`| ${cells.join(" | ")} |`);
