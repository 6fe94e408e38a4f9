import { gunzipSync, gzipSync } from "node:zlib";
import { z } from "zod";
import { UserError } from "../../errors.js";
import type { Row } from "./store.js";

/** Raise this, and keep reading the older ones, whenever the file's layout changes. */
const FORMAT = 1;
const KIND = "sonneteer backup";
/** Before compression: about half a million stored poems. */
export const LARGEST_BACKUP_BYTES = 500_000_000;
const TOO_LARGE = `A backup holds at most ${LARGEST_BACKUP_BYTES / 1e6} MB. Copy a larger store with its database's own tools.`;

export interface Backup {
  /** The format of the records, which is the store's. */
  readonly storeFormat: number;
  readonly createdAt: number;
  readonly rows: readonly Row[];
  /** The files of the voices folder, by name. */
  readonly voices: ReadonlyMap<string, Buffer>;
}

/** A name that cannot lead out of the voices folder. */
export const VOICE_FILE: RegExp = /^[^/\\\0]+\.json$/i;

const versionSchema = z.object({ kind: z.literal(KIND), format: z.int().positive() });
const headerSchema = z.object({
  storeFormat: z.int().positive(),
  createdAt: z.iso.datetime().transform(Date.parse),
  rows: z.int(),
  voices: z.int(),
});
const lineSchema = z.union([
  z.object({
    name: z.string().regex(/^[^:]+:/),
    value: z.unknown().refine((value) => value !== undefined),
    expires: z.number().positive().optional(),
  }),
  z.object({ voice: z.string().regex(VOICE_FILE), base64: z.string() }),
]);

/** Gzip around one JSON object a line: the header, the records, the voices. Gzip's checksum shows any damage. */
export function encodeBackup({ storeFormat, createdAt, rows, voices }: Backup): Buffer {
  const header = { kind: KIND, format: FORMAT, storeFormat, createdAt: new Date(createdAt) };
  const lines = [
    { ...header, rows: rows.length, voices: voices.size },
    ...rows,
    ...[...voices].map(([voice, bytes]) => ({ voice, base64: bytes.toString("base64") })),
  ].map((line) => Buffer.from(`${JSON.stringify(line)}\n`));
  if (lines.reduce((sum, line) => sum + line.length, 0) > LARGEST_BACKUP_BYTES) throw new UserError(TOO_LARGE);
  return gzipSync(Buffer.concat(lines));
}

/** One at a time, so that the text is never in memory twice. */
function* jsonLines(bytes: Buffer): Generator<unknown> {
  for (let start = 0, end = bytes.indexOf("\n"); end >= 0; start = end + 1, end = bytes.indexOf("\n", start))
    yield JSON.parse(bytes.toString("utf8", start, end));
}

function parseLines(lines: Generator<unknown>): Backup {
  const first = lines.next().value;
  if (versionSchema.parse(first).format > FORMAT)
    throw new UserError("A newer Sonneteer wrote this backup. Upgrade Sonneteer to restore it.");
  const header = headerSchema.parse(first);
  const rows = new Map<string, Row>();
  const voices = new Map<string, Buffer>();
  for (const json of lines) {
    const line = lineSchema.parse(json);
    if ("voice" in line) voices.set(line.voice, Buffer.from(line.base64, "base64"));
    else rows.set(line.name, line);
  }
  if (rows.size !== header.rows || voices.size !== header.voices) throw new Error("Lines are missing.");
  return { ...header, rows: [...rows.values()], voices };
}

/** Reads and checks the whole file, so that nothing is restored from one that is damaged further on. */
export function decodeBackup(bytes: Uint8Array): Backup {
  try {
    return parseLines(jsonLines(gunzipSync(bytes, { maxOutputLength: LARGEST_BACKUP_BYTES })));
  } catch (error) {
    if (error instanceof UserError) throw error;
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") throw new UserError(TOO_LARGE);
    throw new UserError("That file is damaged, or was not made by `sonneteer backup`. Nothing was changed.");
  }
}
