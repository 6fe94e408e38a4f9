import { hashText } from "../../random.js";
import { LINES_FILE, readManifest, readModelFile, SHIPPED_MODEL } from "./files.js";

/** About one new line in 300 is then taken for a known one, which costs only that line. */
const BITS_PER_LINE = 12;
const PROBES = 8;

/** The lines of a corpus as a Bloom filter, which never misses one. A line is given as its words in lower case. */
export class KnownLines {
  constructor(readonly bytes: Uint8Array) {}

  static withRoomFor(lines: number): KnownLines {
    return new KnownLines(new Uint8Array(Math.ceil((lines * BITS_PER_LINE) / 8) + PROBES));
  }

  add(words: readonly string[]): void {
    for (const bit of this.bitsOf(words)) this.bytes[bit >>> 3] |= 1 << (bit & 7);
  }

  has(words: readonly string[]): boolean {
    return this.bitsOf(words).every((bit) => this.bytes[bit >>> 3] & (1 << (bit & 7)));
  }

  private bitsOf(words: readonly string[]): number[] {
    // Editions differ over spaces, hyphens and apostrophes.
    const letters = words.join("").replaceAll("'", "");
    const [first, stride] = [hashText(letters), hashText(`${letters}.`)];
    return Array.from({ length: PROBES }, (_, i) => (first + i * stride) % (8 * this.bytes.length));
  }
}

/** The lines of a model's corpus, if it lists them, and of the shipped model's, which it may have started from. */
export function loadKnownLines(model: string): KnownLines[] {
  return [...new Set([model, SHIPPED_MODEL])].flatMap((folder) => {
    const manifest = readManifest(folder);
    return LINES_FILE in manifest.checksums ? new KnownLines(readModelFile(folder, LINES_FILE, manifest)) : [];
  });
}
