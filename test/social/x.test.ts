import { expect, test } from "vitest";
import { x } from "../../src/adapters/x/kind.js";
import { sqliteBackend } from "../../src/bot/store/sqlite.js";
import { DAY, HOUR, MINUTE } from "../../src/bot/time.js";
import { testStore } from "../support/bot.js";
import { BOT } from "./fake-server.js";
import { FakeX, problem, userId } from "./fake-x.js";
import { stage } from "./stage.js";

const setUp = (env = {}) => stage(x, new FakeX(), env);

test("replies are off until they are switched on, and nothing is read meanwhile", async () => {
  const { server, start } = await setUp({ X_REPLIES: "" });
  const app = await start();
  expect(server.calls).toEqual(["signIn"]);
  expect(await app.platform.check()).toContain("replies are off");
});

test.each([
  { layout: "card", replies: 9 },
  { layout: "thread", replies: 6 },
])("the default cap holds across a restart, and keeps room for a daily $layout", async ({ layout, replies }) => {
  const { server, start, mention } = await setUp({ X_POSTS_PER_DAY: "", DAILY_TIME: "09:00", DAILY_LAYOUT: layout });
  const first = await start();
  for (let i = 0; i < 12; i++) mention(`fan${i}`, `couplet on day ${i}`);
  await first.run();
  await first.stop();
  expect(first.alerts()).toEqual([expect.stringContaining("X_POSTS_PER_DAY (10")]);

  const app = await start({ store: first.store });
  mention("ann", "couplet on rain");
  await app.run();
  expect(await app.post("snow", "couplet")).toMatchObject({ status: "failed" });
  expect(server.posts).toHaveLength(replies);
  await app.run(HOUR);
  expect(server.posts.map(({ text, alt }) => alt ?? text).join()).toContain("Line 14");
  expect(server.posts.length).toBeLessThanOrEqual(10);

  const sent = server.posts.length;
  await app.run(15 * HOUR);
  const asked = mention("ann", "couplet on hail");
  await app.run();
  expect(server.posts.slice(sent).map(({ parent }) => parent)).toEqual([asked]);
});

test("a thread that the cap would cut short is not begun, and a dry run says so too", async () => {
  const { server, open } = await setUp({ X_POSTS_PER_DAY: "4", DAILY_LAYOUT: "thread" });
  for (const dryRun of [false, true]) {
    const app = await open({ dryRun });
    for (const topic of ["rain", "snow", "hail"]) await app.post(topic, "couplet");
    expect(await app.post("the sea")).toMatchObject({ status: "failed", posts: [] });
  }
  expect(server.posts).toHaveLength(3);
  expect(() => x.configure({ ...server.env, X_POSTS_PER_DAY: "3", DAILY_LAYOUT: "thread" })).toThrow("at least 4");
});

test("two processes that reserve the last post at the same instant do not both get it", async () => {
  const { server, open } = await setUp({ X_POSTS_PER_DAY: "1" });
  const backend = sqliteBackend(":memory:");
  const quick = await open({ store: testStore(backend) });
  let rival: Promise<unknown> | undefined;
  // The other process posts between this one's look at the spending and its write.
  const set = async (key: string, value: string) => {
    if (key.includes("x-posts")) rival ??= quick.post("snow", "couplet");
    await rival;
    backend.adapter.set(key, value);
  };
  const slow = await open({ store: testStore({ ...backend, adapter: { ...backend.adapter, set } }) });
  expect(await slow.post("rain", "couplet")).toMatchObject({ status: "failed" });
  expect(server.posts).toHaveLength(1);
  expect(await slow.platform.check()).toContain("1 of 1 posts");
});

test("replies that waited overnight count against the day on which they go out", async () => {
  const { server, start, mention } = await setUp({ X_POSTS_PER_DAY: "2" });
  const app = await start();
  await app.run(15 * HOUR);
  server.fail("post", "limited", { times: 99 });
  for (const name of ["ann", "bob"]) mention(name, `couplet on ${name}`);
  await app.run();
  server.fault = () => undefined;
  for (const name of ["cat", "dan"]) mention(name, `couplet on ${name}`);
  await app.run(2 * HOUR);
  expect(server.posts).toHaveLength(2);
});

