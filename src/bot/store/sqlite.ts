import Database from "libsql";
import { type Backend, LAST_CHARACTER, TRANSIENT } from "./backend.js";

const BUSY_WAIT_MS = 2000;

/** libsql is SQLite with its binaries inside the npm package, so installing it compiles and downloads nothing. */
export function sqliteBackend(path: string): Backend {
  const database = new Database(path);
  database.exec(`
    PRAGMA busy_timeout = ${BUSY_WAIT_MS};
    PRAGMA journal_mode = WAL;
    PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS keyv (key TEXT PRIMARY KEY, value TEXT NOT NULL, expires INTEGER);
    CREATE INDEX IF NOT EXISTS keyv_expires ON keyv (expires) WHERE expires IS NOT NULL;
  `);
  const select = database.prepare("SELECT value FROM keyv WHERE key = ?");
  const upsert = database.prepare("INSERT OR REPLACE INTO keyv VALUES (?, ?, ?)");
  const remove = database.prepare("DELETE FROM keyv WHERE key = ?");
  const selectKeys = database.prepare("SELECT key FROM keyv WHERE key >= ? AND key < ?").raw();
  const selectEntries = database.prepare("SELECT key, value FROM keyv WHERE key >= ? AND key < ?").raw();
  const insert = database.prepare("INSERT OR IGNORE INTO keyv VALUES (?, ?, ?)");
  const replace = database.prepare("UPDATE keyv SET value = ?, expires = ? WHERE key = ? AND value = ?");
  const removeIf = database.prepare("DELETE FROM keyv WHERE key = ? AND value = ?");

  let sync = "";
  const write = (key: string, statement: typeof remove, ...values: unknown[]): boolean => {
    // A full sync, since a delivery record lost in a power cut would mean a second post.
    const wanted = key.startsWith(TRANSIENT) ? "NORMAL" : "FULL";
    if (sync !== wanted) database.exec(`PRAGMA synchronous = ${wanted}`);
    sync = wanted;
    return statement.run(values).changes > 0;
  };
  const expiry = (ttlMs?: number): number | null => (ttlMs ? Date.now() + ttlMs : null);
  return {
    label: `SQLite in ${path}`,
    adapter: {
      get: (key) => (select.get(key) as { value: string } | undefined)?.value,
      set: (key, value, ttlMs) => write(key, upsert, key, value, expiry(ttlMs)),
      delete: (key) => write(key, remove, key),
      clear: () => database.exec("DELETE FROM keyv"),
    },
    swap: async (key, expected, value, ttlMs) => {
      if (value === undefined) return write(key, removeIf, key, expected);
      return expected === undefined
        ? write(key, insert, key, value, expiry(ttlMs))
        : write(key, replace, value, expiry(ttlMs), key, expected);
    },
    keys: async (prefix) => selectKeys.all(prefix, prefix + LAST_CHARACTER).flat() as string[],
    entries: async (prefix) => selectEntries.all(prefix, prefix + LAST_CHARACTER) as [string, string][],
    removeExpired: async () => void database.exec(`DELETE FROM keyv WHERE expires < ${Date.now()}`),
    close: async () => void database.close(),
  };
}
