import { readFileSync } from "node:fs";
import type { PlacedWord } from "../src/engine/hypothesis.js";
import type { Lexicon, Word } from "../src/engine/lexicon.js";
import type { Topic } from "../src/engine/topic.js";
import { PENTAMETER_SYLLABLES } from "../src/prosody/meter.js";

/** A row of a ratings file, which corpus/README.md describes. */
export interface RatedQuatrain {
  readonly sitting: string;
  readonly topic: string;
  /** The mean of grammar, sense and appeal. */
  readonly rating: number;
  /** One for each line, or none. */
  readonly marks: readonly number[];
  readonly lines: readonly string[];
}

export function readRatings(path: string): RatedQuatrain[] {
  const digits = (text: string): number[] => [...text].map(Number);
  const [, ...rows] = readFileSync(path, "utf8").trimEnd().split(/\r?\n/);
  return rows.map((row) => {
    const [sitting, topic, scales, marks, ...lines] = row.split("\t");
    const rating = digits(scales).reduce((sum, it) => sum + it) / scales.length;
    return { sitting, topic, rating, marks: digits(marks), lines };
  });
}

/** The search's words for written lines, or nothing if the model lacks one of them. */
export function wordsOfLines(lines: readonly string[], topic: Topic, lexicon: Lexicon): PlacedWord[] | undefined {
  const named = topic.names.flatMap((name) => [...name.values()].flat());
  const readings = (text: string): Word[] => {
    const key = text.toLowerCase();
    const token = lexicon.tokenOf(key) ?? lexicon.tokenOf(text);
    return [...named.filter((word) => word.key === key), ...(token === undefined ? [] : lexicon.wordsByToken[token])];
  };
  const fit = ([first, ...others]: readonly string[], line: number, room: number): PlacedWord[] | undefined => {
    if (first === undefined) return room === 0 ? [] : undefined;
    const mark = first.match(/[,.?]$/)?.[0];
    for (const word of readings(mark ? first.slice(0, -1) : first)) {
      const rest = fit(others, line, room - word.reading.stress.length);
      if (rest) return [{ word, line, mark }, ...rest];
    }
    return undefined;
  };
  const fitted = lines.map((text, line) => fit(text.split(" "), line, PENTAMETER_SYLLABLES));
  return fitted.every((words) => words !== undefined) ? fitted.flat() : undefined;
}
