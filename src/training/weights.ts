import { contextSize } from "../engine/model/context.js";
import type { Manifest } from "../engine/model/files.js";
import type { WordTable } from "../engine/model/word-table.js";
import type { Random } from "../random.js";

export interface Weight {
  readonly shape: [rows: number, columns: number];
  readonly values: Float32Array;
}
export type Weights = Record<string, Weight>;
export type Architecture = Pick<Manifest, "shape" | "vocabulary" | "authors">;

/** Embeddings are small, to suit the output that they are tied to; the input scales them up. */
export const INPUT_SCALE = 16;
export const NORM_EPSILON = 1e-5;
/** Each cell has a write gate (whose complement forgets), a read gate and a candidate value. */
export const GATES = 3;
const GLOVE_SCALE = 0.6;

export function startingWeights(architecture: Architecture, table: WordTable, random: Random): Weights {
  const { vocabulary, authors } = architecture;
  const { width, cells, layers } = architecture.shape;
  const noise = (rows: number, columns: number, deviation: number): Weight => ({
    shape: [rows, columns],
    values: Float32Array.from({ length: rows * columns }, () => random.normal() * deviation),
  });
  const total = vocabulary.reduce((sum, [, count]) => sum + count + 1, 0);
  const weights: Weights = {
    embedding: noise(vocabulary.length, width, 0.025),
    wordBias: {
      shape: [vocabulary.length, 1],
      values: Float32Array.from(vocabulary, ([, count]) => Math.log((count + 1) / total)),
    },
    inputContext: noise(contextSize(authors.length), width, 0.04),
    outputContext: noise(contextSize(authors.length), width, 0.04),
    output: noise(width, width, 0.5 / Math.sqrt(width)),
  };
  vocabulary.forEach(([text], row) => {
    const glove = table.vector(text.toLowerCase())?.map((part) => part * GLOVE_SCALE);
    if (glove) weights.embedding.values.set(glove.subarray(0, width), row * width);
  });
  for (let layer = 0; layer < layers; layer++) {
    weights[`input${layer}`] = noise(width, GATES * cells, 0.8 / Math.sqrt(width));
    weights[`recurrent${layer}`] = noise(width, GATES * cells, 0.6 / Math.sqrt(width));
    weights[`projection${layer}`] = noise(cells, width, 1.5 / Math.sqrt(cells));
    weights[`gateBias${layer}`] = noise(1, GATES * cells, 0);
    // Cells start with memories of different lengths.
    for (let cell = 0; cell < cells; cell++) weights[`gateBias${layer}`].values[cell] = 1 - 4 * random.next() ** 2;
  }
  return weights;
}
