import Database from "libsql";
import type { Backend } from "./backend.js";

const BUSY_WAIT_MS = 2000;
/** Sorts after every character that a key can go on with. */
const LAST_CHARACTER = "\u{10FFFF}";

/** libsql is SQLite with its binaries inside the npm package, so installing it compiles and downloads nothing. */
export function sqliteBackend(path: string): Backend {
  const database = new Database(path);
  // A full sync, since a delivery record lost in a power cut would mean a second post.
  database.exec(`
    PRAGMA busy_timeout = ${BUSY_WAIT_MS};
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS keyv (key TEXT PRIMARY KEY, value TEXT NOT NULL, expires INTEGER);
    CREATE INDEX IF NOT EXISTS keyv_expires ON keyv (expires) WHERE expires IS NOT NULL;
  `);
  const select = database.prepare("SELECT value FROM keyv WHERE key = ?");
  const upsert = database.prepare("INSERT OR REPLACE INTO keyv VALUES (?, ?, ?)");
  const remove = database.prepare("DELETE FROM keyv WHERE key = ?");
  const selectKeys = database.prepare("SELECT key FROM keyv WHERE key >= ? AND key < ?").raw();
  const selectEntries = database.prepare("SELECT key, value FROM keyv WHERE key >= ? AND key < ?").raw();
  return {
    label: `SQLite in ${path}`,
    adapter: {
      get: (key) => (select.get(key) as { value: string } | undefined)?.value,
      set: (key, value, ttlMs) => void upsert.run(key, value, ttlMs ? Date.now() + ttlMs : null),
      delete: (key) => remove.run(key).changes > 0,
      clear: () => database.exec("DELETE FROM keyv"),
    },
    keys: async (prefix) => selectKeys.all(prefix, prefix + LAST_CHARACTER).flat() as string[],
    entries: async (prefix) => selectEntries.all(prefix, prefix + LAST_CHARACTER) as [string, string][],
    removeExpired: async () => void database.exec(`DELETE FROM keyv WHERE expires < ${Date.now()}`),
    close: async () => void database.close(),
  };
}