test("one person cannot spend the day's posts, and a notice is not repeated", async () => {
  const { server, start, mention } = await setUp({ X_POSTS_PER_DAY: "9" });
  const app = await start();
  for (let i = 0; i < 6; i++) mention("ann", `couplet on day ${i}`);
  for (const name of ["bob", "cat"]) mention(name, "help");
  await app.run();
  expect(server.posts.map(({ parent }) => parent?.author).sort()).toEqual(["ann", "ann", "ann", "bob"]);
  expect(server.count("post")).toBe(4);
});

test("a flood is read only up to the cap, and does not spend the next day's reads", async () => {
  const { server, start, mention } = await setUp({ X_READS_PER_DAY: "120" });
  const app = await start();
  for (let i = 0; i < 400; i++) mention(`fan${i}`, "thanks");
  for (let i = 0; i < 3; i++) await app.run(MINUTE);
  expect([server.readIds.size, server.count("read")]).toEqual([108, 3]);
  expect(app.alerts()).toEqual([expect.stringContaining("X_READS_PER_DAY")]);

  server.readIds.clear();
  await app.run(DAY);
  const asked = mention("ann", "couplet on rain");
  await app.run();
  expect([[...server.readIds], server.posts.length]).toEqual([[asked.id], 1]);
});

test("a stop that a flood buries is honoured, within the cap, until its author says start", async () => {
  const { server, start, mention, repliesTo } = await setUp({ X_READS_PER_DAY: "50" });
  const first = await start();
  mention("ann", "stop");
  server.add({ author: "bob", text: "stop" });
  for (const text of ["stop", "start"]) mention("cat", text);
  mention("dan", "stop");
  for (let i = 0; i < 100; i++) mention(`fan${i}`, "thanks");
  const asked = ["ann", "bob"].map((name) => mention(name, `couplet on ${name}`));
  await first.run();
  await first.stop();
  expect(server.readIds.size).toBeLessThanOrEqual(50);
  expect(first.logs.join()).toContain('"miss":"flood"');

  const app = await start({ store: first.store });
  await app.run(DAY);
  mention("dan", "start");
  asked.push(...["ann", "cat", "dan"].map((name) => mention(name, `couplet on more of ${name}`)));
  await app.run();
  expect(asked.map((post) => repliesTo(post).length)).toEqual([0, 1, 0, 1, 1]);
  mention("ann", "start");
  const again = mention("ann", "couplet on snow");
  await app.run();
  expect(repliesTo(again)).toHaveLength(1);
});

test("a repeat's hidden success is given time to show too", async () => {
  const { server, start, mention } = await setUp();
  const app = await start();
  server.fail("post", "down");
  mention("ann", "rain");
  await app.run();
  server.fault = (operation) => {
    for (const post of server.posts) post.isLate = Date.now() - post.at < 20_000;
    return operation === "post" ? "hidden" : undefined;
  };
  for (const ms of [HOUR, 1000, MINUTE]) await app.run(ms);
  expect(server.posts).toHaveLength(1);
});

test("the day's spending is among the metrics", async () => {
  const { start, mention } = await setUp({ X_POST_DOLLARS: "0.5", X_READ_DOLLARS: ".25" });
  const app = await start();
  mention("ann", "couplet on rain");
  await app.run();
  expect((await app.bot.metrics.registry.metrics()).split("\n")).toEqual(
    expect.arrayContaining([
      'sonneteer_x_used{kind="posts"} 1',
      'sonneteer_x_cap{kind="reads"} 1000',
      "sonneteer_x_spent_dollars 0.75",
    ]),
  );
});

test("an edited mention is answered once", async () => {
  const { server, start, mention } = await setUp();
  const app = await start();
  const original = mention("ann", "couplet on rian");
  await app.run();
  mention("ann", "couplet on rain", { wire: { editOf: original.id } });
  await app.run();
  expect(server.posts).toHaveLength(1);
});

