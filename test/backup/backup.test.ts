import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { mastodon } from "../../src/adapters/mastodon/kind.js";
import { backUp, restore } from "../../src/bot/store/backup.js";
import { lockService } from "../../src/bot/store/service-lock.js";
import { Store } from "../../src/bot/store/store.js";
import { DAY, HOUR, MINUTE } from "../../src/bot/time.js";
import { folderWith } from "../folders.js";
import { FakeMastodon } from "../social/fake-mastodon.js";
import { advance, stage } from "../social/stage.js";
import { discordBot } from "../support/discord-bot.js";
import { emptyPlace, STORE_URLS } from "./stores.js";

const newFile = () => join(folderWith(), "state.backup");
const RESTORED = { "restores:last": expect.any(Number) };

async function smallBackup() {
  const source = await emptyPlace(undefined, folderWith({ "voices/zoë.json": "\uFEFF{ }\r\n" }));
  await source.store.table("discord-servers").set("10", { blockedWords: ["🌊\0\n"] });
  await source.store.table("unknown", DAY).set("a:b", null);
  const file = newFile();
  await backUp(source, file);
  return { source, file };
}

/** A Mastodon bot that has answered ann, and whose reply to bob is waiting. */
async function busyBot() {
  const staged = await stage(mastodon, new FakeMastodon(), { DAILY_TIME: "09:00", DAILY_FORM: "couplet" });
  const { server, start, mention } = staged;
  const source = await emptyPlace();
  const startOn = ({ store }) => start({ store });
  const app = await startOn(source);
  mention("ann", "a couplet about rain");
  await app.run();
  mention("bob", "a couplet about snow");
  server.fail("post", "limited");
  await app.run();
  const file = newFile();
  await backUp(source, file);
  const answered = () => server.posts.map(({ parent }) => parent?.author ?? "daily").sort();
  return { source, file, app, startOn, mention, answered, server };
}

