import { expect, test } from "vitest";
import { bluesky } from "../../src/adapters/bluesky/kind.js";
import { DAY, HOUR, MINUTE } from "../../src/bot/time.js";
import { FakeBluesky } from "./fake-bluesky.js";
import { BOT } from "./fake-server.js";
import { advance, stage } from "./stage.js";

const setUp = (env = {}) => stage(bluesky, new FakeBluesky(), env);

test("one login lasts through polls, expired access tokens, restarts and other commands", async () => {
  const { server, open, start, mention } = await setUp();
  const first = await start();
  await (await open({ store: first.store })).platform.check();
  for (let i = 0; i < 3; i++) await first.run(3 * HOUR);
  await first.stop();
  advance(DAY);
  const second = await start({ store: first.store });
  mention("ann", "couplet on rain");
  await second.run();
  expect([server.logins, server.posts.length]).toEqual([1, 1]);
  expect(`${first.logs}${second.logs}`).not.toContain("-jwt-");
});

test("a session that has ended is replaced by one new login", async () => {
  const { server, start, mention } = await setUp();
  const app = await start();
  for (const name of ["ann", "bob", "cat"]) mention(name, `couplet on ${name}`);
  app.poet.whileWriting = async () => server.logins === 1 && server.tokens.clear();
  await app.run();
  expect([server.logins, server.posts.length, app.alerts()]).toEqual([2, 3, []]);
});

test("an outage while renewing a token costs no login", async () => {
  const { server, start, mention } = await setUp();
  const app = await start();
  server.fail("signIn", "down", { times: 4 });
  mention("ann", "couplet on rain");
  await app.run(3 * HOUR);
  for (let i = 0; i < 3; i++) await app.run(MINUTE);
  expect([server.logins, server.posts.length, app.alerts()]).toEqual([1, 1, []]);
});

test("a revoked password is tried at most once an hour", async () => {
  const { server, start } = await setUp();
  const app = await start();
  server.isRevoked = true;
  for (let i = 0; i < 12; i++) await app.run(15 * MINUTE);
  expect(server.logins).toBe(1 + 3);
});

test("a saved session does not hide a mistyped new password", async () => {
  const { open, start } = await setUp();
  const { store } = await start();
  const { platform } = await open({ store, env: { BLUESKY_APP_PASSWORD: "a-new-typo" } });
  await expect(platform.check()).rejects.toThrow("BLUESKY_APP_PASSWORD");
});

test("a reply deep in a thread names the thread's root, and its card has an aspect ratio", async () => {
  const { server, start, mention } = await setUp();
  const app = await start();
  const root = server.add({ author: "bob", text: "What weather!" });
  const asked = mention("ann", "rain", { parent: server.add({ author: "cat", text: "Yes", parent: root }) });
  await app.run();
  expect(server.posts).toHaveLength(1);
  expect(server.posts[0].wire).toMatchObject({
    reply: { root: { uri: root.id }, parent: { uri: asked.id } },
    embed: { images: [{ aspectRatio: { width: 1200, height: expect.any(Number) } }] },
  });
});

test("talk further down its thread, a malformed record and a closed thread get no reply", async () => {
  const { server, start, mention } = await setUp();
  const app = await start();
  const remark = server.add({ author: "bob", text: "Nice", parent: server.add({ author: BOT, text: "a poem" }) });
  mention("ann", "write me a couplet about rain", { parent: remark, namesBot: false });
  mention("cat", "couplet on rain", { wire: { malformed: { text: 7 } } });
  mention("dan", "couplet on rain", { wire: { viewer: { replyDisabled: true } } });
  const asked = mention("eve", "couplet on snow");
  await app.run();
  expect(server.posts.slice(1).map(({ parent }) => parent)).toEqual([asked]);
});

test("a handle is taken as people paste it, and the check asks for the bot label", async () => {
  const { server, open } = await setUp({ BLUESKY_HANDLE: "\u202A@Sonnets.Test\u202C" });
  const { platform } = await open();
  expect(await platform.check()).toContain("bot label");
  server.hasBotLabel = true;
  expect(await platform.check()).not.toContain("bot label");
  expect(() => bluesky.configure({ ...server.env, BLUESKY_HANDLE: "sonnets" })).toThrow("whole handle");
});
