import { describe, expect, test } from "vitest";
import { bluesky } from "../../src/adapters/bluesky/kind.js";
import { mastodon } from "../../src/adapters/mastodon/kind.js";
import { x } from "../../src/adapters/x/kind.js";
import { MOST_TURNS } from "../../src/bot/feeds/outlet.js";
import { DAY, HOUR, MINUTE } from "../../src/bot/time.js";
import { FakeBluesky } from "./fake-bluesky.js";
import { FakeMastodon } from "./fake-mastodon.js";
import { BOT, type FakeServer, type Post, RATE_WINDOW_MS } from "./fake-server.js";
import { FakeX } from "./fake-x.js";
import { advance, stage } from "./stage.js";

/** Makes the fake poet's lines as long as real ones. */
const LONG_TOPIC = "the rain upon the hills";
const THREAD = { DAILY_TIME: "09:00", DAILY_LAYOUT: "thread" };

const lineNumbers = (text = "") => [...text.matchAll(/^Line (\d+)/gm)].map(([, number]) => Number(number));
const upTo = (count: number) => Array.from({ length: count }, (_, i) => i + 1);

function expectWholeThread(posts: Post[]) {
  expect(posts.length).toBeGreaterThan(1);
  expect(posts.flatMap(({ text }) => lineNumbers(text))).toEqual(upTo(14));
  for (const [i, post] of posts.entries()) {
    expect([1, 5, 9, 13]).toContain(lineNumbers(post.text)[0]);
    expect(post.parent).toBe(posts[i - 1]);
  }
}

