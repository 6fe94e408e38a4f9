import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, UserError } from "../../errors.js";
import { type Backup, decodeBackup, encodeBackup, LARGEST_BACKUP_BYTES, VOICE_FILE } from "./backup-file.js";
import { dataFile } from "./open.js";

const VOICES = "voices";

/** For its owner alone, and whole or not at all. */
function writePrivately(path: string, bytes: Buffer): void {
  const part = `${path}.${randomUUID()}.part`;
  try {
    writeFileSync(part, bytes, { mode: 0o600, flag: "wx", flush: true });
    renameSync(part, path);
  } catch (error) {
    if (existsSync(part)) rmSync(part);
    throw new UserError(`Cannot write ${path} (${messageOf(error).split(",")[0]}).`);
  }
}

export function writeBackup(path: string, backup: Backup): void {
  writePrivately(path, encodeBackup(backup));
}

export function readBackup(path: string): Backup {
  try {
    const file = statSync(path);
    if (!file.isFile() || file.size > LARGEST_BACKUP_BYTES) throw new UserError(`${path} is not a backup.`);
    return decodeBackup(readFileSync(path));
  } catch (error) {
    throw error instanceof UserError
      ? error
      : new UserError(`Cannot read ${path} (${messageOf(error).split(",")[0]}).`);
  }
}

export function readVoices(dataFolder: string): Map<string, Buffer> {
  const folder = join(dataFolder, VOICES);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => VOICE_FILE.test(name)) : [];
  return new Map(names.map((name) => [name, readFileSync(join(folder, name))]));
}

export function writeVoices(dataFolder: string, voices: Backup["voices"]): void {
  for (const [name, bytes] of voices) writePrivately(dataFile(join(dataFolder, VOICES), name), bytes);
}
