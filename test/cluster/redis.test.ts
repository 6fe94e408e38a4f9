import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Bot } from "../../src/bot/bot.js";
import { Duties } from "../../src/bot/cluster/duties.js";
import { connectQueue } from "../../src/bot/cluster/jobs.js";
import { startWorker } from "../../src/bot/cluster/worker.js";
import { Workers } from "../../src/bot/cluster/workers.js";
import { createLog } from "../../src/bot/log.js";
import type { Ticket } from "../../src/bot/queue.js";
import { readSettings } from "../../src/bot/settings.js";
import { openStore } from "../../src/bot/store/open.js";
import { connectRedis } from "../../src/bot/store/redis.js";
import { untilAborted } from "../../src/bot/time.js";
import { UserError } from "../../src/errors.js";
import { FakePoet } from "../support/bot.js";
import { HAS_REDIS, openRedis } from "./stage.js";

async function botOn(url: string) {
  const settings = readSettings({ SONNETEER_STORE_URL: url });
  const store = await openStore(settings);
  onTestFinished(() => store.close());
  const [poet, same] = [new FakePoet(), (text: string) => text];
  const bot = new Bot({ settings, store, poet, log: createLog("silent", same), hideSecrets: same, say: same });
  const place = async () => {
    const connected = await connectQueue(url);
    onTestFinished(() => connected.connection.disconnect());
    return connected;
  };
  const work = async () => onTestFinished(startWorker(bot, await place(), settings));
  const beGateway = async () => {
    const workers = new Workers(bot, await place());
    onTestFinished(() => workers.close());
    bot.writeThrough(workers);
    return workers;
  };
  return { bot, store, poet, work, beGateway };
}

async function clientOf(url: string) {
  const client = await connectRedis(url, {});
  onTestFinished(() => client.disconnect());
  return client;
}

describe.runIf(HAS_REDIS)("on Redis", () => {
  test("a store that version 0.1.0 wrote is listed whole, and what expires leaves no trace", async () => {
    const { url } = await openRedis();
    const client = await clientOf(url);
    const record = (value: unknown) => JSON.stringify({ value });
    await client.mset(Object.fromEntries(Array.from({ length: 4500 }, (_, i) => [`sonneteer:old:${i}`, record(i)])));
    await client.set("sonneteer:old:brief", record(0), "PX", 900);
    const { store } = await botOn(url);
    await store.table("new", 50).set("brief", 1);
    await sleep(2000);
    expect((await store.table("old").entries()).size).toBe(4500);
    await store.removeExpired();
    for (const index of ["keys", "expiries"])
      expect(String(await client.zrange(`sonneteer-index:${index}`, "0", "-1"))).not.toContain("brief");
  });

  test("one process at a time has a duty, and one that was cut off gives way", async () => {
    const { url } = await openRedis();
    const stopping = new AbortController();
    const events: string[] = [];
    const candidate = async (name: string) => {
      const { bot, store } = await botOn(url);
      const work = async (ended: AbortSignal) => {
        events.push(`${name} begins`);
        await untilAborted(ended);
        events.push(`${name} ends`);
      };
      return { store, held: new Duties(bot, 1000).hold("x", stopping.signal, { work }) };
    };
    const a = await candidate("a");
    await vi.waitFor(() => expect(events).toEqual(["a begins"]));
    const b = await candidate("b");
    await sleep(1500);
    expect(events).toEqual(["a begins"]);
    const cutOff = vi.spyOn(a.store.leases, "take").mockRejectedValue(new Error("no route"));
    await vi.waitFor(() => expect(events).toContain("b begins"), 5000);
    cutOff.mockRestore();
    await vi.waitFor(() => expect(events).toContain("a ends"), 5000);
    stopping.abort();
    await Promise.all([a.held, b.held]);
    expect([events, await a.store.leases.held()]).toEqual([["a begins", "b begins", "a ends", "b ends"], []]);
  });

  test("workers serve one gateway's command before another's daily post, and pass back refusals and failures", async () => {
    const { url } = await openRedis();
    const [first, second, worker] = await Promise.all([botOn(url), botOn(url), botOn(url)]);
    await Promise.all([first.beGateway(), second.beGateway()]);
    const write = ({ bot }: typeof first, topic: string, lane: Ticket["lane"] = "command") =>
      bot.write({ topic, blockedWords: ["hail"] }, { lane, group: "" });
    const poems = [write(first, "rain", "scheduled")];
    await sleep(200);
    poems.push(write(second, "snow"));
    await sleep(200);
    await worker.work();
    expect((await Promise.all(poems)).map(({ topic }) => topic)).toEqual(["rain", "snow"]);
    expect(worker.poet.requests.map(({ topic }) => topic)).toEqual(["snow", "rain"]);

    await expect(write(first, "hail")).rejects.toEqual(new UserError("Not that topic."));
    worker.poet.whileWriting = () => Promise.reject(new Error("The engine crashed."));
    await expect(write(first, "fog")).rejects.toThrow("A worker failed");
    const client = await clientOf(url);
    expect(await client.keys("sonneteer-live:written:*")).toEqual([]);
    expect(JSON.stringify(await client.xrange("sonneteer-queue:poems:events", "-", "+"))).not.toMatch(
      /\b(?:rain|snow)\b/,
    );
  });

  test("a gateway keeps every worker busy", async () => {
    const { url } = await openRedis();
    const [gateway, ...workers] = await Promise.all([botOn(url), botOn(url), botOn(url)]);
    const view = await gateway.beGateway();
    for (const { poet, work } of workers) {
      poet.whileWriting = () => vi.waitUntil(() => workers.every((it) => it.poet.requests.length > 0), 5000);
      await work();
    }
    await vi.waitUntil(() => view.threads === 2, 5000);
    await Promise.all(["rain", "snow"].map((topic) => gateway.bot.write({ topic }, { lane: "reply", group: "" })));
    expect(workers.map(({ poet }) => poet.requests.length)).toEqual([1, 1]);
  });
});