describe.each(STORE_URLS)("into the store at %s", (storeUrl) => {
  test("records, their expiry and voices make the round trip", async () => {
    const { source, file } = await smallBackup();
    const target = await emptyPlace(storeUrl);
    expect(await restore(target, file)).toMatchObject({ records: 2, voices: 1, safetyCopy: undefined });
    const [again, back] = [newFile(), await emptyPlace()];
    await backUp(target, again);
    await restore(back, again);
    expect(await back.values()).toEqual({ ...(await source.values()), ...RESTORED });
    const [[lasting, , brief], [, original]] = [await back.records(), await source.records()];
    expect(lasting.expires).toBeUndefined();
    expect(brief.expires).toBeCloseTo(original.expires, -2);
    expect(readFileSync(join(back.dataFolder, "voices/zoë.json"), "utf8")).toBe("\uFEFF{ }\r\n");
  });

  test("a move sends what was waiting or came meanwhile, and nothing twice", async () => {
    const { source, file, app, startOn, mention, answered } = await busyBot();
    await app.stop();
    mention("cat", "a couplet about hail");
    advance(2 * HOUR);
    // Out of the same folder's SQLite, a move needs no flag.
    const target = await emptyPlace(storeUrl, storeUrl && source.dataFolder);
    expect(await restore(target, file, { move: !storeUrl })).toMatchObject({ isMove: true, dropped: [] });
    await (await startOn(target)).run();
    expect(answered()).toEqual(["ann", "bob", "cat", "daily"]);
    expect(await restore(await emptyPlace(storeUrl, target.dataFolder), file)).toMatchObject({ isMove: false });
  });

  test("an old backup repeats nothing, even in the minute of the daily post, and the bot then carries on", async () => {
    const { source, file, app, startOn, mention, answered, server } = await busyBot();
    mention("cat", "a couplet about hail");
    await app.run(HOUR);
    await app.stop();
    expect(answered()).toEqual(["ann", "bob", "cat", "daily"]);

    const target = await emptyPlace(storeUrl, storeUrl && source.dataFolder);
    expect((await restore(target, file)).dropped).toEqual([expect.stringMatching(/^mastodon:reply:/)]);
    // Calls are counted, since Mastodon's idempotency key would hide a repeat.
    const calls = server.count("post");
    const next = await startOn(target);
    await next.run(30 * MINUTE);
    expect(server.count("post")).toBe(calls);
    mention("dan", "a couplet about fog");
    await next.run();
    await next.run(DAY);
    expect(answered()).toEqual(["ann", "bob", "cat", "daily", "daily", "dan"]);
  });

  test.each([HOUR, 9 * DAY])("a stop or start said since the backup holds after a restore %i ms on", async (ms) => {
    const { source, app, startOn, mention, server } = await busyBot();
    mention("eve", "stop");
    await app.run(HOUR);
    const file = newFile();
    await backUp(source, file);
    for (const [author, text] of [
      ["cat", "stop"],
      ["dan", "stop"],
      ["dan", "start"],
      ["eve", "start"],
      ["fay", "help"],
    ]) {
      mention(author, text);
      await app.run(MINUTE);
    }
    await app.stop();
    advance(ms);

    const target = await emptyPlace(storeUrl);
    await restore(target, file);
    const calls = server.count("post");
    // Before the next start, which a dropped cursor would have skipped.
    for (const author of ["cat", "dan", "eve"]) mention(author, `a couplet about ${author}`);
    const next = await startOn(target);
    await next.run(MINUTE);
    await (await startOn(target)).run(MINUTE);
    expect(next.poet.requests.map(({ topic }) => topic).sort()).toEqual(["dan", "eve"]);
    expect(server.count("post")).toBe(calls + 2);
    expect(next.logs.join()).not.toContain('"miss"');
  });

  test("Discord's look back after a restore answers nothing twice, and finds a stop", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => void vi.useRealTimers());
    const [source, target, file] = [await emptyPlace(), await emptyPlace(storeUrl), newFile()];
    const { discord, service } = await discordBot({ store: source.store });
    await discord.ask("rain", { server: null });
    await backUp(source, file);
    advance(MINUTE);
    await discord.ask("<@900> snow");
    await discord.ask("hail", { server: null });
    await discord.ask("<@900> stop", { user: "6" });
    await service.stop();
    // Past Discord's memory of nonces, which would hide a repeat.
    advance(HOUR);
    await restore(target, file);
    advance(MINUTE);
    discord.say("<@900> fog", { user: "6" });
    discord.say("<@900> mist");

    const next = await discordBot({ discord, store: target.store });
    await next.tick();
    await (await next.restart()).tick();
    expect(discord.messages.slice(4).map(({ content }) => content.split("\n")[0])).toEqual(["**On mist**"]);
  });

  test("a restore is refused while a process on another machine holds a lease", async () => {
    const [{ file }, target] = [await smallBackup(), await emptyPlace(storeUrl)];
    await target.store.leases.take("gateway", MINUTE);
    await expect(restore(target, file)).rejects.toThrow("Stop every gateway and worker");
    await target.store.leases.release("gateway");
    expect(await target.values()).toEqual({});
  });

  test("existing data is replaced only on request, saved first, and a stop outlasts it", async () => {
    const { source, file } = await smallBackup();
    const target = await emptyPlace(storeUrl, folderWith({ "voices/zoë.json": "new", "voices/other.json": "kept" }));
    await expect(restore(target, file)).rejects.toThrow("different zoë.json");
    await target.store.table("discord-servers").set("20", {});
    await target.store.table("stops").set("x:1", 5);
    const before = await target.values();
    await expect(restore(target, file)).rejects.toThrow("--replace");
    expect(await target.values()).toEqual(before);

    const { safetyCopy } = await restore(target, file, { replace: true });
    expect(await target.values()).toEqual({ ...(await source.values()), ...RESTORED, "stops:x:1": 5 });
    expect(readFileSync(join(target.dataFolder, "voices/other.json"), "utf8")).toBe("kept");
    await restore(target, safetyCopy, { replace: true });
    expect(await target.values()).toEqual({ ...before, ...RESTORED });
    expect(readFileSync(join(target.dataFolder, "voices/zoë.json"), "utf8")).toBe("new");
  });
});

