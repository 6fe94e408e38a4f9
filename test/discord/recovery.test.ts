import { afterEach, expect, test, vi } from "vitest";
import { discord as kind } from "../../src/adapters/discord/kind.js";
import { parseShardIds } from "../../src/adapters/discord/shards.js";
import { HOUR, MINUTE } from "../../src/bot/time.js";
import { discordBot, openDiscord } from "../support/discord-bot.js";
import { commandData, idsOf, interactionOf, MANAGER, TOKEN } from "../support/discord-payloads.js";
import { type FakeDiscord, HANG_UP } from "../support/fake-discord.js";

const ids = idsOf("10");
afterEach(() => vi.useRealTimers());

const titles = ({ messages }: FakeDiscord) => messages.map(({ content }) => content.split("\n")[0].slice(0, 16));
const missesIn = (logs: string[]) => logs.flatMap((line) => JSON.parse(line).miss ?? []);

test("what was said while it was down is answered once, but nothing from before its first start", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const discord = await openDiscord();
  discord.say("<@900> too early");
  vi.advanceTimersByTime(1000);
  const first = await discordBot({ discord });
  await discord.ask("<@900> rain");
  await discord.ask("hail", { server: null });
  await first.service.stop();
  vi.advanceTimersByTime(HOUR);
  for (let i = 0; i < 150; i++) discord.say("chatter");
  discord.say("<@900> snow");
  discord.say("sleet", { server: null });
  discord.say("<@900> stop", { user: "6", channel: ids.poems });
  discord.say("<@900> fog", { user: "6" });
  discord.say("<@900> mist", { channel: ids.noHistory });

  const second = await first.restart();
  await second.tick();
  await (await second.restart()).tick();
  expect(titles(discord).sort()).toEqual([
    "**On hail**",
    "**On rain**",
    "**On sleet**",
    "**On snow**",
    "I will not reply",
  ]);
  expect(missesIn(second.logs)).toEqual(["history-closed"]);
});

test("the look back is bounded, and says so", async () => {
  const first = await discordBot();
  await first.service.stop();
  for (let i = 0; i < 700; i++) first.discord.say("chatter");
  const { discord, logs } = await first.restart();
  expect(discord.requests.filter(({ path }) => path.endsWith("/messages"))).toHaveLength(5);
  expect(missesIn(logs)).toEqual(["history-long"]);
});

test("a history that cannot be read now is not given up, even by a restart", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const first = await discordBot();
  const { discord } = first;
  await first.service.stop();
  vi.advanceTimersByTime(MINUTE);
  discord.say("<@900> snow");
  vi.advanceTimersByTime(HOUR);
  discord.intercept = (route) => (route.startsWith("GET /channels") ? [503] : undefined);
  const third = await (await first.restart()).restart();
  discord.intercept = undefined;
  await third.tick();
  expect(titles(discord)).toEqual(["**On snow**"]);
});

test("a new session after a lost connection looks back too", async () => {
  const { discord, tick, service } = await discordBot();
  discord.gateway.hangUp(4009);
  discord.say("<@900> snow");
  await vi.waitFor(() => expect(discord.gateway.identifies).toBe(2), 15_000);
  await vi.waitFor(() => expect(service.states()).toEqual({ discord: "up" }));
  await tick();
  expect(titles(discord)).toEqual(["**On snow**"]);
});

test("a first direct message that comes while the store is away is answered when it is back", async () => {
  const { discord, store, settle, tick } = await discordBot();
  store.outage.fails = () => true;
  discord.say("snow", { server: null });
  await settle();
  await tick();
  store.outage.fails = () => false;
  await tick();
  expect(titles(discord)).toEqual(["**On snow**"]);
});

/** A deferred /sonnet whose process hears and does no more. */
async function cutOff() {
  const dead = await discordBot();
  // So that its poem differs from the next process's.
  await dead.poet.write({ topic: "earlier" });
  let revive = () => {};
  dead.poet.whileWriting = () => new Promise<void>((resolve) => (revive = resolve));
  const call = dead.discord.begin(interactionOf(2, commandData("sonnet", { topic: "rain" }, "10"), {}));
  await dead.discord.until(() => call.callback);
  return { ...dead, call, revive: () => revive() };
}

test("a command that a kill cut off gets its poem from the next start", async () => {
  const { discord, store, call, revive } = await cutOff();
  await discordBot({ discord, store });
  expect(call.message).toMatchObject({ content: expect.stringContaining("**On rain**"), components: [{}] });
  expect(await store.dump()).not.toContain(call.payload.token);
  revive();
});

