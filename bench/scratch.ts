import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Defer } from "../src/cli/assemble.js";
import { RedisServer } from "../test/support/redis-server.js";

export function scratchFolder(defer: Defer): string {
  const folder = mkdtempSync(join(tmpdir(), "sonneteer-"));
  defer(() => rmSync(folder, { recursive: true }));
  return folder;
}

export async function scratchRedis(defer: Defer): Promise<RedisServer> {
  const redis = await RedisServer.open(scratchFolder(defer));
  defer(() => redis.stop());
  return redis;
}
