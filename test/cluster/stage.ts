import { onTestFinished } from "vitest";
import type { Environment } from "../../src/bot/settings.js";
import { folderWith } from "../folders.js";
import { runCommand } from "../support/command.js";
import { kill, RedisServer } from "../support/redis-server.js";

/** Set by .ci/redis. Without it, no test needs a redis-server. */
export const HAS_REDIS = Boolean(process.env.TEST_REDIS_SERVER);

export async function openRedis() {
  const redis = await RedisServer.open(folderWith());
  onTestFinished(() => redis.stop());
  return redis;
}

/** Runs the built command, each time with these settings and in the same folder, until the test ends. */
export function machine(shared: Environment) {
  const folder = folderWith();
  return (own: Environment = {}, word = "start") => {
    const command = runCommand(folder, { SONNETEER_LEASE_SECONDS: "3", ...shared, ...own }, word);
    onTestFinished(() => kill(command.child));
    const stop = async () => {
      const start = performance.now();
      command.child.kill("SIGTERM");
      return { ...(await command.ended), ms: performance.now() - start };
    };
    return { ...command, stop };
  };
}
