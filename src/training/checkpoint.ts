import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import { replaceFile } from "../engine/model/files.js";
import { UserError } from "../errors.js";
import type { Architecture, Weights } from "./weights.js";

const CHECKPOINT_FORMAT = 2;

/** Everything needed to go on with a run. */
export interface Checkpoint {
  readonly architecture: Architecture;
  readonly weights: Weights;
  readonly moments: Weights;
  /** Updates and tokens in this run. */
  readonly step: number;
  readonly tokens: number;
  /** Tokens that the model had seen before this run. */
  readonly earlierTokens: number;
}

export function saveCheckpoint(path: string, checkpoint: Checkpoint): void {
  mkdirSync(dirname(path), { recursive: true });
  const body = serialize(checkpoint);
  replaceFile(path, serialize({ format: CHECKPOINT_FORMAT, checksum: crc32(body), body }));
}

export function loadCheckpoint(path: string): Checkpoint | undefined {
  if (!existsSync(path)) return undefined;
  try {
    const saved = deserialize(readFileSync(path));
    if (saved.format === CHECKPOINT_FORMAT && saved.checksum === crc32(saved.body)) return deserialize(saved.body);
    // Format 1 is the checkpoint itself, with no checksum.
    if (saved.format === 1 && saved.weights) return saved;
  } catch {
    // Reported below, like an unknown format.
  }
  throw new UserError(`The checkpoint ${path} is damaged or comes from a newer release. Move it away to start afresh.`);
}
