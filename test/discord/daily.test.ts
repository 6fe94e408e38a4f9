import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { discordBot, openDiscord } from "../support/discord-bot.js";
import { idsOf, MANAGER } from "../support/discord-payloads.js";
import type { FakeDiscord } from "../support/fake-discord.js";

const ids = idsOf("10");
const NINE_IN_LONDON = { time: "9am", timezone: "london" };
beforeEach(() => vi.useFakeTimers({ toFake: ["Date"], now: new Date("2027-07-01T07:00Z") }));
afterEach(() => vi.useRealTimers());

async function daily(discord: FakeDiscord, action: string, values = {}, server = "10") {
  const { message, isPrivate } = await discord.command(`daily ${action}`, values, { permissions: MANAGER, server });
  expect(isPrivate).toBe(true);
  return message.content;
}

test("posts the previewed poem once at the local time, through a reconnect and a restart, pinging one role", async () => {
  const first = await discordBot();
  const { discord } = first;
  const values = { ...NINE_IN_LONDON, channel: ids.poems, role: ids.readers, themes: "rain, snow", form: "quatrain" };
  expect(await daily(discord, "set", values)).toMatch(/<#102> at 09:00, Europe\/London[\s\S]*Next:\*\* 2027-07-01/);
  const preview = await daily(discord, "preview");
  vi.setSystemTime("2027-07-01T07:59Z");
  await first.tick();
  expect(discord.messages).toEqual([]);

  vi.setSystemTime("2027-07-01T08:00Z");
  discord.gateway.ready();
  await first.settle();
  await Promise.all([first.tick(), first.tick()]);
  const { tick } = await first.restart();
  await tick();
  expect(discord.messages).toMatchObject([
    {
      channel_id: ids.poems,
      content: preview.replace("For 2027-07-01:\n", "<@&108>"),
      allowed_mentions: { parse: [], roles: [ids.readers] },
    },
  ]);
  expect(await daily(discord, "show")).toMatch(/Next:\*\* 2027-07-02[\s\S]*Last:\*\* 2027-07-01, posted/);
});

test.each([
  [{ ...NINE_IN_LONDON, channel: ids.readOnly }, "Give me Send Messages"],
  [{ ...NINE_IN_LONDON, role: "10" }, "never ping everyone"],
  [{ ...NINE_IN_LONDON, role: ids.staff }, "may not ping that role"],
  [{ ...NINE_IN_LONDON, themes: "rain, forbidden" }, "Theme 2 of your list"],
  [{ time: "25:00", timezone: "UTC" }, "Give a time of day"],
  [{ time: "9:00", timezone: "EST" }, "Give a timezone"],
  [{ time: "9:00" }, "Give a timezone"],
])("/daily set %j is refused at once", async (values, reason) => {
  const { discord } = await discordBot();
  expect(await daily(discord, "set", values)).toContain(reason);
  expect(await daily(discord, "show")).toContain("no daily poem");
});

test("now stands for the day's post; off stops it; set changes only what it names", async () => {
  const { discord, tick } = await discordBot();
  await daily(discord, "set", { ...NINE_IN_LONDON, themes: "rain", voice: "keats" });
  expect(await daily(discord, "now")).toContain("posted");
  expect(await daily(discord, "now")).toContain("already");
  vi.setSystemTime("2027-07-01T08:00Z");
  await tick();
  await daily(discord, "off");
  vi.setSystemTime("2027-07-02T08:00Z");
  await tick();
  expect(discord.messages).toHaveLength(1);
  expect(await daily(discord, "set", { time: "18:30", clear: "themes" })).toMatch(
    /18:30, Europe\/London.*\n.*Keats\n.*calendar/,
  );
});

test.each(["preview", "now"])("/daily %s within the cooldown is refused, and writes nothing", async (action) => {
  const { discord, poet } = await discordBot({ env: { SONNETEER_COOLDOWN_SECONDS: "60" } });
  await daily(discord, "set", NINE_IN_LONDON);
  await discord.command("sonnet", { topic: "rain" });
  expect(await daily(discord, action)).toBe("One at a time, please. Try again in 60 s.");
  expect([poet.requests.length, discord.messages.length]).toEqual([1, 0]);
  vi.advanceTimersByTime(60_000);
  await daily(discord, action);
  expect(poet.requests).toHaveLength(2);
});

test("a broken channel holds up no other; its managers see why, and a deleted one is retired", async () => {
  const discord = await openDiscord();
  discord.gateway.servers = ["10", "20", "30"];
  const { tick } = await discordBot({ discord });
  for (const server of discord.gateway.servers) await daily(discord, "set", NINE_IN_LONDON, server);
  discord.intercept = (route) => {
    if (route === "POST /channels/101/messages") return [403, { code: 50013, message: "Missing Permissions" }];
    return route === "POST /channels/201/messages" ? [404, { code: 10003, message: "Unknown Channel" }] : undefined;
  };
  for (const time of ["2027-07-01T08:00Z", "2027-07-01T08:30Z", "2027-07-02T08:00Z"]) {
    vi.setSystemTime(time);
    await tick();
  }
  expect(discord.messages.map(({ channel_id }) => channel_id)).toEqual(["301", "301"]);
  expect(discord.requests.flatMap(({ status }) => (status >= 400 ? [status] : [])).sort()).toEqual([403, 403, 404]);
  expect(await daily(discord, "show")).toContain("failed. I may not post in the channel");
  expect(await daily(discord, "show", {}, "20")).toContain("is off. The channel does not exist");

  discord.intercept = undefined;
  expect(await daily(discord, "now")).toContain("posted");
});

test("a command does not wait behind a crowd of daily posts", async () => {
  const discord = await openDiscord();
  discord.gateway.servers = Array.from({ length: 12 }, (_, i) => `${10 + i}`);
  const { service } = await discordBot({ discord });
  for (const server of discord.gateway.servers) await daily(discord, "set", NINE_IN_LONDON, server);
  vi.setSystemTime("2027-07-01T08:00Z");
  await service.tick();
  await discord.command("sonnet");
  expect(discord.messages.length).toBeLessThan(12);
  await discord.until(() => discord.messages.length === 12);
});

test("themes are shown and stored only as the screening leaves them", async () => {
  const { discord, store } = await discordBot();
  const answer = await daily(discord, "set", { ...NINE_IN_LONDON, themes: "Greg still lives at home, Greg" });
  expect(answer).toMatch(/Themes:\*\* Greg\n.*on Greg$/);
  expect(await store.dump()).not.toContain("lives");
  await discord.command("settings block", { words: "rain" }, { permissions: MANAGER });
  expect(await daily(discord, "set", { themes: "rain" })).toContain("Theme 1 of your list");
});

test("managers are told beforehand when their blocked words leave no theme", async () => {
  const { discord } = await discordBot();
  await daily(discord, "set", { ...NINE_IN_LONDON, themes: "rain" });
  await discord.command("settings block", { words: "rain" }, { permissions: MANAGER });
  expect(await daily(discord, "show")).toMatch(/Next:\*\* 2027-07-01, but its theme cannot be used. Not that topic.$/);
});

test("a post that may be out is not sent again by off, set and now", async () => {
  const { discord, tick } = await discordBot();
  await daily(discord, "set", NINE_IN_LONDON);
  discord.intercept = (route, proceed) => (route.includes("/channels/") && proceed() ? [504] : undefined);
  vi.setSystemTime("2027-07-01T08:00Z");
  await tick();
  discord.intercept = undefined;
  await daily(discord, "off");
  await daily(discord, "set");
  await daily(discord, "now");
  expect(discord.messages).toHaveLength(1);
});
