import { schemeLetters } from "../prosody/scheme.js";
import type { Finding } from "./model.js";
import type { Stanza } from "./stanzas.js";

export interface FileSummary {
  readonly file: string;
  readonly stanzas: number;
  /** Commonest first. */
  readonly schemes: readonly { readonly scheme: string; readonly stanzas: number }[];
}

export function summarize(stanzas: readonly Stanza[], findings: readonly Finding[]): FileSummary[] {
  const byFile = new Map<string, Map<string, number>>();
  for (const [index, { file }] of stanzas.entries()) {
    const counts = byFile.get(file) ?? new Map<string, number>();
    const letters = schemeLetters(findings[index].scheme);
    byFile.set(file, counts.set(letters, (counts.get(letters) ?? 0) + 1));
  }
  return Array.from(byFile, ([file, counts]) => {
    const schemes = Array.from(counts, ([scheme, count]) => ({ scheme, stanzas: count })).sort(
      (a, b) => b.stanzas - a.stanzas,
    );
    return { file, stanzas: schemes.reduce((sum, it) => sum + it.stanzas, 0), schemes };
  });
}
