import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import {
  GRAPH_FILE,
  MANIFEST_FILE,
  type Manifest,
  MODEL_FORMAT,
  readManifest,
  readModelFile,
  replaceFile,
  unusable,
  VECTORS_FILE,
  WORDS_FILE,
} from "../engine/model/files.js";
import type { Checkpoint } from "./checkpoint.js";
import { exportStepGraph, importStepGraph } from "./step-graph.js";
import type { Weights } from "./weights.js";

/** The files that a model holds beside its network, by name. */
export type Tables = Readonly<Record<string, Uint8Array>>;

export function readWordTableFiles(folder: string): Tables {
  const manifest = readManifest(folder);
  return Object.fromEntries([WORDS_FILE, VECTORS_FILE].map((name) => [name, readModelFile(folder, name, manifest)]));
}

/** Writes a folder that the writer can load. */
export function exportModel(folder: string, checkpoint: Checkpoint, tables: Tables, perplexity?: number): void {
  const { shape, authors, vocabulary } = checkpoint.architecture;
  const files = Object.entries({
    [GRAPH_FILE]: exportStepGraph(shape, checkpoint.weights),
    ...tables,
  });
  const manifest: Manifest = {
    format: MODEL_FORMAT,
    shape,
    trainedTokens: checkpoint.earlierTokens + checkpoint.tokens,
    perplexity,
    checksums: Object.fromEntries(files.map(([name, bytes]) => [name, crc32(bytes)])),
    authors,
    vocabulary,
  };
  mkdirSync(folder, { recursive: true });
  for (const [name, bytes] of files) replaceFile(join(folder, name), bytes);
  replaceFile(join(folder, MANIFEST_FILE), JSON.stringify(manifest));
}

/** The start of a new run that goes on from an exported model. */
export function importModel(folder: string): Checkpoint {
  const manifest = readManifest(folder);
  const { shape, authors, vocabulary, trainedTokens } = manifest;
  const graph = readModelFile(folder, GRAPH_FILE, manifest);
  let weights: Weights;
  try {
    weights = importStepGraph(graph);
  } catch {
    throw unusable(join(folder, GRAPH_FILE), "is not a graph that the trainer exported");
  }
  return {
    architecture: { shape, authors, vocabulary },
    weights,
    moments: {},
    step: 0,
    tokens: 0,
    earlierTokens: trainedTokens,
  };
}
