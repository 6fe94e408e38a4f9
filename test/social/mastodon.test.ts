import { expect, test } from "vitest";
import { readStatus } from "../../src/adapters/mastodon/html.js";
import { mastodon } from "../../src/adapters/mastodon/kind.js";
import { FakeMastodon, mentionHtml } from "./fake-mastodon.js";
import { BOT, graphemes } from "./fake-server.js";
import { stage } from "./stage.js";

const setUp = (env = {}) => stage(mastodon, new FakeMastodon(), env);

test.each([
  [`<p>${mentionHtml(BOT)} Tom &amp; Jerry&#39;s<br>house</p><p>like&nbsp;Keats</p>`, "Tom & Jerry's house like Keats"],
  [
    `${mentionHtml(BOT)}<a href="https://a.example/tags/rain" class="mention hashtag" rel="tag">#<span>rain</span></a>`,
    "#rain",
  ],
  [
    '<p>rain <a href="https://a.example/x"><span class="invisible">https://</span>a.example/x</a> today</p>',
    "rain today",
  ],
  ['<p class="quote-inline">RE: <a href="https://a.example/1">1</a></p><p>s<b>no</b>w &lt;b&gt;</p>', "snow <b>"],
])("reads %s", (html, text) => {
  expect(readStatus(html).text).toBe(text);
});

test.each([
  ["public", "unlisted"],
  ["unlisted", "unlisted"],
  ["private", "direct"],
  ["direct", "direct"],
  ["local", "direct"],
])("a request that is %s gets replies that are %s", async (visibility, expected) => {
  const { server, start, mention } = await setUp();
  const app = await start();
  for (const text of ["couplet on rain", "help"]) mention("ann", text, { wire: { visibility } });
  await app.run();
  expect(server.posts.map(({ wire }) => wire.visibility)).toEqual([expected, expected]);
});

test.each([
  ["grief, loss", "grief, loss"],
  ["grief @bob https://a.example/x", "grief"],
  ["forbidden words", "Content warning"],
  ["Greg still lives at home", "Content warning"],
  ["long ".repeat(96), "Content warning"],
])("the content warning %j is kept as %j", async (spoiler_text, kept) => {
  const { server, start, mention } = await setUp();
  const app = await start();
  mention("ann", "couplet on rain", { wire: { spoiler_text } });
  await app.run();
  expect(server.posts.map(({ wire }) => wire)).toMatchObject([{ spoiler_text: kept, sensitive: true }]);
});

test("a sonnet is text exactly when the server's limit holds it, with the warning and the handle", async () => {
  const { server, start, mention } = await setUp();
  const replyWithin = async (limit: number) => {
    server.maxCharacters = limit;
    const app = await start();
    mention("ann", "the rain upon the hills", { wire: { spoiler_text: "wet" } });
    await app.run();
    return server.posts[server.posts.length - 1];
  };
  const needed = graphemes(`wet@ann\n${(await replyWithin(5000)).text}`);
  expect(needed).toBeGreaterThan(500);
  expect((await replyWithin(needed)).alt).toBeUndefined();
  server.descriptionLimit = 300;
  expect((await replyWithin(needed - 1)).alt).toMatch(/^On the rain.*hills$/s);
});

test("a bare topic counts when the bot is called into a thread or written to alone, not when copied along", async () => {
  const { server, start, mention } = await setUp();
  const app = await start();
  const opening = server.add({ author: "bob", text: "What weather!" });
  const content = (words: string) => ({ content: `<p>${mentionHtml("bob")} ${mentionHtml(BOT)} ${words}</p>` });
  const call = mention("ann", "", { parent: opening, wire: content("rain") });
  mention("cat", "", { parent: call, wire: content("umbrellas") });
  const secret = server.add({ author: BOT, text: "a poem" });
  mention("dan", "snow", { parent: secret, namesBot: false, wire: { visibility: "direct" } });
  await app.run();
  expect(app.poet.requests.map(({ topic }) => topic)).toEqual(["rain", "snow"]);
});

test.each([
  ["", ["public", "unlisted"]],
  ["Private", ["private", "private"]],
])("with MASTODON_VISIBILITY=%s a thread's parts are %j", async (MASTODON_VISIBILITY, expected) => {
  const { server, open } = await setUp({ MASTODON_VISIBILITY, DAILY_LAYOUT: "thread" });
  await (await open()).post("the rain upon the hills");
  expect(server.posts.map(({ wire }) => wire.visibility)).toEqual(expected);
});

test("the check gives the server's limit, asks for the bot flag, and finds a missing scope", async () => {
  const { server, open } = await setUp();
  server.maxCharacters = 1234;
  const { platform } = await open({ env: { MASTODON_URL: `${server.url}/@sonnets/` } });
  expect(await platform.check()).toMatch(/1234 characters; please mark/);
  server.fail("read", Response.json({ error: "This action is outside the authorized scopes" }, { status: 403 }));
  await expect(platform.check()).rejects.toThrow("read:notifications");
});
