import pg from "pg";
import type { Backend } from "./backend.js";

/** Not @keyv/postgres, which hides its pool: a dropped idle connection would then end the process. */
export async function postgresBackend(url: string): Promise<Backend> {
  const pool = new pg.Pool({ connectionString: url, connectionTimeoutMillis: 5000 });
  // Each call rejects by itself while the server is away.
  pool.on("error", () => {});
  const rows = async (text: string, ...values: unknown[]): Promise<[string, string][]> =>
    (await pool.query<[string, string]>({ text, values, rowMode: "array" })).rows;
  await rows(
    `CREATE TABLE IF NOT EXISTS sonneteer (key TEXT COLLATE "C" PRIMARY KEY, value TEXT NOT NULL, expires BIGINT)`,
  );
  const upsert = "INSERT INTO sonneteer VALUES ($1, $2, $3) ON CONFLICT (key) DO UPDATE SET value = $2, expires = $3";
  const changes = async (text: string, ...values: unknown[]): Promise<boolean> =>
    (await rows(`${text} RETURNING key`, ...values)).length > 0;
  const expiry = (ttlMs?: number): number | null => (ttlMs ? Date.now() + ttlMs : null);
  return {
    label: `PostgreSQL at ${new URL(url).host}`,
    adapter: {
      get: async (key) => (await rows("SELECT value FROM sonneteer WHERE key = $1", key))[0]?.[0],
      set: async (key, value, ttlMs) => void (await rows(upsert, key, value, expiry(ttlMs))),
      delete: (key) => changes("DELETE FROM sonneteer WHERE key = $1", key),
      clear: () => rows("DELETE FROM sonneteer"),
    },
    swap: (key, expected, value, ttlMs) => {
      if (value === undefined) return changes("DELETE FROM sonneteer WHERE key = $1 AND value = $2", key, expected);
      const row = [key, value, expiry(ttlMs)];
      return expected === undefined
        ? changes("INSERT INTO sonneteer VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", ...row)
        : changes("UPDATE sonneteer SET value = $2, expires = $3 WHERE key = $1 AND value = $4", ...row, expected);
    },
    keys: async (prefix) => (await rows("SELECT key FROM sonneteer WHERE starts_with(key, $1)", prefix)).flat(),
    entries: (prefix) => rows("SELECT key, value FROM sonneteer WHERE starts_with(key, $1)", prefix),
    removeExpired: async () => void (await rows("DELETE FROM sonneteer WHERE expires < $1", Date.now())),
    close: () => pool.end(),
  };
}
