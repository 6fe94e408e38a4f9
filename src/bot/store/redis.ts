import { Redis, type RedisOptions } from "ioredis";
import { type Backend, LAST_CHARACTER } from "./backend.js";

/** Every key in order, since SCAN would go through millions of poems to list the outbox each minute. */
const INDEX = "sonneteer-index:keys";
/** When each key that expires is to leave the index. */
const EXPIRIES = "sonneteer-index:expiries";
/** Missing from a store that was written before there was an index. */
const IS_INDEXED = "sonneteer-index:complete";
const PAGE_SIZE = 2000;
/** A connection that is silent for so long is made afresh, where TCP would wait a quarter of an hour. */
const SILENCE_MS = 10_000;
const ANY = "*";
const NONE = "";

const WRITE = `
  local key, index, expiries, expected, value, ttl = KEYS[1], KEYS[2], KEYS[3], ARGV[1], ARGV[2], tonumber(ARGV[3])
  if expected ~= "${ANY}" and (redis.call("GET", key) or "${NONE}") ~= expected then return 0 end
  if value == "${NONE}" then
    redis.call("DEL", key)
    redis.call("ZREM", index, key)
  else
    if ttl > 0 then redis.call("SET", key, value, "PX", ttl) else redis.call("SET", key, value) end
    redis.call("ZADD", index, 0, key)
  end
  if ttl > 0 then redis.call("ZADD", expiries, redis.call("TIME")[1] + math.floor(ttl / 1000), key)
  else redis.call("ZREM", expiries, key) end
  return 1`;

const ADD_TO_INDEX = `
  for _, key in ipairs(ARGV) do
    local ttl = redis.call("TTL", key)
    redis.call("ZADD", KEYS[1], 0, key)
    if ttl ~= -1 then redis.call("ZADD", KEYS[2], redis.call("TIME")[1] + ttl, key) end
  end`;

const PRUNE_INDEX = `
  local pruned = 0
  for _, key in ipairs(redis.call("ZRANGEBYSCORE", KEYS[2], 0, redis.call("TIME")[1], "LIMIT", 0, ${PAGE_SIZE})) do
    if redis.call("EXISTS", key) == 0 then
      redis.call("ZREM", KEYS[1], key)
      pruned = pruned + redis.call("ZREM", KEYS[2], key)
    end
  end
  return pruned`;

/** A client that is connected, and that reconnects for ever. */
export async function connectRedis(url: string, options: RedisOptions): Promise<Redis> {
  let wasReady = false;
  let failure: unknown;
  const client = new Redis(
    url.replace(/^\w+/, (scheme) => scheme.toLowerCase()),
    {
      ...options,
      // Redis 5 speaks no other.
      protocol: 2,
      lazyConnect: true,
      keepAlive: 5000,
      retryStrategy: (attempt) => (wasReady ? Math.min(attempt * 200, 3000) : null),
    },
  );
  // Each call reports by itself that the server is away.
  client.on("error", (error) => {
    failure = error;
  });
  await client.connect().catch((error) => Promise.reject(failure ?? error));
  wasReady = true;
  return client;
}

export async function redisBackend(url: string): Promise<Backend> {
  // Queued or repeated, a write that was reported as failed could still happen minutes later.
  const client = await connectRedis(url, {
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    socketTimeout: SILENCE_MS,
  });
  // The library's own words for this name its options.
  const explain = (error: unknown): never => {
    throw client.status === "ready" && client.stream.writable ? error : new Error("there is no connection");
  };
  const write = async (key: string, expected: string, value: string, ttlMs = 0): Promise<boolean> =>
    (await client.eval(WRITE, 3, key, INDEX, EXPIRIES, expected, value, Math.ceil(ttlMs)).catch(explain)) === 1;

  const buildIndex = async (): Promise<void> => {
    if (await client.exists(IS_INDEXED)) return;
    for await (const page of client.scanStream({ match: "sonneteer:*", count: PAGE_SIZE }))
      await client.eval(ADD_TO_INDEX, 2, INDEX, EXPIRIES, ...page);
    await client.set(IS_INDEXED, 1);
  };
  await buildIndex().catch((error) => {
    client.disconnect();
    throw error;
  });

  const readPages = async <T>(prefix: string, read: (keys: string[]) => Promise<T[]>): Promise<T[]> => {
    const pages: T[][] = [];
    for (let from = `[${prefix}`; ; ) {
      const keys = await client
        .zrangebylex(INDEX, from, `(${prefix}${LAST_CHARACTER}`, "LIMIT", 0, PAGE_SIZE)
        .catch(explain);
      if (keys.length > 0) pages.push(await read(keys));
      if (keys.length < PAGE_SIZE) return pages.flat();
      from = `(${keys.at(-1)}`;
    }
  };
  const keys = (prefix: string): Promise<string[]> => readPages(prefix, async (page) => page);
  return {
    label: `Redis at ${new URL(url).host}`,
    adapter: {
      get: async (key) => (await client.get(key).catch(explain)) ?? undefined,
      set: (key, value, ttlMs) => write(key, ANY, value, ttlMs),
      delete: (key) => write(key, ANY, NONE),
      clear: async () => Promise.all((await keys("")).map((key) => write(key, ANY, NONE))),
    },
    swap: (key, expected = NONE, value = NONE, ttlMs) => write(key, expected, value, value === NONE ? 0 : ttlMs),
    keys,
    entries: (prefix) =>
      readPages(prefix, async (page) =>
        (await client.mget(page).catch(explain)).flatMap((value, i): [string, string][] =>
          value === null ? [] : [[page[i], value]],
        ),
      ),
    // Redis expires the keys by itself.
    removeExpired: async () => {
      while ((await client.eval(PRUNE_INDEX, 2, INDEX, EXPIRIES).catch(explain)) !== 0);
    },
    close: async () => client.disconnect(),
  };
}
