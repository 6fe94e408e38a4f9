import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Poem } from "../src/engine/poem.js";

export function readLines(file: string): string[] {
  return readFileSync(file, "utf8").trim().split("\n");
}

/** The output of `sonneteer write --json`. A poem's source is its `system`, or else its file's name. */
export function readPoems(files: readonly string[]): (Poem & { system: string })[] {
  return files.flatMap((file) =>
    readLines(file).map((row) => ({ system: basename(file, ".jsonl"), ...JSON.parse(row) })),
  );
}

export function wordsIn(text: string): string[] {
  return (
    text
      .toLowerCase()
      .replaceAll("’", "'")
      .match(/[\p{L}']+/gu) ?? []
  );
}
