// Times the minute's tick with many Discord servers' schedules, through discord.js and the store on disk.
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "commander";
import { dailyTarget, Records } from "../src/adapters/discord/records.js";
import type { Bot } from "../src/bot/bot.js";
import { Service } from "../src/bot/service.js";
import { DAY, MINUTE } from "../src/bot/time.js";
import { wholeNumber } from "../src/cli/arguments.js";
import { configurePlatforms, openPlatforms, withCleanup } from "../src/cli/assemble.js";
import { Random } from "../src/random.js";
import { idsOf } from "../test/support/discord-payloads.js";
import { FakeDiscord } from "../test/support/fake-discord.js";
import { setClock } from "./clock.js";
import { openQuietBot } from "./quiet-bot.js";
import { scratchFolder, scratchRedis } from "./scratch.js";
import { percentile } from "./statistics.js";
import { judge } from "./verdict.js";

const options: { servers: number; ticks: number; redis?: boolean } = new Command()
  .option("--servers <count>", "each with a schedule", wholeNumber, 10_000)
  .option("--ticks <count>", "minutes to time", wholeNumber, 120)
  .option("--redis", "on a redis-server from the PATH, in place of SQLite")
  .parse()
  .opts();

const servers: string[] = Array.from({ length: options.servers }, (_, i) => String(1_000_000 + i));
const zones: string[] = Intl.supportedValuesOf("timeZone");
const random = new Random("schedules");

async function schedule(bot: Bot, id: string, timeZone: string, minutes: number): Promise<void> {
  const plan = { channelId: idsOf(id).poems, timeZone, minutes };
  const server = await new Records(bot).change(id, () => ({ schedule: plan }));
  await bot.daily.enrol(dailyTarget(id, plan, server));
}

/** Moves on a minute. Processor time tells the tick's own work from a busy machine's. */
async function timeTick(service: Service): Promise<{ ms: number; cpuMs: number }> {
  setClock({ shownAt: Date.now() + MINUTE });
  const [start, usage] = [performance.now(), process.cpuUsage()];
  await service.tick();
  const { user, system } = process.cpuUsage(usage);
  return { ms: performance.now() - start, cpuMs: (user + system) / 1000 };
}

const spread = (times: readonly number[]): string =>
  `median ${percentile(times, 0.5).toFixed(0)} ms, slowest ${Math.max(...times).toFixed(0)} ms`;

await withCleanup(async (defer) => {
  setClock({ shownAt: Date.parse("2027-03-01T08:00:00Z") });
  const discord = await FakeDiscord.open();
  defer(() => discord.close());
  discord.gateway.servers = servers;
  const redis = options.redis ? await scratchRedis(defer) : undefined;
  const environment = { ...discord.env, SONNETEER_DATA: scratchFolder(defer), SONNETEER_STORE_URL: redis?.url };
  const bot = await openQuietBot(defer, environment);
  for (const [i, id] of servers.entries())
    await schedule(bot, id, zones[i % zones.length], Math.floor(random.next() * (DAY / MINUTE)));
  const platforms = await openPlatforms(bot, configurePlatforms(environment));
  // Only the tick is timed, so posts are taken without a call.
  bot.addOutlet("discord", { repeatSafeMs: 0, parts: () => [{ text: "" }], send: async () => "" });
  const service = new Service(bot, platforms);
  defer(() => service.stop());
  await service.start();

  const ticks: { ms: number; cpuMs: number }[] = [];
  while (ticks.length < options.ticks) {
    // As with the real engine, poems are written after the tick and not within it.
    let finish = (): void => {};
    const finished = new Promise<void>((resolve) => (finish = resolve));
    bot.poet.whileWriting = () => finished;
    ticks.push(await timeTick(service));
    finish();
    await bot.courier.idle();
  }
  const times = ticks.map(({ ms }) => ms);
  const processor = spread(ticks.map(({ cpuMs }) => cpuMs));
  const figures = `${spread(times)} (processor time: ${processor}); ${bot.poet.requests.length} posts fell due`;
  judge(`${servers.length} schedules on ${bot.store.label}, tick under 100 ms`, Math.max(...times) < 100, figures);

  setClock({ shownAt: Date.parse("2027-03-05T08:59:00Z") });
  for (const id of servers) await schedule(bot, id, "UTC", 9 * 60);
  bot.queue.resize(0);
  const stalls = monitorEventLoopDelay();
  stalls.enable();
  const { ms } = await timeTick(service);
  stalls.disable();
  // The last may not have joined the queue yet.
  await sleep(100);
  const due = `${bot.queue.depth("scheduled")} due in one minute`;
  console.log(
    `${due}: recorded in ${ms.toFixed(0)} ms, holding up other work for ${(stalls.max / 1e6).toFixed(0)} ms at most`,
  );
});