test("a gateway that wakes late leaves its stand-in's poem as it is", async () => {
  const { discord, store, call, revive, service } = await cutOff();
  const standIn = await discordBot({ discord, store });
  expect(call.message.content).toContain("poem 0");
  revive();
  await Promise.all([service.stop(), standIn.service.stop()]);
  expect(discord.requests.filter(({ method }) => method === "PATCH")).toHaveLength(2);
  expect(call.shown.size).toBe(1);
});

test("an apology does not replace a poem that went out while it was being arrived at", async () => {
  const { discord, call, revive, store } = await cutOff();
  store.outage.fails = (_, key) => key?.includes("deferrals");
  const standIn = await discordBot({ discord, store });
  store.outage.fails = () => false;
  standIn.poet.whileWriting = async () => {
    revive();
    await discord.until(() => call.message);
    throw new Error("The worker failed.");
  };
  await standIn.tick();
  expect(standIn.poet.requests).toHaveLength(1);
  expect([...call.shown]).toEqual([expect.stringContaining("**On rain**")]);
});

test("a command whose token has run out is a counted miss", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const { discord, store, revive } = await cutOff();
  vi.advanceTimersByTime(16 * MINUTE);
  expect(missesIn((await discordBot({ discord, store })).logs)).toEqual(["command"]);
  revive();
});

test("an answer that went out unrecorded is not written over", async () => {
  const { discord, store, tick } = await discordBot();
  store.outage.fails = (method) => method === "delete";
  const call = await discord.command("settings show", {}, { permissions: MANAGER });
  await discord.until(() => discord.alerts.length > 0);
  store.outage.fails = () => false;
  await tick();
  expect(call.message.content).toContain("Default voice");
  expect(await store.dump()).not.toContain(call.payload.token);
});

test.each([
  ["a deferral that got through unconfirmed", /callback$/, true],
  ["an edit that did not get through", /^PATCH/, false],
])("%s still ends in the poem", async (_, route, proceeds) => {
  const { discord, poet } = await discordBot();
  discord.intercept = (called, proceed) => {
    if (!route.test(called)) return undefined;
    discord.intercept = undefined;
    if (proceeds) proceed();
    return HANG_UP;
  };
  expect((await discord.command("sonnet", { topic: "rain" })).message.content).toContain("**On rain**");
  expect(poet.requests).toHaveLength(1);
});

test("while the disk is full nothing is deferred: a quick poem is given at once, and a slow one turned down", async () => {
  const { discord, store, poet } = await discordBot({ env: { SONNETEER_COOLDOWN_SECONDS: "5" } });
  store.outage.fails = (method) => method === "set" || method === "swap";
  const answer = (content: string) => ({ type: 4, data: { content: expect.stringContaining(content) } });
  expect((await discord.command("sonnet", { topic: "rain" })).callback).toMatchObject(answer("**On rain**"));
  poet.whileWriting = () => new Promise(() => {});
  expect((await discord.command("sonnet", { topic: "snow" })).callback).toMatchObject(answer("try again"));
});

test("each gateway posts for its own shards' servers, and leaves the others' data alone", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date("2027-07-01T08:00Z") });
  const discord = await openDiscord();
  const servers = [10n, 11n].map((id) => String(id << 22n));
  discord.gateway.servers = servers;
  const shard = (DISCORD_SHARDS: string) => ({ DISCORD_SHARDS, DISCORD_SHARD_COUNT: "2" });
  const even = await discordBot({ discord, env: shard("0") });
  await discord.command("daily set", { time: "9", timezone: "UTC" }, { permissions: MANAGER, server: servers[0] });
  const odd = await discordBot({ discord, env: shard("1"), store: even.store });
  await discord.command("daily set", { time: "9", timezone: "UTC" }, { permissions: MANAGER, server: servers[1] });
  vi.setSystemTime("2027-07-01T09:00Z");
  for (const [i, { tick }] of [even, odd].entries()) {
    await tick();
    expect(discord.messages.map(({ channel_id }) => channel_id)).toEqual(servers.slice(0, i + 1).map((id) => `${id}1`));
  }
});

test("shards are named as people write them, and must fit the count", () => {
  expect(["3", "0-2", "4, 0 - 1", "2-1", "a", "1,", "0-99999999999"].map(parseShardIds)).toEqual([
    [3],
    [0, 1, 2],
    [0, 1, 4],
    ...Array(4).fill(undefined),
  ]);
  for (const DISCORD_SHARD_COUNT of [undefined, "2"])
    expect(() => kind.configure({ DISCORD_TOKEN: TOKEN, DISCORD_SHARDS: "2", DISCORD_SHARD_COUNT })).toThrow(
      "DISCORD_SHARD_COUNT",
    );
});
