// Sonnets a minute with one worker and with two: the built command with the real engine, on Redis, through Discord.
import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "commander";
import type { Environment } from "../src/bot/settings.js";
import { listThemes } from "../src/bot/themes.js";
import { MINUTE, SECOND } from "../src/bot/time.js";
import { wholeNumber } from "../src/cli/arguments.js";
import { withCleanup } from "../src/cli/assemble.js";
import { runCommand } from "../test/support/command.js";
import { FakeDiscord } from "../test/support/fake-discord.js";
import { kill } from "../test/support/redis-server.js";
import { scratchFolder, scratchRedis } from "./scratch.js";

const SERVERS = 100_000;
/** As docs/scaling.md assumes. */
const REQUESTS_A_DAY: number = 2 * SERVERS;
const PEAK_TO_MEAN = 3;
const DAILY_POSTS_IN_BUSIEST_HOUR: number = SERVERS / 5;

const { poems }: { poems: number } = new Command()
  .option("--poems <count>", "sonnets asked for at once in each trial", wholeNumber, 40)
  .parse()
  .opts();

const themes: string[] = listThemes();
let people = 0;

async function poemsAMinute(discord: FakeDiscord, count: number): Promise<number> {
  const start = performance.now();
  const ask = (topic: string): ReturnType<FakeDiscord["command"]> =>
    discord.command("sonnet", { topic }, { user: String(5000 + people++) });
  const calls = await Promise.all(Array.from({ length: count }, (_, i) => ask(themes[i % themes.length])));
  const refused = calls.find(({ message }) => !message.components?.length);
  if (refused) throw new Error(`A call got no poem: ${refused.message.content}`);
  return (count * MINUTE) / (performance.now() - start);
}

await withCleanup(async (defer) => {
  const discord = await FakeDiscord.open();
  defer(() => discord.close());
  const [folder, redis] = [scratchFolder(defer), await scratchRedis(defer)];
  const start = (environment: Environment, greeting: string): Promise<void> => {
    const { child, says } = runCommand(folder, { SONNETEER_STORE_URL: redis.url, ...environment }, "start");
    defer(() => kill(child));
    return says(greeting);
  };
  await start({ ...discord.env, SONNETEER_ROLE: "gateway", SONNETEER_QUEUE_LIMIT: "1000" }, "Connected to Discord");

  const rates: number[] = [];
  for (const workers of [1, 2]) {
    await start({ SONNETEER_ROLE: "worker" }, "Writing poems");
    // The gateway counts the workers once a second, and a worker's first poems are slow.
    await sleep(2 * SECOND);
    await poemsAMinute(discord, 2 * workers);
    rates.push(await poemsAMinute(discord, poems));
    console.log(`${workers} worker(s): ${rates[workers - 1].toFixed(1)} sonnets a minute`);
  }
  const needed = (REQUESTS_A_DAY * PEAK_TO_MEAN) / (24 * 60) + DAILY_POSTS_IN_BUSIEST_HOUR / 60;
  const threads = Math.ceil(needed / (rates[1] / 2));
  console.log(`Two are ${(rates[1] / rates[0]).toFixed(2)} times as fast as one.`);
  console.log(`${SERVERS} servers need ${needed.toFixed(0)} a minute in the busiest hour: ${threads} worker threads.`);
});
