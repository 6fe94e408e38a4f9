import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { messageOf, UserError } from "../errors.js";
import { packagePath } from "../package-files.js";

export const LEARNED_RHYMES_PATH: string = packagePath("models", "rhymes.tsv.gz");
/** After this line comes one for each word, in order: the word, a tab, and "partner count" pairs. */
const HEADER: string = "sonneteer-rhymes\t1\n";

export type RhymeCounts = ReadonlyMap<string, ReadonlyMap<string, number>>;

/** The rhymes that `discover` found in the verse corpus. Words are lower case, in their modern spelling. */
export class LearnedRhymes {
  private readonly rows: readonly string[];
  private readonly parsed: Map<string, ReadonlyMap<string, number>> = new Map();

  constructor(file: Uint8Array) {
    const text = gunzipSync(file).toString();
    if (!text.startsWith(HEADER)) throw new Error("it is in a format that this release does not know");
    this.rows = text.slice(HEADER.length).split("\n");
  }

  /** How often poets rhymed the two words, in either order. */
  count(a: string, b: string): number {
    return this.partners(a).get(b) ?? 0;
  }

  /** The words that poets rhymed with this one, and how often, commonest first. */
  partners(word: string): ReadonlyMap<string, number> {
    const cached = this.parsed.get(word);
    if (cached) return cached;
    const fields = this.rowOf(word)?.split(" ") ?? [];
    const partners = new Map<string, number>();
    for (let i = 0; i < fields.length; i += 2) partners.set(fields[i], Number(fields[i + 1]));
    if (partners.size > 0) this.parsed.set(word, partners);
    return partners;
  }

  private rowOf(word: string): string | undefined {
    const start = `${word}\t`;
    let low = 0;
    for (let high = this.rows.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.rows[middle] < start) low = middle + 1;
      else high = middle;
    }
    return this.rows[low]?.startsWith(start) ? this.rows[low].slice(start.length) : undefined;
  }
}

/** The file that `LearnedRhymes` reads. `counts` holds each pair under both its words. */
export function encodeLearnedRhymes(counts: RhymeCounts): Uint8Array {
  const rows = [...counts].map(([word, partners]) => {
    const commonestFirst = [...partners].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
    return `${word}\t${commonestFirst.flat().join(" ")}`;
  });
  return gzipSync(HEADER + rows.sort().join("\n"), { level: 9 });
}

export function readLearnedRhymes(path: string): LearnedRhymes {
  try {
    return new LearnedRhymes(readFileSync(path));
  } catch (error) {
    throw new UserError(`Cannot read ${path} (${messageOf(error)}). Install the package again.`);
  }
}

let shipped: LearnedRhymes | undefined;

/** @example loadLearnedRhymes().count("love", "prove") > 0 // true */
export function loadLearnedRhymes(): LearnedRhymes {
  shipped ??= readLearnedRhymes(LEARNED_RHYMES_PATH);
  return shipped;
}
