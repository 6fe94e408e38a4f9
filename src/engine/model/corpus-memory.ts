import { hashText } from "../../random.js";
import { BloomFilter } from "./bloom-filter.js";
import { LINES_FILE, type Manifest, PAIRS_FILE, readManifest, readModelFile, SHIPPED_MODEL } from "./files.js";

/** @param words In lower case. Editions differ over spaces, hyphens and apostrophes, so only letters count. */
export function lineKey(words: readonly string[]): number {
  return hashText(words.join("").replaceAll("'", ""));
}

export function pairKey(leftToken: number, rightToken: number): number {
  return (leftToken << 16) ^ rightToken;
}

/** What a model remembers of its corpus word for word. */
export class CorpusMemory {
  constructor(
    private readonly lines: readonly BloomFilter[],
    private readonly pairs?: BloomFilter,
  ) {}

  /** A model may lack either filter. It may have started from the shipped one, so those lines count too. */
  static load(model: string, manifest: Manifest): CorpusMemory {
    const filter = (folder: string, name: string): BloomFilter | undefined => {
      const listing = folder === model ? manifest : readManifest(folder);
      return name in listing.checksums ? new BloomFilter(readModelFile(folder, name, listing)) : undefined;
    };
    const lines = [...new Set([model, SHIPPED_MODEL])].flatMap((folder) => filter(folder, LINES_FILE) ?? []);
    return new CorpusMemory(lines, filter(model, PAIRS_FILE));
  }

  hasLine(words: readonly string[]): boolean {
    const key = lineKey(words);
    return this.lines.some((lines) => lines.has(key));
  }

  /** Whether anyone put these side by side. A word that borrows tokens may stand where any of them has. */
  hasPair(left: readonly number[], right: readonly number[]): boolean {
    const { pairs } = this;
    if (!pairs) return true;
    for (const first of left) for (const second of right) if (pairs.has(pairKey(first, second))) return true;
    return false;
  }
}
