import { type ChildProcess, execFile } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import Database from "libsql";
import { connectRedis } from "../../src/bot/store/redis.js";
import type { RedisServer } from "../../test/support/redis-server.js";

/** Lasts about so long. It rejects if it could not be brought about. */
export type Outage = (ms: number) => Promise<void>;

/** With a file size limit of nothing, each of the process's writes to a file fails, as on a full disk. */
async function fillDisk(child: ChildProcess | undefined, ms: number): Promise<void> {
  const limit = (bytes: string): Promise<unknown> =>
    promisify(execFile)("prlimit", [`--pid=${child?.pid}`, `--fsize=${bytes}:`, "--core=0:"]);
  await limit("0");
  await sleep(ms);
  // It may have died meanwhile.
  if (child?.exitCode === null && child.signalCode === null) await limit("unlimited").catch(() => {});
}

async function freeze(child: ChildProcess | undefined, ms: number): Promise<void> {
  if (!child?.kill("SIGSTOP")) throw new Error("There is no process to freeze.");
  await sleep(ms);
  child.kill("SIGCONT");
}

export function sqliteOutages(folder: string, service: () => ChildProcess | undefined): Record<string, Outage> {
  return {
    "store locked": async (ms) => {
      const database = new Database(join(folder, "sonneteer.sqlite"));
      database.exec("PRAGMA busy_timeout = 100; BEGIN IMMEDIATE");
      await sleep(ms);
      database.exec("ROLLBACK");
      database.close();
    },
    "disk full": (ms) => fillDisk(service(), ms),
  };
}

export function redisOutages(redis: RedisServer, gateway: () => ChildProcess | undefined): Record<string, Outage> {
  return {
    "Redis killed": async (ms) => {
      await redis.stop();
      await sleep(ms);
      await redis.start();
    },
    "gateway frozen past its lease": (ms) => freeze(gateway(), ms),
    "Redis out of memory": async (ms) => {
      const client = await connectRedis(redis.url, {});
      await client.config("SET", "maxmemory", "1");
      await sleep(ms);
      await client.config("SET", "maxmemory", "0");
      client.disconnect();
    },
    // Redis ends itself when it cannot write its log.
    "Redis's disk full": async (ms) => {
      await fillDisk(redis.process, ms);
      await redis.stop();
      await redis.start();
    },
    "Redis frozen": (ms) => freeze(redis.process, ms),
  };
}
