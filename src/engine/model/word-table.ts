import { TOPIC_DIMENSIONS } from "./context.js";
import { type Manifest, readManifest, readModelFile, SHIPPED_MODEL, VECTORS_FILE, WORDS_FILE } from "./files.js";

/** Stored vectors are unit vectors times this, rounded to bytes. */
export const VECTOR_SCALE = 200;

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** The unit vector along the sum of `vectors`. */
export function meanDirection(vectors: readonly ArrayLike<number>[]): Float32Array {
  const sum = new Float32Array(TOPIC_DIMENSIONS);
  for (const vector of vectors) for (let i = 0; i < TOPIC_DIMENSIONS; i++) sum[i] += vector[i];
  const length = Math.sqrt(dot(sum, sum)) || 1;
  return sum.map((part) => part / length);
}

/** About 100,000 words, commonest first, each with its Penn tags and mean-centred GloVe vector. */
export class WordTable {
  readonly words: string[] = [];
  private readonly tagLists: string[] = [];
  private readonly rows = new Map<string, number>();
  /** [words, TOPIC_DIMENSIONS] */
  private readonly vectors: Int8Array;

  constructor(wordsFile: Uint8Array, vectorsFile: Uint8Array) {
    this.vectors = new Int8Array(vectorsFile.buffer, vectorsFile.byteOffset, vectorsFile.length);
    for (const line of new TextDecoder().decode(wordsFile).trimEnd().split("\n")) {
      const tab = line.indexOf("\t");
      const word = line.slice(0, tab);
      this.rows.set(word, this.words.push(word) - 1);
      this.tagLists.push(line.slice(tab + 1));
    }
  }

  /** The word's row, which is also its rank by frequency in modern text. */
  rowOf(word: string): number | undefined {
    return this.rows.get(word);
  }

  /** Commonest first; none for a word that the table lacks. */
  tags(word: string): string[] {
    const row = this.rows.get(word);
    return row === undefined ? [] : this.tagLists[row].split(" ");
  }

  vector(word: string): Float32Array | undefined {
    const row = this.rows.get(word);
    if (row === undefined) return undefined;
    return meanDirection([this.vectors.subarray(row * TOPIC_DIMENSIONS, (row + 1) * TOPIC_DIMENSIONS)]);
  }

  /** The cosine between a row's vector and a unit vector. */
  cosine(row: number, direction: Float32Array): number {
    const { vectors } = this;
    const start = row * TOPIC_DIMENSIONS;
    let sum = 0;
    for (let i = 0; i < TOPIC_DIMENSIONS; i++) sum += vectors[start + i] * direction[i];
    return sum / VECTOR_SCALE;
  }
}

export function loadWordTable(folder: string = SHIPPED_MODEL, manifest: Manifest = readManifest(folder)): WordTable {
  return new WordTable(readModelFile(folder, WORDS_FILE, manifest), readModelFile(folder, VECTORS_FILE, manifest));
}
