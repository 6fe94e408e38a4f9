import KeyvRedis, { createClient } from "@keyv/redis";
import type { Backend } from "./backend.js";

export async function redisBackend(url: string): Promise<Backend> {
  let wasReady = false;
  // With the offline queue, a write that was reported as failed could still happen minutes later.
  const client = createClient({
    url,
    disableOfflineQueue: true,
    socket: { reconnectStrategy: (attempt) => wasReady && Math.min(attempt * 200, 3000) },
  });
  // Each call rejects by itself while the server is away.
  client.on("error", () => {});
  await client.connect();
  wasReady = true;

  const keys = async (prefix: string): Promise<string[]> => {
    const found = new Set<string>();
    for await (const page of client.scanIterator({ MATCH: `${prefix.replace(/[*?[\]\\]/g, "\\$&")}*`, COUNT: 1000 }))
      for (const key of page) found.add(key);
    return [...found];
  };
  return {
    label: `Redis at ${new URL(url).host}`,
    adapter: new KeyvRedis(client as ConstructorParameters<typeof KeyvRedis>[0], { throwOnErrors: true }),
    keys,
    entries: async (prefix) => {
      const names = await keys(prefix);
      const values = names.length > 0 ? await client.mGet(names) : [];
      return values.flatMap((value, i): [string, string][] => (value === null ? [] : [[names[i], value]]));
    },
    // Redis expires keys by itself.
    removeExpired: async () => {},
    close: async () => client.destroy(),
  };
}
