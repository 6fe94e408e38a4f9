import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { z } from "zod";
import { UserError } from "../../errors.js";
import { packagePath } from "../../package-files.js";

export const SHIPPED_MODEL: string = packagePath("models");
export const MODEL_FORMAT = 1;
export const MANIFEST_FILE = "model.json";
export const GRAPH_FILE = "step.onnx";
export const WORDS_FILE = "words.tsv";
export const VECTORS_FILE = "vectors.bin";
export const LINES_FILE = "lines.bin";
export const PAIRS_FILE = "pairs.bin";
export const CRITIC_FILE = "critic.bin";

const size = z.int().positive();
export const shapeSchema = z.object({ width: size, cells: size, layers: size });
/** `width` is the size of embeddings and of each layer's output; `cells` that of its memory. */
export type Shape = z.infer<typeof shapeSchema>;

const manifestSchema = z.object({
  format: z.literal(MODEL_FORMAT),
  shape: shapeSchema,
  trainedTokens: z.number(),
  perplexity: z.number().optional(),
  checksums: z.record(z.string(), z.number()),
  authors: z.array(z.string()),
  /** Per token: its text as written mid-sentence, its count, and how often it ends a line. */
  vocabulary: z.array(z.tuple([z.string().min(1), z.number(), z.number()])),
});
export type Manifest = z.infer<typeof manifestSchema>;
export type VocabularyEntry = Manifest["vocabulary"][number];

export function unusable(path: string, fault: string): UserError {
  return new UserError(
    `The model file ${path} ${fault}. Restore it ("git checkout models" or reinstall), or name another model folder.`,
  );
}

function readBytes(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw unusable(path, (error as NodeJS.ErrnoException).code === "ENOENT" ? "is missing" : "cannot be read");
  }
}

export function readManifest(folder: string): Manifest {
  const path = join(folder, MANIFEST_FILE);
  const text = readBytes(path).toString();
  try {
    return manifestSchema.parse(JSON.parse(text));
  } catch {
    throw unusable(path, "is damaged or comes from a newer release");
  }
}

/** Reads a file of the model and checks it against the manifest. */
export function readModelFile(folder: string, name: string, manifest: Manifest): Buffer {
  const path = join(folder, name);
  const bytes = readBytes(path);
  if (crc32(bytes) !== manifest.checksums[name]) throw unusable(path, "is damaged");
  return bytes;
}

/** A reader sees the old file or the new one, even if this process is killed. */
export function replaceFile(path: string, contents: string | Uint8Array): void {
  writeFileSync(`${path}.part`, contents, { flush: true });
  renameSync(`${path}.part`, path);
}