test("a move that is cut short at any write never answers an answered mention", async () => {
  const { source, file, app, startOn } = await busyBot();
  await app.stop();
  const putRow = Store.prototype.putRow;
  const spy = vi.spyOn(Store.prototype, "putRow");
  onTestFinished(() => spy.mockRestore());
  for (let allowed = 0; allowed < (await source.records()).length; allowed++) {
    let left = allowed;
    spy.mockImplementation(async function (row) {
      if (left-- <= 0) throw new Error("disk full");
      return putRow.call(this, row);
    });
    const target = await emptyPlace();
    await expect(restore(target, file, { move: true })).rejects.toThrow("stopped part way (disk full)");
    const next = await startOn(target);
    await next.stop();
    expect(next.poet.requests.map(({ topic }) => topic)).not.toContain("rain");
  }
});

test("a record that has expired since the backup stays gone", async () => {
  const { file } = await smallBackup();
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 2 * DAY });
  onTestFinished(() => void vi.useRealTimers());
  expect(await restore(await emptyPlace(), file)).toMatchObject({ records: 1 });
});

test("beside a running service, backup works and restore is refused", async () => {
  const { source, file } = await smallBackup();
  onTestFinished(lockService(source.dataFolder));
  expect(await backUp(source, newFile())).toMatchObject({ records: 2 });
  await expect(restore(source, file, { replace: true })).rejects.toThrow("Another Sonneteer service");
});

test("the file is its owner's alone, and only an earlier backup is ever overwritten", async () => {
  const { source, file } = await smallBackup();
  await expect(backUp(source, file)).rejects.toThrow("--replace");
  await backUp(source, file, { replace: true });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(readdirSync(join(file, ".."))).toEqual(["state.backup"]);
  await expect(backUp(source, join(source.dataFolder, "sonneteer.sqlite"), { replace: true })).rejects.toThrow(
    "left alone",
  );
  await expect(backUp(source, join(file, "below"))).rejects.toThrow("Cannot write");
});

test("a folder with no store is not passed off as an empty backup", async () => {
  const [dataFolder, file] = [join(folderWith(), "data"), newFile()];
  await expect(backUp({ dataFolder, storeUrl: undefined }, file)).rejects.toThrow("nothing to back up");
  expect([existsSync(dataFolder), existsSync(file)]).toEqual([false, false]);
});

const edited = (from: string | RegExp, to: string) => (bytes: Buffer) =>
  gzipSync(gunzipSync(bytes).toString().replace(from, to));

test.each([
  ["cut short", (bytes: Buffer) => bytes.subarray(0, -5), "damaged"],
  ["with one bit wrong", (bytes: Buffer) => bytes.map((byte, i) => (i === 150 ? byte ^ 1 : byte)), "damaged"],
  ["that is empty", () => "", "damaged"],
  ["without a line", edited(/.*unknown.*\n/, ""), "damaged"],
  ["with a voice outside the folder", edited("zoë", "../zoë"), "damaged"],
  ["of a later layout", edited('"format":1', '"format":2'), "Upgrade"],
  ["of a later store", edited(/"storeFormat":\d+/, '"storeFormat":99'), "Upgrade"],
])("a file %s changes nothing", async (_, spoil, reason) => {
  const { file } = await smallBackup();
  writeFileSync(file, spoil(readFileSync(file)));
  const target = await emptyPlace();
  await target.store.table("discord-servers").set("20", {});
  await expect(restore(target, file, { replace: true })).rejects.toThrow(reason);
  expect(await target.values()).toEqual({ "discord-servers:20": {} });
  expect(existsSync(join(target.dataFolder, "voices"))).toBe(false);
});