test("others in the conversation are left out of a reply", async () => {
  const { server, start, mention } = await setUp();
  const app = await start();
  mention("ann", "couplet on rain @cat", { parent: server.add({ author: "bob", text: "What weather!" }) });
  await app.run();
  expect(server.posts[0].wire.reply.exclude_reply_user_ids).toEqual([userId("bob"), userId("cat")]);
});

test.each([
  ["You are not allowed to create a Tweet with duplicate content.", "sent"],
  ["Reply is not allowed because you have not been mentioned or otherwise engaged by the author.", "failed"],
])("the 403 %j is final", async (detail, status) => {
  const { server, start, mention } = await setUp();
  const app = await start();
  server.fail("post", problem(403, detail));
  const { id } = mention("ann", "couplet on rain");
  await app.run();
  await app.run(HOUR);
  expect([server.count("post"), app.alerts()]).toEqual([1, []]);
  expect(await app.bot.courier.outcomeOf("x", `reply:${id}`)).toMatchObject({ status });
});

test.each([
  [402, "credits-depleted", "out of credits"],
  [429, "usage-capped", "usage cap"],
  [403, "oauth1-permissions", "Read and Write"],
])("a %d of type %s alerts the operator, and the reply follows once it is mended", async (status, type, words) => {
  const { server, start, mention } = await setUp();
  const app = await start();
  server.fail("post", problem(status, "No.", `https://api.x.com/2/problems/${type}`));
  mention("ann", "couplet on rain");
  await app.run();
  await app.run(10 * MINUTE);
  expect([server.count("post"), app.alerts()]).toEqual([1, [expect.stringContaining(words)]]);
  await app.run(HOUR);
  expect(server.posts).toHaveLength(1);
});

test("a start with no credits goes on by itself after a top-up", async () => {
  const { server, start } = await setUp({ DAILY_TIME: "09:00", DAILY_FORM: "couplet" });
  server.fail("signIn", problem(402, "Payment Required"));
  const app = await start();
  expect(app.alerts()).toEqual([expect.stringContaining("out of credits")]);
  await app.run(HOUR);
  expect(server.posts).toHaveLength(1);
});

test("a 429 waits for the 24-hour window if that is the one used up", async () => {
  const { server, start, mention } = await setUp();
  const app = await start();
  const resetIn = (ms: number) => String((Date.now() + ms) / 1000);
  const headers = {
    "x-rate-limit-remaining": "50",
    "x-rate-limit-reset": resetIn(MINUTE),
    "x-user-limit-24hour-remaining": "0",
    "x-user-limit-24hour-reset": resetIn(3 * HOUR),
  };
  server.fail("post", problem(429, "Too Many Requests", "about:blank", headers));
  mention("ann", "couplet on rain");
  await app.run();
  await app.run(2 * HOUR);
  expect(server.count("post")).toBe(1);
  await app.run(2 * HOUR);
  expect(server.posts).toHaveLength(1);
});

test("a hidden success that the timeline is slow to show is not sent again", async () => {
  const { server, start, mention } = await setUp();
  const app = await start();
  server.fault = (operation) => {
    for (const post of server.posts) post.isLate = Date.now() - post.at < 20_000;
    return operation === "post" ? "hidden" : undefined;
  };
  mention("ann", "rain");
  await app.run();
  await app.run(MINUTE);
  expect([server.count("post"), server.count("lookUp")]).toEqual([1, 2]);
});

test("the check fails for a token that cannot post, and otherwise shows the day's spending", async () => {
  const { server, open } = await setUp();
  const app = await open();
  await app.post("rain", "couplet");
  expect(await app.platform.check()).toMatch(new RegExp(`^@${BOT}.*today 1 of 1000 posts and 0 of 1000 reads`));
  server.accessLevel = "read";
  await expect((await open()).platform.check()).rejects.toThrow("Read and Write");
});
