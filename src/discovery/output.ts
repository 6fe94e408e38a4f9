import { rhymeLetter, schemeLetters } from "../prosody/scheme.js";
import { printable } from "../prosody/verse-text.js";
import type { Finding } from "./model.js";
import type { RhymePair } from "./rhyme-pairs.js";
import type { TextualStanza } from "./stanzas.js";
import type { FileSummary } from "./summary.js";

function rounded(value: number): number {
  return Math.round(value * 1000) / 1000;
}

export function stanzaJson(
  { words, file, poem, lines }: TextualStanza,
  { scheme, poemScheme, confidence }: Finding,
): string {
  return JSON.stringify({
    words,
    scheme,
    poemScheme,
    confidence: rounded(confidence),
    file,
    poem,
    line: lines[0].number,
  });
}

/** A stanza with its letters beside it: those across the poem, if the model gives them. */
export function stanzaText({ file, lines }: TextualStanza, { scheme, poemScheme }: Finding): string {
  const beside = lines.map(({ text }, i) => `  ${rhymeLetter((poemScheme ?? scheme)[i]).padEnd(3)} ${text}`);
  return [`${file}:${lines[0].number}  ${schemeLetters(scheme)}`, ...beside, ""].map(printable).join("\n");
}

export function summaryText({ file, stanzas, schemes }: FileSummary): string {
  const rows = schemes.map(
    (it) => `${String(it.stanzas).padStart(7)} ${((100 * it.stanzas) / stanzas).toFixed(1).padStart(5)}%  ${it.scheme}`,
  );
  return [`${printable(file)}: ${stanzas} stanza${stanzas === 1 ? "" : "s"}`, ...rows].join("\n");
}

export function pairsJson(pairs: readonly RhymePair[]): string[] {
  return pairs.map((pair) => JSON.stringify({ ...pair, strength: rounded(pair.strength) }));
}

/** End words hold no commas or double quotes and start with a letter or digit, so nothing needs escaping. */
export function pairsCsv(pairs: readonly RhymePair[]): string[] {
  return [
    "first,second,count,strength",
    ...pairs.map(({ words, count, strength }) => [...words, count, rounded(strength)].join(",")),
  ];
}
