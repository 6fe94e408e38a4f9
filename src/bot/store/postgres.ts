import KeyvPostgres from "@keyv/postgres";
import type { Backend } from "./backend.js";

const TABLE = "sonneteer";

export function postgresBackend(url: string): Backend {
  const adapter = new KeyvPostgres({
    uri: url,
    table: TABLE,
    connectionTimeoutMillis: 5000,
    // The adapter hides its pool, which would throw if the server dropped an idle connection. So none is kept.
    maxUses: 1,
  });
  // Each call rejects by itself while the server is away.
  adapter.on("error", () => {});
  const select = (columns: string, prefix: string): Promise<{ key: string; value: string }[]> =>
    adapter.query(`SELECT ${columns} FROM public.${TABLE} WHERE starts_with(key, $1)`, [prefix]);
  return {
    label: `PostgreSQL at ${new URL(url).host}`,
    adapter,
    keys: async (prefix) => (await select("key", prefix)).map(({ key }) => key),
    entries: async (prefix) => (await select("key, value", prefix)).map(({ key, value }) => [key, value]),
    removeExpired: async () => {
      // keyv ends each value with its expiry. A cast to JSON would fail on text that PostgreSQL cannot hold.
      const expiry = `substring(value from '"expires":([0-9]+)}$')::bigint`;
      await adapter.query(`DELETE FROM public.${TABLE} WHERE ${expiry} < $1`, [Date.now()]);
    },
    close: () => adapter.disconnect(),
  };
}