describe.each([
  { name: "X", kind: x, Fake: FakeX, credential: "X_ACCESS_TOKEN" },
  { name: "Bluesky", kind: bluesky, Fake: FakeBluesky, credential: "BLUESKY_APP_PASSWORD" },
  { name: "Mastodon", kind: mastodon, Fake: FakeMastodon, credential: "MASTODON_ACCESS_TOKEN" },
])("$name", ({ kind, Fake, credential }) => {
  const setUp = (env = {}) => stage<FakeServer>(kind, new Fake(), env);

  /** A started bot whose daily sonnet, an hour away, is too long for one post anywhere. */
  async function startDaily({ start }: Awaited<ReturnType<typeof setUp>>) {
    const app = await start();
    const write = app.poet.write.bind(app.poet);
    app.poet.write = (request) => write({ ...request, topic: LONG_TOPIC, seed: app.poet.requests.length });
    return app;
  }

  describe("mentions", () => {
    test("a quatrain is one reply in text, and a sonnet one card with the whole poem as alt text", async () => {
      const { start, mention, repliesTo } = await setUp(THREAD);
      const app = await start();
      const short = mention("ann", "a quatrain about Tom & Jerry like Keats");
      const long = mention("bob", LONG_TOPIC);
      await app.run();
      expect(app.poet.requests).toMatchObject([
        { topic: "Tom & Jerry", form: "quatrain", voice: "keats" },
        { topic: LONG_TOPIC },
      ]);
      expect(repliesTo(short).map(({ text, alt }) => [lineNumbers(text), alt])).toEqual([[upTo(4), undefined]]);
      expect(repliesTo(long).map(({ alt }) => lineNumbers(alt))).toEqual([upTo(14)]);
    });

    test("the first start answers none of the backlog, but a later start answers what it missed", async () => {
      const { server, start, mention } = await setUp();
      for (const i of upTo(120)) mention(`old${i}`, "couplet on snow");
      const first = await start();
      await first.run();
      await first.run(10 * MINUTE);
      await first.stop();
      const missed = mention("ann", "couplet on rain");
      await start({ store: first.store });
      expect(server.posts.map(({ parent }) => parent)).toEqual([missed]);
    });

    test("a first start that cannot read does not take the backlog for news", async () => {
      const { server, start, mention } = await setUp();
      mention("old", "couplet on snow");
      server.fail("read", "down");
      const app = await start();
      await app.run(MINUTE);
      await app.run(MINUTE);
      expect(server.count("read")).toBe(3);
      expect(server.posts).toEqual([]);
    });

    test("several pages are each answered once and in order, though a page fails", async () => {
      const { server, start, mention } = await setUp();
      const app = await start();
      const asked = upTo(230).flatMap((i) => {
        const post = mention(`fan${i}`, i % 10 === 1 ? `couplet on day ${i}` : "thanks!");
        return i % 10 === 1 ? [post] : [];
      });
      server.fail("read", "down", { after: 1 });
      await app.run();
      await app.run(6 * MINUTE);
      expect(app.poet.requests.map(({ topic }) => `couplet on ${topic}`)).toEqual(asked.map(({ text }) => text));
      expect(server.posts.map(({ parent }) => parent?.id).sort()).toEqual(asked.map(({ id }) => id).sort());

      const reads = server.count("read");
      await app.run(MINUTE);
      expect([server.count("read") - reads, server.posts.length]).toEqual([1, asked.length]);
    });

    test("a mention that shows up after a newer one is still answered", async () => {
      const { server, start, mention } = await setUp();
      const app = await start();
      const late = mention("ann", "couplet on rain", { isLate: true });
      const prompt = mention("bob", "couplet on snow");
      await app.run(MINUTE);
      late.isLate = false;
      await app.run(2 * MINUTE);
      expect(server.posts.map(({ parent }) => parent)).toEqual([prompt, late]);
    });

    test("an old cursor brings no second reply, and an old mention none at all", async () => {
      const { server, start, mention } = await setUp();
      const first = await start();
      const cursors = first.store.table("cursors");
      const [[key, oldCursor]] = await cursors.entries();
      const answered = mention("ann", "couplet on rain");
      await first.run(10 * MINUTE);
      await first.stop();
      await cursors.set(key, oldCursor);
      await (await start({ store: first.store })).stop();
      mention("bob", "couplet on snow");
      advance(13 * HOUR);
      await start({ store: first.store });
      expect(server.posts.map(({ parent }) => parent)).toEqual([answered]);
    });

    test("a mention deleted before it is read, or before its reply, holds up no other", async () => {
      const { server, start, mention } = await setUp();
      const app = await start();
      mention("ann", "couplet on rain", { isDeleted: true });
      const doomed = mention("bob", "couplet on snow");
      const kept = mention("cat", "couplet on hail");
      app.poet.whileWriting = async () => Object.assign(doomed, { isDeleted: true });
      await app.run();
      const tries = server.count("post");
      await app.run(20 * MINUTE);
      expect(server.posts.map(({ parent }) => parent)).toEqual([kept]);
      expect([server.count("post"), app.alerts()]).toEqual([tries, []]);
    });

    test("a mention that the bot trips over holds up no other", async () => {
      const { server, start, mention } = await setUp();
      const app = await start();
      app.poet.check = (topic) => {
        if (topic === "rain") throw new TypeError("a bug");
      };
      mention("ann", "couplet on rain");
      const next = mention("bob", "couplet on snow");
      await app.run();
      expect(server.posts.map(({ parent }) => parent)).toEqual([next]);
      expect(app.logs.join()).toContain("a bug");
    });

    test("under its own post, only a typed handle or a clear request gets a poem", async () => {
      const { server, start, mention } = await setUp();
      const app = await start();
      const parent = server.add({ author: BOT, text: "a poem" });
      mention("ann", "Thanks!", { parent, namesBot: false });
      mention("bob", "my grandmother had such a garden", { parent, namesBot: false });
      mention("cat", "write me a couplet about snow", { parent, namesBot: false });
      mention("dan", "rain", { parent });
      await app.run();
      expect(app.poet.requests.map(({ topic }) => topic)).toEqual(["snow", "rain"]);
    });

    test("it does not answer itself", async () => {
      const { start, mention } = await setUp();
      const app = await start();
      mention(BOT, "couplet on rain");
      await app.run();
      expect(app.poet.requests).toEqual([]);
    });

    test("a bot that answers back, however slowly, is dropped, even across restarts", async () => {
      const { server, start, mention, repliesTo } = await setUp();
      let app = await start();
      let last: Post | undefined = mention("echo", "couplet on turn 0");
      for (let turn = 1; last && turn < 3 * MOST_TURNS; turn++) {
        await app.stop();
        advance(5 * HOUR);
        app = await start({ store: app.store });
        const [reply]: Post[] = repliesTo(last);
        last = reply && mention("echo", `couplet on turn ${turn}`, { parent: reply });
      }
      expect(server.posts).toHaveLength(MOST_TURNS);
    });

    // X does not tell which accounts are bots.
    if (kind !== x)
      test("an account that is marked as a bot gets no answer", async () => {
        const { server, start, mention } = await setUp();
        const app = await start();
        mention("echo", "couplet on rain", { isBot: true });
        await app.run();
        expect(server.posts).toEqual([]);
      });

    test("stop holds across a restart, until start", async () => {
      const { server, start, mention, repliesTo } = await setUp();
      const first = await start();
      const poem = server.add({ author: BOT, text: "a poem" });
      mention("ann", "STOP", { parent: poem, namesBot: false });
      await first.run();
      await first.stop();
      const app = await start({ store: first.store });
      const ignored = mention("ann", "couplet on rain");
      mention("ann", "start");
      const answered = mention("ann", "couplet on snow");
      await app.run();
      expect([repliesTo(ignored).length, repliesTo(answered).length]).toEqual([0, 1]);
    });

    test("help is given, and a refusal does not quote", async () => {
      const { start, mention, repliesTo } = await setUp();
      const app = await start();
      const [help, refused] = [mention("ann", "help"), mention("bob", "forbidden things")];
      await app.run();
      expect(repliesTo(help)).toMatchObject([{ text: expect.stringMatching(/^Name a topic.*again\.$/) }]);
      expect(repliesTo(refused)).toMatchObject([{ text: "Not that topic." }]);
    });

    test("while the store is away nothing is answered, and afterwards nothing is lost", async () => {
      const { server, start, mention } = await setUp();
      const app = await start();
      const asked = mention("ann", "couplet on rain");
      app.store.outage.fails = (_, key) => !key?.includes("cursors");
      await app.run(10 * MINUTE);
      expect(server.posts).toEqual([]);
      app.store.outage.fails = () => false;
      await app.run(MINUTE);
      expect(server.posts.map(({ parent }) => parent)).toEqual([asked]);
    });

    test("people's words and the credentials are neither stored nor logged", async () => {
      const { server, start, mention } = await setUp();
      const app = await start();
      mention("ann", "couplet on marzipan");
      await app.run();
      expect(server.posts).toHaveLength(1);
      const kept = `${await app.store.dump()} ${app.logs}`;
      expect(kept).not.toContain("marzipan");
      expect(kept).not.toContain(server.env[credential]);
    });
  });

  describe("failures", () => {
    test.each(["read", "post"] as const)("after a 429 on a %s, it waits for the reset", async (operation) => {
      const { server, start, mention } = await setUp();
      const app = await start();
      const before = server.count(operation);
      server.fail(operation, "limited");
      mention("ann", "couplet on rain");
      await app.run();
      mention("bob", "couplet on snow");
      await app.run(RATE_WINDOW_MS - MINUTE);
      expect([server.count(operation) - before, server.posts]).toEqual([1, []]);
      await app.run(2 * MINUTE);
      expect(server.posts.map(({ parent }) => parent?.author).sort()).toEqual(["ann", "bob"]);
    });

    test.each(["hidden", "dropped", "down"] as const)("a %s post ends as exactly one card", async (fault) => {
      const { server, start, mention, repliesTo } = await setUp();
      const app = await start();
      server.fail("post", fault);
      const asked = mention("ann", LONG_TOPIC);
      await app.run();
      await app.run(2 * MINUTE);
      expect(repliesTo(asked)).toHaveLength(1);
      expect(await app.bot.courier.outcomeOf(kind.name, `reply:${asked.id}`)).toMatchObject({ status: "sent" });
    });

    test("a hidden success is not repeated while the look-up fails too, even hours later", async () => {
      const { server, start, mention } = await setUp();
      const app = await start();
      server.fault = (operation) => ({ post: "hidden" as const, lookUp: "down" as const })[operation as string];
      const asked = mention("ann", "couplet on rain");
      for (const ms of [0, 2 * MINUTE, 2 * HOUR]) await app.run(ms);
      server.fault = () => undefined;
      await app.run(HOUR);
      expect(server.posts).toHaveLength(1);
      expect(await app.bot.courier.outcomeOf(kind.name, `reply:${asked.id}`)).toMatchObject({ status: "sent" });
    });

    test("a failed upload is tried again with no doubt about the post", async () => {
      const { server, open } = await setUp();
      server.fail("upload", "down");
      expect(await (await open()).post(LONG_TOPIC)).toMatchObject({ status: "sent" });
      expect([server.posts.length, server.count("lookUp")]).toEqual([1, 0]);
    });

    test("expired credentials raise one alert and rest the platform, and nothing is lost", async () => {
      const { server, start, mention } = await setUp();
      const app = await start();
      server.isRevoked = true;
      const asked = mention("ann", "couplet on rain");
      await app.run();
      const calls = server.calls.length;
      await app.run(5 * MINUTE);
      expect(server.calls).toHaveLength(calls);
      await app.run(15 * MINUTE);
      expect(app.alerts()).toEqual([expect.stringContaining(credential)]);
      server.isRevoked = false;
      await app.run(2 * HOUR);
      expect(server.posts.map(({ parent }) => parent)).toEqual([asked]);
    });

    test("wrong credentials fail the start and the check, naming the variable", async () => {
      const { open, start } = await setUp();
      const env = { [credential]: "not-the-right-one" };
      const app = await start({ env });
      expect([app.isUp, app.alerts()]).toEqual([false, [expect.stringContaining(credential)]]);
      await expect((await open({ env })).platform.check()).rejects.toThrow(credential);
    });

    test("mentions that stay unreadable raise an alert", async () => {
      const { server, start } = await setUp();
      const app = await start();
      server.fail("read", "down", { times: 99 });
      await app.run();
      expect(app.alerts()).toEqual([]);
      await app.run(HOUR);
      expect(app.alerts()).toEqual([expect.stringContaining("503")]);
    });
  });

  describe("its own posts", () => {
    test("the daily post is one card a day", async () => {
      const staged = await setUp({ DAILY_TIME: "09:00" });
      const app = await startDaily(staged);
      const counts = [];
      for (const ms of [0, HOUR, HOUR, DAY]) {
        await app.run(ms);
        counts.push(staged.server.posts.length);
      }
      expect(counts).toEqual([0, 1, 1, 2]);
      expect(staged.server.posts.map(({ alt }) => lineNumbers(alt))).toEqual([upTo(14), upTo(14)]);
    });

    test("as a thread it is split between stanzas, and survives a hidden success", async () => {
      const staged = await setUp(THREAD);
      const app = await startDaily(staged);
      staged.server.fail("post", "hidden");
      await app.run(HOUR);
      expectWholeThread(staged.server.posts);
    });

    test("an hour of 503s delays the daily post, and does not lose it", async () => {
      const { server, start } = await setUp({ DAILY_TIME: "09:00", DAILY_FORM: "couplet" });
      const app = await start();
      server.fail("post", "down", { times: 99 });
      await app.run(HOUR);
      for (const _ of upTo(12)) await app.run(5 * MINUTE);
      server.fault = () => undefined;
      await app.run(HOUR);
      expect(server.posts).toHaveLength(1);
    });

    test("a daily post that runs out of time is reported to the operator", async () => {
      const { server, start } = await setUp({ DAILY_TIME: "09:00", DAILY_FORM: "couplet" });
      const app = await start();
      server.fail("post", "limited");
      await app.run(HOUR);
      await app.run(16 * HOUR);
      expect(app.alerts()).toEqual([expect.stringMatching(/daily post failed.*in time/)]);
    });

    test("no part follows a refused first part, and the operator is told", async () => {
      const staged = await setUp(THREAD);
      const app = await startDaily(staged);
      staged.server.fail("post", Response.json({ error: "InvalidRequest" }, { status: 400 }));
      await app.run(HOUR);
      await app.run(HOUR);
      expect([staged.server.posts, app.alerts()]).toEqual([[], [expect.stringContaining("daily post failed")]]);
    });

    test.each(["the platform went down", "a part went out unrecorded"])(
      "a restart in mid-thread goes on from where %s",
      async (cause) => {
        const staged = await setUp(THREAD);
        const { server } = staged;
        const first = await startDaily(staged);
        if (cause.includes("down")) server.fail("post", "down", { after: 1, times: 99 });
        else first.store.outage.fails = () => server.posts.length > 0;
        await first.run(HOUR);
        await first.stop();
        expect(server.posts).toHaveLength(1);

        server.fault = () => undefined;
        first.store.outage.fails = () => false;
        advance(2 * HOUR);
        const second = await staged.start({ store: first.store });
        expectWholeThread(server.posts);
        expect(second.poet.requests).toEqual([]);
      },
    );

    test("links, handles and tags in a poem go out as plain words", async () => {
      const { server, open } = await setUp();
      await (await open()).post("love.me @ann #tag $CASH https://a.com", "couplet");
      expect(server.posts[0].text).toMatch(/^On love\. me ann tag CASH https: \/\/a\. com\n/);
    });

    test("a dry run shows replies and the daily post, and sends nothing", async () => {
      const { server, start, mention } = await setUp({ DAILY_TIME: "09:00", DAILY_FORM: "couplet" });
      const app = await start({ dryRun: true });
      mention("ann", LONG_TOPIC);
      await app.run(HOUR);
      expect(app.said.map((text) => lineNumbers(text).at(-1)).sort()).toEqual([14, 2]);
      expect([server.count("post"), server.count("upload")]).toEqual([0, 0]);
    });
  });

  describe("settings", () => {
    test("the check names the account and posts nothing", async () => {
      const { server, open } = await setUp({ DAILY_TIME: "9am" });
      expect(await (await open()).platform.check()).toMatch(/^@sonnets.*posts daily at 09:00 UTC/);
      expect(server.count("post")).toBe(0);
    });

    test("the check says why a server cannot be reached", async () => {
      const { server, open } = await setUp();
      server.fail("signIn", "dropped");
      await expect((await open()).platform.check()).rejects.toThrow(/No proper answer from .*(closed|hang up)/);
    });

    test("no credentials is off, and some of them is an error that names the rest", async () => {
      const { server } = await setUp();
      expect(kind.configure({ [credential]: " " })).toBeUndefined();
      expect(() => kind.configure({ ...server.env, [credential]: "" })).toThrow(`${credential} must be set`);
    });

    test("credentials are never sent unencrypted to another machine", async () => {
      const { server } = await setUp();
      const name = Object.keys(server.env).find((key) => key.endsWith("_URL")) as string;
      expect(() => kind.configure({ ...server.env, [name]: "http://social.example" })).toThrow(`${name} must be`);
    });
  });
});
