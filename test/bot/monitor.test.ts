import { expect, onTestFinished, test } from "vitest";
import { createLog, secretHider } from "../../src/bot/log.js";
import { serveMonitor, type Watched } from "../../src/bot/monitor.js";
import { readSettings } from "../../src/bot/settings.js";
import { discordBot } from "../support/discord-bot.js";
import { freePort } from "../support/redis-server.js";

async function watchedBot(more: Watched = {}) {
  const parts = await discordBot();
  const settings = readSettings({ SONNETEER_METRICS_PORT: String(await freePort()) });
  onTestFinished(await serveMonitor(parts.bot, settings, { service: parts.service, ...more }));
  const get = async (path: string) => {
    const response = await fetch(`http://127.0.0.1:${settings.metricsPort}${path}`);
    return { status: response.status, text: await response.text() };
  };
  return { ...parts, settings, get };
}

test("the endpoints are off, and then on loopback, unless the settings say otherwise", () => {
  expect(readSettings({})).toMatchObject({ metricsPort: undefined, metricsHost: "127.0.0.1" });
});

test("metrics count posts, failures, waits and the queue by platform", async () => {
  const { discord, poet, get, settle } = await watchedBot();
  await discord.ask("<@900> rain");
  discord.intercept = (route) => (route.startsWith("POST /channels") ? [403, { code: 50013 }] : undefined);
  discord.say("<@900> snow");
  await settle();
  const queued = new Promise<string>((resolve) => {
    poet.whileWriting = async () => {
      await discord.until(() => discord.requests.filter(({ path }) => path.endsWith("callback")).length === 3);
      resolve((await get("/metrics")).text);
    };
  });
  await Promise.all([discord.command("sonnet"), discord.command("sonnet")]);
  expect((await queued).split("\n")).toEqual(
    expect.arrayContaining([
      'sonneteer_posts_total{platform="discord",kind="reply"} 1',
      'sonneteer_failures_total{platform="discord",kind="refused"} 1',
      'sonneteer_deliveries_total{platform="discord",status="failed"} 1',
      'sonneteer_delivery_seconds_count{platform="discord",kind="reply"} 1',
      'sonneteer_poem_seconds_count{lane="reply"} 2',
      'sonneteer_queue_depth{lane="command"} 1',
      'sonneteer_outbox_size{platform="discord"} 0',
      'sonneteer_platform_up{platform="discord"} 1',
    ]),
  );
});

test("health fails, and says why, when the store cannot be written, no platform is up or no worker runs", async () => {
  const workers = { threads: 1 };
  const { discord, store, get } = await watchedBot({ workers });
  expect(await get("/health")).toEqual({ status: 200, text: expect.stringContaining('"discord":"up"') });
  store.outage.fails = (method) => method === "set" || method === "entries";
  expect(await get("/health")).toEqual({ status: 503, text: expect.stringContaining("store") });
  expect((await get("/metrics")).status).toBe(200);
  store.outage.fails = () => false;
  workers.threads = 0;
  discord.gateway.hangUp(4004);
  await discord.until(() => discord.alerts.some(({ content }) => content.includes("DISCORD_TOKEN")));
  expect(await get("/health")).toEqual({ status: 503, text: expect.stringMatching(/No platform.*No worker/) });
  expect((await get("/")).status).toBe(404);
});

test("a port that is taken is one clear line", async () => {
  const { bot, settings } = await watchedBot();
  bot.metrics.registry.clear();
  await expect(serveMonitor(bot, settings, {})).rejects.toThrow("Check SONNETEER_METRICS_PORT");
});

test("a secret stays out of the log however a library spells it", () => {
  const lines: string[] = [];
  const environment = {
    DISCORD_TOKEN: "Bot first-secret",
    SONNETEER_STORE_URL: "redis://:second%40secret@127.0.0.1",
    BLUESKY_APP_PASSWORD: 'third"secret',
  };
  const log = createLog("info", secretHider(environment), { write: (line) => void lines.push(line) });
  log.warn('first-secret second@secret second%40secret third"secret');
  expect(JSON.parse(lines[0]).msg).toBe("[secret] [secret] [secret] [secret]");
});
