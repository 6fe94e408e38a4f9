import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Records } from "../../src/adapters/discord/records.js";
import { mastodon } from "../../src/adapters/mastodon/kind.js";
import { openStore } from "../../src/bot/store/open.js";
import { DAY, HOUR } from "../../src/bot/time.js";
import { packagePath } from "../../src/package-files.js";
import { folderWith } from "../folders.js";
import { FakeMastodon } from "../social/fake-mastodon.js";
import { stage } from "../social/stage.js";
import { discordBot } from "../support/discord-bot.js";

// Release 0.1.0 wrote this file while serving all four fake platforms, until 09:00 UTC. Never write it again.
async function releasedStore() {
  vi.useFakeTimers({ toFake: ["Date"] }).setSystemTime("2027-03-01T09:30Z");
  const dataFolder = folderWith();
  copyFileSync(packagePath("test/backup/store-0.1.0.sqlite"), join(dataFolder, "sonneteer.sqlite"));
  const store = await openStore({ dataFolder, storeUrl: undefined });
  onTestFinished(() => void vi.useRealTimers());
  return store;
}

test("every record of a 0.1.0 store is there", async () => {
  const counts = {};
  for (const { name } of await (await releasedStore()).rows())
    counts[name.split(":")[0]] = (counts[name.split(":")[0]] ?? 0) + 1;
  expect(counts).toMatchObject({
    "bluesky-sessions": 1,
    cursors: 3,
    daily: 2,
    "discord-memberships": 1,
    "discord-poems": 2,
    "discord-servers": 1,
    outbox: 1,
    outcomes: 6,
    "passed-over": 1,
    stops: 1,
    turns: 5,
    "x-posts": 1,
    "x-reads": 1,
  });
});

test("a Discord server keeps its settings and poems, and its schedule goes on the next day", async () => {
  const { bot, discord, poet, tick } = await discordBot({ store: await releasedStore() });
  const records = new Records(bot);
  expect(await records.settingsOf("10")).toMatchObject({ blockedWords: ["hail"], mentionChannels: ["102"] });
  expect(await records.poems.get("10:5:1609847694950404104")).toMatchObject({ title: "On the sea", stanzas: [4] });
  await tick();
  expect(discord.messages).toEqual([]);
  vi.setSystemTime(Date.now() + DAY);
  await tick();
  expect(discord.messages).toMatchObject([{ channel_id: "102", allowed_mentions: { roles: ["108"] } }]);
  expect(poet.requests).toMatchObject([{ topic: "snow", form: "quatrain", voice: "keats" }]);
});

test("on Mastodon the waiting reply goes out, the day's post is not repeated, and a stop still holds", async () => {
  const { server, start, mention } = await stage(mastodon, new FakeMastodon(), { DAILY_TIME: "09:00" });
  const store = await releasedStore();
  server.add({ id: "115000000000000007", author: "cat", text: "a quatrain about snow", namesBot: true });
  const app = await start({ store });
  mention("bob", "a couplet about rain");
  await app.run(HOUR);
  expect(server.posts.map(({ parent, text }) => [parent?.author, text.split("\n")[0]])).toEqual([["cat", "On snow"]]);
  expect(app.poet.requests).toEqual([]);
});
