// Sends many requests over a simulated year, and watches memory and the store. The platforms' fakes share the process.
import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Command } from "commander";
import type { Bot } from "../src/bot/bot.js";
import type { FeedPlatform } from "../src/bot/feeds/platform.js";
import { Service } from "../src/bot/service.js";
import { DAY, HOUR, MINUTE, withTimeout } from "../src/bot/time.js";
import { wholeNumber } from "../src/cli/arguments.js";
import { configurePlatforms, openPlatforms, withCleanup } from "../src/cli/assemble.js";
import { FakeX } from "../test/social/fake-x.js";
import { FakeDiscord } from "../test/support/fake-discord.js";
import { setClock } from "./clock.js";
import { openQuietBot } from "./quiet-bot.js";
import { scratchFolder } from "./scratch.js";
import { judge } from "./verdict.js";

const DAYS = 400;
const SAMPLES = 10;
/** By this sample, the records that are kept longest (90 days) have begun to expire. */
const STEADY_FROM = 3;

const { requests, sweeps }: { requests: number; sweeps: boolean } = new Command()
  .option("--requests <count>", "each from a new person", wholeNumber, 10_000)
  .option("--no-sweeps", "leave the libraries' hourly clean-ups to the real clock, by which none comes round")
  .parse()
  .opts();

setFlagsFromString("--expose-gc");
const collectGarbage: () => void = runInNewContext("gc");

/** Timers do not follow the simulated clock, so those of an hour or more are run once in each of its days. */
const slowTimers: (() => void)[] = [];
globalThis.setInterval = new Proxy(setInterval, {
  apply(start, self, [work, ms, ...rest]): NodeJS.Timeout {
    if (sweeps && ms >= HOUR) slowTimers.push(work);
    return Reflect.apply(start, self, [work, ms, ...rest]);
  },
});

async function measure(bot: Bot, folder: string): Promise<Record<string, number>> {
  const records = (await bot.store.rows()).length;
  collectGarbage();
  // Native objects are freed a turn after they are collected.
  await sleep(100);
  collectGarbage();
  const { heapUsed, rss } = process.memoryUsage();
  const megabytes = (bytes: number): number => Number((bytes / 2 ** 20).toFixed(1));
  const file = statSync(join(folder, "sonneteer.sqlite")).size;
  return { "heap MB": megabytes(heapUsed), "resident MB": megabytes(rss), records, "store MB": megabytes(file) };
}

await withCleanup(async (defer) => {
  setClock({ shownAt: Date.parse("2027-01-01T00:00:00Z"), speed: 1 });
  const [discord, x] = await Promise.all([FakeDiscord.open(), new FakeX().listen()]);
  defer(() => discord.close());
  defer(() => x.close());
  const folder = scratchFolder(defer);
  const environment = { ...discord.env, ...x.env, X_POLL_SECONDS: "3600", SONNETEER_DATA: folder };
  const bot = await openQuietBot(defer, environment);
  const platforms = await openPlatforms(bot, configurePlatforms(environment));
  const service = new Service(bot, platforms);
  defer(() => service.stop());
  await service.start();

  /** Each returns the text of the answer. */
  const ways: ((topic: string, user: string) => Promise<string>)[] = [
    async (topic, user) => (await discord.command("sonnet", { topic }, { user })).message.content,
    async (topic, user) => (await discord.ask(`<@900> ${topic}`, { user })).content,
    async (topic, user) => (await discord.ask(topic, { user, server: null })).content,
    async (topic, user) => {
      x.add({ author: `u${user}`, text: `couplet about ${topic}`, namesBot: true });
      await (platforms.get("x") as FeedPlatform<unknown>).poll();
      await bot.courier.idle();
      return x.posts.at(-1)?.text ?? "";
    },
  ];
  const samples: Record<string, number>[] = [];
  const perDay = Math.ceil(requests / DAYS);
  let [asked, answered] = [0, 0];
  for (let day = 1; day <= DAYS; day++) {
    for (const end = asked + perDay; asked < end; asked++) {
      // The fake Discord reads a channel's permissions from its id's last digit.
      const answer = ways[asked % ways.length](`topic${asked}`, `${100_000 + asked}0`);
      if ((await withTimeout(answer, MINUTE)).includes(`on topic${asked}`)) answered++;
    }
    await bot.courier.idle();
    discord.forget();
    x.readIds.clear();
    for (const list of [x.all, x.calls, bot.poet.requests]) list.length = 0;
    setClock({ shownAt: Date.now() + DAY, speed: 1 });
    await service.tick();
    for (const work of slowTimers) work();
    if (day % (DAYS / SAMPLES) === 0) samples.push({ day, requests: asked, ...(await measure(bot, folder)) });
  }

  console.table(samples);
  judge("each request gets its poem", answered === asked, `${answered} of ${asked}`);
  for (const name of ["heap MB", "resident MB", "records", "store MB"]) {
    const [steady, last] = [samples[STEADY_FROM][name], samples[SAMPLES - 1][name]];
    judge(
      `${name}, within 5% from day ${samples[STEADY_FROM].day} on`,
      last <= steady * 1.05,
      `${steady}, then ${last}`,
    );
  }
});
