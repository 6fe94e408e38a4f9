// Reads the Chicago Rhyming Poetry Corpus and scores findings as its authors do.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Finding } from "../src/discovery/model.js";
import type { Stanza } from "../src/discovery/stanzas.js";
import type { Scheme } from "../src/prosody/scheme.js";

export type Language = "english" | "french";

export interface GoldStanza extends Stanza {
  readonly gold: Scheme;
  readonly poemGold: Scheme;
}

/** The settings of the best model were chosen on these poets alone. */
export const TUNING_POETS: ReadonlySet<string> = new Set(
  "brooke chesterton constable daniel dryden griffin kipling lovelace more prior shelley spenser turner wyatt bellay guillet marot rabelais".split(
    " ",
  ),
);

export function readGold(folder: string, language: Language): GoldStanza[] {
  const goldFolder = join(folder, `${language}_gold`);
  return readdirSync(goldFolder).flatMap((name) => {
    const rows = readFileSync(join(goldFolder, name), "utf8")
      .split("\n")
      .map((row) => row.split(/[ \t\r]+/).filter(Boolean));
    const stanzas: GoldStanza[] = [];
    for (let at = 0; at + 2 < rows.length; at += 4) {
      const [poem, ...words] = rows[at];
      const [gold, poemGold] = [rows[at + 1].map(Number), rows[at + 2].map(Number)];
      stanzas.push({ words, file: name.replace(".pgold", ""), poem: Number(poem.slice(4)) + 1, gold, poemGold });
    }
    return stanzas;
  });
}

/** Each period's name with its poets. */
export function readPeriods(folder: string, language: Language): [string, string[]][] {
  const rawFolder = join(folder, `${language}_raw`);
  return readdirSync(rawFolder)
    .filter((name) => name.endsWith(".authors"))
    .map((name) => [
      `${name.slice(0, 2)}50-${name.slice(2, 4)}50`,
      readFileSync(join(rawFolder, name), "utf8").trim().split(/\s+/),
    ]);
}

export interface Score {
  /** Percent of stanzas exactly right. */
  readonly accuracy: number;
  readonly f: number;
}

export function score(stanzas: readonly GoldStanza[], findings: readonly Finding[]): Score {
  let [exact, counted, precision, recall] = [0, 0, 0, 0];
  const laterRhymes = (scheme: Scheme, line: number): number[] =>
    [...scheme.keys()].filter((other) => other > line && scheme[other] === scheme[line]);
  for (const [index, { gold, words }] of stanzas.entries()) {
    const { scheme } = findings[index];
    if (scheme.join() === gold.join()) exact++;
    for (const line of words.keys()) {
      const [wanted, found] = [laterRhymes(gold, line), laterRhymes(scheme, line)];
      if (wanted.length === 0) continue;
      const right = found.filter((other) => wanted.includes(other)).length;
      counted++;
      precision += right / Math.max(1, found.length);
      recall += right / wanted.length;
    }
  }
  return { accuracy: (100 * exact) / stanzas.length, f: (2 * precision * recall) / (precision + recall) / counted };
}

export function cell({ accuracy, f }: Score): string {
  return `${accuracy.toFixed(1)} / ${f.toFixed(3)}`;
}
