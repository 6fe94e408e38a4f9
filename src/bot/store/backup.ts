import { existsSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { messageOf, UserError } from "../../errors.js";
import type { Settings } from "../settings.js";
import { readBackup, readVoices, writeBackup, writeVoices } from "./backup-disk.js";
import type { Backup } from "./backup-file.js";
import { stagesOf, tableOf, withoutPastWork } from "./backup-plan.js";
import { dataFile, openStore } from "./open.js";
import { lockService } from "./service-lock.js";
import type { Row, Store } from "./store.js";

const WRITES_AT_ONCE = 100;
/** The store's own bookkeeping, which stays behind. */
const META = "meta";
/** In a SQLite store whose records have gone on elsewhere. */
const MOVED = "moved";

type Place = Pick<Settings, "dataFolder" | "storeUrl">;

export interface Summary {
  /** The store's label. */
  readonly store: string;
  readonly records: number;
  readonly voices: number;
}

export interface RestoreOptions {
  /** Go ahead although the store or the voices folder holds other data. */
  readonly replace?: boolean;
  /** The operator's word that the bot has not run since the backup. */
  readonly move?: boolean;
}

export interface Restored extends Summary {
  readonly createdAt: number;
  /** The bot goes on exactly where the backup left off. Otherwise it skips what fell due before now. */
  readonly isMove: boolean;
  /** The deliveries that were waiting and will not be sent. */
  readonly dropped: readonly string[];
  /** The backup of what was replaced. */
  readonly safetyCopy?: string;
}

async function withStore<T>(place: Place, use: (store: Store) => Promise<T>): Promise<T> {
  const store = await openStore(place);
  try {
    return await use(store);
  } finally {
    await store.close();
  }
}

function hasSqlite(dataFolder: string): boolean {
  return existsSync(join(dataFolder, "sonneteer.sqlite"));
}

async function snapshot(store: Store, dataFolder: string): Promise<Backup> {
  return {
    storeFormat: (await store.table<number>(META).get("format")) as number,
    createdAt: Date.now(),
    rows: (await store.rows()).filter((row) => tableOf(row) !== META),
    voices: readVoices(dataFolder),
  };
}

/** Safe beside a running service. With `replace`, it may overwrite an earlier backup, but no other file. */
export async function backUp(place: Place, path: string, { replace = false } = {}): Promise<Summary> {
  const { dataFolder, storeUrl } = place;
  if (existsSync(path)) {
    if (!replace) throw new UserError(`${path} exists. Choose another name, or add --replace.`);
    try {
      readBackup(path);
    } catch {
      throw new UserError(`${path} is not a readable backup, so it is left alone. Choose another name.`);
    }
  }
  // Run in the wrong folder, this would otherwise make an empty store and call it saved.
  if (!storeUrl && !hasSqlite(dataFolder) && readVoices(dataFolder).size === 0)
    throw new UserError(`There is nothing to back up in ${dataFolder}. Check SONNETEER_DATA and the current folder.`);
  return withStore(place, async (store) => {
    const backup = await snapshot(store, dataFolder);
    writeBackup(path, backup);
    return { store: store.label, records: backup.rows.length, voices: backup.voices.size };
  });
}

/** Whether the backup is all that the data folder's SQLite holds, which shows that the bot has done nothing since. */
async function leavesSqlite({ dataFolder, storeUrl }: Place, rows: readonly Row[]): Promise<boolean> {
  if (!storeUrl || !hasSqlite(dataFolder)) return false;
  const byName = (all: readonly Row[]): Map<string, unknown> => new Map(all.map(({ name, value }) => [name, value]));
  return withStore(
    { dataFolder, storeUrl: undefined },
    async (sqlite) =>
      !(await sqlite.table(META).get(MOVED)) &&
      isDeepStrictEqual(byName((await snapshot(sqlite, dataFolder)).rows), byName(rows)),
  );
}

function markSqlite(dataFolder: string, isLeft: boolean): Promise<void> {
  return withStore({ dataFolder, storeUrl: undefined }, (sqlite) =>
    isLeft ? sqlite.table(META).set(MOVED, Date.now()) : sqlite.table(META).delete(MOVED),
  );
}

function whatWouldBeLost(present: Backup, { voices }: Backup): string | undefined {
  // `doctor` leaves a session behind, and the next start can make another.
  const records = present.rows.filter((row) => tableOf(row) !== "bluesky-sessions").length;
  if (records > 0) return `The store is not empty (records: ${records})`;
  const clash = [...voices].find(([name, bytes]) => present.voices.get(name)?.equals(bytes) === false);
  return clash && `The voices folder has a different ${clash[0]}`;
}

async function write(store: Store, stages: readonly (readonly Row[])[]): Promise<void> {
  for (const rows of stages)
    for (let i = 0; i < rows.length; i += WRITES_AT_ONCE) {
      await Promise.all(rows.slice(i, i + WRITES_AT_ONCE).map((row) => store.putRow(row)));
      // SQLite answers without yielding, and its memory is only freed between turns.
      await breathe();
    }
}

async function restoreInto(store: Store, place: Place, backup: Backup, options: RestoreOptions): Promise<Restored> {
  const { dataFolder, storeUrl } = place;
  if ((await store.leases.held()).length > 0)
    throw new UserError(`Sonneteer is running on ${store.label}. Stop every gateway and worker, then try again.`);
  const present = await snapshot(store, dataFolder);
  if (backup.storeFormat > present.storeFormat)
    throw new UserError("A newer Sonneteer wrote these records. Upgrade Sonneteer to restore them.");
  const loss = whatWouldBeLost(present, backup);
  if (loss && !options.replace)
    throw new UserError(`${loss}. Add --replace to save a copy of that and restore over it.`);
  const safetyCopy = loss && dataFile(dataFolder, `before-restore-${Date.now()}.backup`);
  if (safetyCopy) writeBackup(safetyCopy, present);

  const live = backup.rows.filter(({ expires }) => !expires || expires >= Date.now());
  const isMove = options.move === true || (!loss && (await leavesSqlite(place, live)));
  const rows = isMove ? live : withoutPastWork(live, present.rows, Date.now());
  try {
    writeVoices(dataFolder, backup.voices);
    await write(store, stagesOf(rows, present.rows));
    // The same file, restored again next month, is no longer a move.
    if (hasSqlite(dataFolder)) await markSqlite(dataFolder, storeUrl !== undefined);
  } catch (error) {
    const kept = safetyCopy ? ` What it replaced is in ${safetyCopy}.` : "";
    throw new UserError(`The restore stopped part way (${messageOf(error)}). Run it again with --replace.${kept}`);
  }
  const waiting = isMove ? [] : [...live, ...present.rows].filter((row) => tableOf(row) === "outbox");
  const dropped = [...new Set(waiting.map(({ name }) => name.replace("outbox:", "")))];
  const { createdAt, voices } = backup;
  return { store: store.label, records: live.length, voices: voices.size, createdAt, isMove, dropped, safetyCopy };
}

/** Refused while a service is running. Nothing is written until the whole file has been checked. */
export async function restore(place: Place, path: string, options: RestoreOptions = {}): Promise<Restored> {
  const backup = readBackup(path);
  const unlock = lockService(place.dataFolder);
  try {
    return await withStore(place, (store) => restoreInto(store, place, backup, options));
  } finally {
    unlock();
  }
}
