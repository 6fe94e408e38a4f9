import { afterEach, expect, test, vi } from "vitest";
import { discordBot, openDiscord } from "../support/discord-bot.js";
import { BOT, commandData, idsOf, interactionOf, MANAGER, userOf } from "../support/discord-payloads.js";

const ids = idsOf("10");
const POSTS = /^POST \/channels/;
afterEach(() => vi.useRealTimers());

test("answers a mention and a first direct message, pinging nobody", async () => {
  const { discord, poet } = await discordBot();
  const reply = await discord.ask("<@900> write me a quatrain about the sea like Keats");
  expect(reply).toMatchObject({
    channel_id: ids.general,
    message_reference: { fail_if_not_exists: false },
    allowed_mentions: { parse: [], roles: [], replied_user: false },
    enforce_nonce: true,
  });
  expect((await discord.ask("sad", { server: null })).content).toContain("**On sad**");
  expect(poet.requests[0]).toEqual({ topic: "the sea", form: "quatrain", voice: "keats" });
  expect((await discord.press(reply, "Remove")).isDeleted).toBe(true);
});

test("ignores itself, bots, webhooks, @everyone, its other roles, and talk under its poems", async () => {
  const { discord, settle } = await discordBot();
  discord.say("<@900> rain", {}, { author: BOT });
  discord.say("<@900> rain", {}, { author: { ...userOf("8"), bot: true } });
  discord.say("<@900> rain", {}, { webhook_id: "3" });
  discord.say("@everyone rain");
  discord.say(`<@&${ids.readers}> rain`);
  discord.say("rain");
  for (const text of ["Thanks!", "", "my grandmother's garden"]) discord.say(text, {}, { type: 19, mentions: [BOT] });
  await settle();
  expect(discord.messages).toEqual([]);
  expect((await discord.ask("write a sonnet about snow", {}, { type: 19, mentions: [BOT] })).content).toContain(
    "On snow",
  );
});

test("a mention of its own role gets a hint instead of silence", async () => {
  const { discord } = await discordBot();
  expect((await discord.ask(`<@&${ids.botRole}> rain`)).content).toContain("my role");
});

test("a message that is delivered again, even after a restart, is answered once", async () => {
  const first = await discordBot();
  const message = first.discord.say("<@900> rain");
  first.discord.gateway.dispatch("MESSAGE_CREATE", message);
  await first.settle();
  const { discord, settle } = await first.restart();
  discord.gateway.dispatch("MESSAGE_CREATE", message);
  await settle();
  expect(discord.requests.filter(({ method, path }) => POSTS.test(`${method} ${path}`))).toHaveLength(1);
});

test("keeps to the channels that the server chose and its own permissions", async () => {
  const { discord, settle } = await discordBot();
  discord.say("<@900> rain", { channel: ids.readOnly });
  expect((await discord.ask("<@900> rain", { channel: ids.noHistory })).message_reference).toBeUndefined();
  await discord.command("settings mentions", { where: "add", channel: ids.poems }, { permissions: MANAGER });
  discord.say("<@900> rain");
  await discord.ask("<@900> rain", { channel: ids.poems });
  await discord.command("settings mentions", { where: "nowhere" }, { permissions: MANAGER });
  discord.say("<@900> rain", { channel: ids.poems });
  await settle();
  expect(discord.messages.map(({ channel_id }) => channel_id)).toEqual([ids.noHistory, ids.poems]);
  expect(discord.requests.filter(({ status }) => status >= 400)).toEqual([]);
});

test.each([
  ["at once, by its nonce", ids.general, 1, 0, "sent"],
  ["after the nonce is forgotten, in the history", ids.general, 99, 10, "sent"],
  ["with no history to read, by not trying again", ids.noHistory, 99, 10, "doubtful"],
])("a 504 that hides a success leaves one copy: %s", async (_, channel, failures, minutes, status) => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const { discord, bot, settle, tick } = await discordBot();
  let left = failures;
  discord.intercept = (route, proceed) => (route.includes("/channels/") && left-- > 0 && proceed() ? [504] : undefined);
  const { id } = discord.say("<@900> rain", { channel });
  await settle();
  left = 0;
  vi.advanceTimersByTime(minutes * 60_000);
  await tick();
  expect(discord.messages).toHaveLength(1);
  expect((await bot.courier.outcomeOf("discord", `reply:${id}`))?.status).toBe(status);
});

test("a reply that an outage swallowed is sent after a restart", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const first = await discordBot();
  first.discord.intercept = (route) => (POSTS.test(route) ? [503] : undefined);
  first.discord.say("<@900> rain");
  await first.settle();
  first.discord.intercept = undefined;
  vi.advanceTimersByTime(10 * 60_000);
  const { discord, tick } = await first.restart();
  await tick();
  expect(discord.messages.map(({ content }) => content.split("\n")[0])).toEqual(["**On rain**"]);
});

test("a bad token is not retried, and reaches the log and the webhook without the token", async () => {
  const { discord, isUp, logs } = await discordBot({ env: { DISCORD_TOKEN: "a-revoked-token" } });
  expect(isUp).toBe(false);
  expect(discord.alerts.map(({ content }) => content)).toEqual([
    expect.stringContaining("Discord refused DISCORD_TOKEN"),
  ]);
  expect(logs.join()).toContain("DISCORD_TOKEN");
  expect(logs.join()).not.toContain("a-revoked-token");
});

test("a token that is revoked while the bot runs raises an alert", async () => {
  const { discord } = await discordBot();
  discord.gateway.hangUp(4004);
  await discord.until(() => discord.alerts.length > 0);
  expect(discord.alerts[0].content).toContain("DISCORD_TOKEN");
});

test("does not spend the day's last logins", async () => {
  const discord = await openDiscord();
  discord.loginsLeft = 20;
  void discordBot({ discord });
  await discord.until(() => discord.alerts.length > 0);
  expect([discord.alerts[0].content, discord.gateway.identifies]).toEqual([expect.stringContaining("too often"), 0]);
});

test("a dry run prints what would go out, and makes no call that writes", async () => {
  const { discord, said } = await discordBot({ dryRun: true });
  discord.say("<@900> rain");
  discord.begin(interactionOf(2, commandData("sonnet", { topic: "snow" }, "10"), {}));
  await vi.waitFor(() => expect(said.filter((text) => /^Dry run[\s\S]*On (rain|snow)/.test(text))).toHaveLength(2));
  expect(discord.requests.filter(({ method }) => method !== "GET")).toEqual([]);
});
