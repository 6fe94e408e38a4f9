import { describe, expect, onTestFinished, test, vi } from "vitest";
import { FakeMastodon } from "../social/fake-mastodon.js";
import { openDiscord } from "../support/discord-bot.js";
import { commandData, interactionOf, MANAGER } from "../support/discord-payloads.js";
import { freePort, kill } from "../support/redis-server.js";
import { HAS_REDIS, machine, openRedis } from "./stage.js";

const CONNECTED = "Connected to Discord";
const WORKING = "Writing poems";
const PATIENCE = { timeout: 60_000, interval: 100 };

async function openMastodon() {
  const mastodon = await new FakeMastodon().listen();
  onTestFinished(() => mastodon.close());
  return mastodon;
}

test("a role without Redis, or a gateway without credentials, is refused with the fix", async () => {
  const run = machine({ SONNETEER_ROLE: "gateway" });
  const ends = await Promise.all([run().ended, run({ SONNETEER_STORE_URL: "redis://127.0.0.1:1" }).ended]);
  expect(ends).toMatchObject([
    { code: 1, stderr: expect.stringMatching(/^SONNETEER_STORE_URL must be a redis.*\n$/) },
    { code: 1, stderr: expect.stringMatching(/^A gateway needs.*\n$/) },
  ]);
});

describe.runIf(HAS_REDIS)("with Redis", () => {
  test("one process with only the URL does everything, keeps its folder to itself, and outlasts Redis", async () => {
    const [redis, discord] = await Promise.all([openRedis(), openDiscord()]);
    const run = machine({ ...discord.env, SONNETEER_STORE_URL: redis.url, SONNETEER_LEASE_SECONDS: "" });
    const service = run();
    await service.says(CONNECTED);
    expect((await discord.ask("<@900> a couplet about rain")).content).toMatch(/rain/i);
    const [second, doctor] = await Promise.all([run().ended, run({}, "doctor").ended]);
    expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining("Another Sonneteer service") });
    expect(doctor).toMatchObject({ code: 0, stdout: expect.stringContaining("discord:all; worker threads: 1\n") });

    await redis.stop();
    await redis.start();
    const ask = () => discord.command("sonnet", { topic: "snow", form: "couplet" }, { user: String(Date.now()) });
    await vi.waitFor(async () => expect((await ask()).message.content).toMatch(/snow/i), PATIENCE);
    const { code, ms, stderr } = await service.stop();
    expect([code, ms < 10_000]).toEqual([0, true]);
    for (const line of stderr.trim().split("\n")) expect(JSON.parse(line)).toHaveProperty("level");
  });

  test("a killed gateway's and a killed worker's work is done once, by the others", async () => {
    const [redis, discord, mastodon, port] = await Promise.all([
      openRedis(),
      openDiscord(),
      openMastodon(),
      freePort(),
    ]);
    const run = machine({ SONNETEER_STORE_URL: redis.url });
    const gateway = { ...discord.env, ...mastodon.env, MASTODON_POLL_SECONDS: "5", SONNETEER_ROLE: "gateway" };
    const [first, doomed] = [run(gateway), run({ SONNETEER_ROLE: "worker" })];
    await Promise.all([first.says(CONNECTED), first.says("Signed in"), doomed.says(WORKING)]);
    const second = run({ ...gateway, SONNETEER_METRICS_PORT: String(port) });
    await second.says("Standing by", 2);
    const health = async () => (await fetch(`http://127.0.0.1:${port}/health`)).json();
    expect(await health()).toMatchObject({ ok: true, platforms: { discord: "standby", mastodon: "standby" } });
    expect(discord.gateway.connections).toBe(1);

    const manager = { permissions: MANAGER, user: "8" };
    await discord.command("daily set", { time: "23:59", timezone: "UTC", form: "couplet" }, manager);
    await discord.command("daily now", {}, manager);
    const call = discord.begin(interactionOf(2, commandData("sonnet", { topic: "snow" }, "10"), {}));
    await discord.until(() => call.callback);
    await Promise.all([kill(first.child), kill(doomed.child)]);
    expect(call.message).toBeUndefined();
    const said = discord.say("<@900> a couplet about rain", { user: "6" });
    const tooted = mastodon.add({ author: "ann", text: "a couplet about the sea", namesBot: true });
    const worker = run({ SONNETEER_ROLE: "worker" });

    await vi.waitUntil(() => call.message && discord.messages.length > 1 && mastodon.posts.length > 0, PATIENCE);
    expect((await discord.command("daily now", {}, { ...manager, user: "9" })).message.content).toContain("already");
    expect(await health()).toMatchObject({ ok: true, platforms: { discord: "up", mastodon: "up" } });
    const ends = await Promise.all([second.stop(), worker.stop()]);
    expect(ends.map(({ code, ms }) => [code, ms < 10_000])).toEqual(Array(2).fill([0, true]));
    expect(call.message.content).toMatch(/snow/i);
    expect(discord.messages.map((it) => it.message_reference?.message_id)).toEqual([undefined, said.id]);
    expect(mastodon.posts.map(({ parent }) => parent)).toEqual([tooted]);
  });
});

test.each(HAS_REDIS ? ["SQLite", "Redis"] : ["SQLite"])(
  "on %s, SIGTERM ends it within 10 s while all around it hangs, and the next start sends what was in hand",
  async (store) => {
    const [redis, mastodon] = await Promise.all([store === "Redis" ? openRedis() : undefined, openMastodon()]);
    const run = machine({ ...mastodon.env, MASTODON_POLL_SECONDS: "5", SONNETEER_STORE_URL: redis?.url });
    const first = run();
    await vi.waitUntil(() => mastodon.count("read") > 0, PATIENCE);
    const endless = new Response(new ReadableStream());
    mastodon.fail("post", endless);
    mastodon.add({ author: "ann", text: "a couplet about rain", namesBot: true });
    await vi.waitUntil(() => mastodon.count("post") > 0, PATIENCE);
    redis?.process?.kill("SIGSTOP");
    const { code, ms } = await first.stop();
    redis?.process?.kill("SIGCONT");
    expect([code, ms < 10_000, mastodon.posts]).toEqual([0, true, []]);

    const second = run();
    await second.says("delivery sent");
    expect((await second.stop()).code).toBe(0);
    expect(mastodon.posts).toHaveLength(1);
  },
);
