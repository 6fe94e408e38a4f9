// Times the service through real discord.js and SQLite on disk, against the tests' loopback Discord.
// Both run in this process, so the fake's own work counts against the bot.
import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "commander";
import { Records } from "../src/adapters/discord/records.js";
import type { Bot } from "../src/bot/bot.js";
import { localTime } from "../src/bot/local-time.js";
import { Service } from "../src/bot/service.js";
import { readSettings } from "../src/bot/settings.js";
import { openStore } from "../src/bot/store/open.js";
import { listThemes } from "../src/bot/themes.js";
import { MINUTE, SECOND } from "../src/bot/time.js";
import { wholeNumber } from "../src/cli/arguments.js";
import { configurePlatforms, createBot, openEngine, openPlatforms, withCleanup } from "../src/cli/assemble.js";
import { FakePoet } from "../test/support/bot.js";
import { idsOf } from "../test/support/discord-payloads.js";
import { type Call, FakeDiscord } from "../test/support/fake-discord.js";
import { scratchFolder } from "./scratch.js";
import { percentile } from "./statistics.js";
import { judge } from "./verdict.js";

interface Options {
  readonly idle: number;
  readonly burst: number;
  readonly servers: number;
  readonly threads: string;
  readonly fakeWriter?: number;
}

const options: Options = new Command()
  .option("--idle <count>", "calls made one at a time", wholeNumber, 20)
  .option("--burst <count>", "calls made at once", wholeNumber, 200)
  .option("--servers <count>", "servers due in the same minute", wholeNumber, 1000)
  .option("--threads <count>", "engine threads", "1")
  .option("--fake-writer <ms>", "in place of the engine, wait this long for each poem", wholeNumber)
  .parse()
  .opts();

const servers: string[] = Array.from({ length: options.servers }, (_, i) => String(1_000_000 + i));
const themes: string[] = listThemes();
let callsMade = 0;

/** Each call is from a new person, so that none meets a cooldown. They come from 20 servers. */
function callSonnet(discord: FakeDiscord): Promise<Call> {
  const i = callsMade++;
  const place = { user: String(5000 + i), server: servers[i % Math.min(20, servers.length)] };
  return discord.command("sonnet", { topic: themes[i % themes.length] }, place);
}

function hasPoem({ message }: Call): boolean {
  return message.components?.length > 0;
}

function spread(calls: readonly Call[], field: "ackMs" | "doneMs"): string {
  const times = calls.map((call) => call[field] as number);
  return `median ${Math.round(percentile(times, 0.5))} ms, slowest ${Math.round(Math.max(...times))} ms`;
}

async function timeIdle(discord: FakeDiscord): Promise<void> {
  const calls: Call[] = [];
  while (calls.length < options.idle) calls.push(await callSonnet(discord));
  const isMet = calls.every((call) => hasPoem(call) && (call.doneMs as number) <= 1.5 * SECOND);
  judge("idle, each poem within 1.5 s", isMet, `${calls.filter(hasPoem).length} poems, ${spread(calls, "doneMs")}`);
}

async function timeBurst(discord: FakeDiscord): Promise<void> {
  const calls = await Promise.all(Array.from({ length: options.burst }, () => callSonnet(discord)));
  const poems = calls.filter(hasPoem);
  const busy = calls.filter(({ message }) => message.content.startsWith("I'm busy")).length;
  const isMet = poems.length + busy === calls.length && calls.every(({ ackMs }) => (ackMs as number) <= SECOND);
  const answers = `${poems.length} poems (${spread(poems, "doneMs")}), ${busy} busy`;
  judge(`burst of ${calls.length}, each acknowledged within 1 s`, isMet, `${spread(calls, "ackMs")}; ${answers}`);
}

async function timeDaily(discord: FakeDiscord, bot: Bot, service: Service): Promise<void> {
  const records = new Records(bot);
  // Early enough that no run crosses local midnight.
  const timeZone = localTime(Date.now(), "UTC").minutes < 12 * 60 ? "UTC" : "Etc/GMT+12";
  const dueAt = Math.ceil((Date.now() + 5 * SECOND + 20 * servers.length) / MINUTE) * MINUTE;
  const { minutes } = localTime(dueAt, timeZone);
  for (const id of servers)
    await records.change(id, () => ({ schedule: { channelId: idsOf(id).poems, minutes, timeZone } }));
  await service.tick();
  await sleep(dueAt - Date.now());

  const calls: Call[] = [];
  while (discord.messages.length < servers.length && Date.now() - dueAt < 30 * MINUTE) {
    await sleep(calls.length === 0 ? 100 : 5 * SECOND);
    calls.push(await callSonnet(discord));
  }
  const posts = discord.messages;
  const reached = new Set(posts.map(({ channel_id }) => channel_id)).size;
  const lastMs = Math.max(...posts.map(({ at }) => at)) - dueAt;
  const isMet = reached === servers.length && posts.length === reached && lastMs <= 20 * MINUTE;
  const figures = `${posts.length} posts in ${reached} servers, the last after ${Math.round(lastMs / SECOND)} s`;
  judge(`${servers.length} daily posts within 20 minutes`, isMet, figures);
  const isFirst = calls.every((call) => hasPoem(call) && (call.doneMs as number) <= 3 * SECOND);
  const meanwhile = `${calls.length} calls, acknowledged: ${spread(calls, "ackMs")}; poem: ${spread(calls, "doneMs")}`;
  judge("commands meanwhile, each poem within 3 s", isFirst, meanwhile);
}

await withCleanup(async (defer) => {
  const discord = await FakeDiscord.open();
  defer(() => discord.close());
  discord.gateway.servers = servers;
  const environment = {
    ...discord.env,
    SONNETEER_DATA: scratchFolder(defer),
    SONNETEER_THREADS: options.threads,
    SONNETEER_LOG_LEVEL: "warn",
  };
  const settings = readSettings(environment);
  const store = await openStore(settings);
  defer(() => store.close());

  const engine = options.fakeWriter === undefined ? await openEngine(settings) : undefined;
  defer(() => engine?.pool.close());
  const poet = engine?.poet ?? Object.assign(new FakePoet(), { whileWriting: () => sleep(options.fakeWriter) });
  const bot = createBot(environment, { settings, store, poet });
  const service = new Service(bot, await openPlatforms(bot, configurePlatforms(environment)));
  defer(() => service.stop());
  await service.start();

  await timeIdle(discord);
  await timeBurst(discord);
  await timeDaily(discord, bot, service);
  console.log(`429 responses: ${discord.requests.filter(({ status }) => status === 429).length}`);
});
