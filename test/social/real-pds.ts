// Run by .ci/bluesky-pds, which passes the folder where @atproto/dev-env is installed.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, test } from "node:test";
import { AtpAgent } from "@atproto/api";
import { bluesky } from "../../src/adapters/bluesky/kind.js";
import type { Attempt, Delivery } from "../../src/bot/delivery.js";
import type { FeedPlatform } from "../../src/bot/feeds/platform.js";
import { poemText } from "../../src/render/text.js";
import { type TestBotOptions, testBot } from "../support/bot.js";
import { FakeBluesky } from "./fake-bluesky.js";
import { json, type Route } from "./fake-server.js";

/** Notifications are not a PDS's: it passes those calls on to this. */
class AppView extends FakeBluesky {
  readonly views: object[] = [];

  protected override turnAway() {
    return undefined;
  }

  protected override routes(): Route[] {
    return [
      ["read", /listNotifications$/, () => json({ notifications: this.views })],
      ["other", /getPosts$/, () => json({ posts: this.views })],
    ];
  }
}

const { TestNetworkNoAppView } = createRequire(join(process.argv[2], "package.json"))("@atproto/dev-env");
const appView = await new AppView().listen();
const network = await TestNetworkNoAppView.create({
  pds: { bskyAppViewUrl: appView.url, modServiceUrl: appView.url, bskyAppViewCdnUrlPattern: `${appView.url}/%s/%s/%s` },
});
after(async () => {
  await network.close();
  appView.close();
});

async function createAccount(name: string) {
  const agent = new AtpAgent({ service: network.pds.url });
  await agent.createAccount({ handle: `${name}.test`, email: `${name}@example.com`, password: `${name}-password` });
  return agent;
}

const [owner, reader] = [await createAccount("sonnets"), await createAccount("annabel")];
const { data: appPassword } = await owner.com.atproto.server.createAppPassword({ name: "sonneteer" });
const credentials = {
  BLUESKY_URL: network.pds.url,
  BLUESKY_HANDLE: "sonnets.test",
  BLUESKY_APP_PASSWORD: appPassword.password,
};

async function open({ env, store }: TestBotOptions = {}) {
  const made = testBot({ store });
  const platform = (await bluesky.configure({ ...credentials, ...env })?.(made.bot)) as FeedPlatform<unknown>;
  made.bot.addOutlet("bluesky", platform.outlet);
  return { ...made, platform };
}

/** Oldest first. They are then deleted, so that each test starts with none. */
async function takePosts() {
  const { records } = await owner.app.bsky.feed.post.list({ repo: owner.assertDid, reverse: true });
  for (const { uri } of records) await owner.deletePost(uri);
  return records as ((typeof records)[number] & { cid: string })[];
}

function manual(id: string, subject: Delivery["subject"]): Delivery<object> {
  return { id, platform: "bluesky", kind: "manual", address: {}, subject, group: id, expiresAt: Date.now() + 60_000 };
}

test("a mention in a thread gets one card, with the right root and parent", async () => {
  const { bot, platform, poet } = await open();
  await platform.poll();
  const root = await reader.post({ text: "What weather!" });
  const record = { text: "@sonnets.test the rain", reply: { root, parent: root }, createdAt: new Date().toISOString() };
  const parent = await reader.post(record);
  const author = { did: reader.assertDid, handle: "annabel.test" };
  appView.views.push({ ...parent, author, record, reason: "mention", isRead: false, indexedAt: record.createdAt });
  await platform.poll();
  await platform.poll();
  await bot.courier.idle();

  const posts = await takePosts();
  assert.equal(posts.length, 1);
  const { reply, embed } = JSON.parse(JSON.stringify(posts[0].value));
  assert.deepEqual(reply, { root: { uri: root.uri, cid: root.cid }, parent: { uri: parent.uri, cid: parent.cid } });
  assert.equal(embed.images[0].alt, poemText(await poet.write({ topic: "the rain", seed: 0 })));
  assert.equal(embed.images[0].aspectRatio.width, 1200);
});

test("a thread's parts follow each other, under one root", async () => {
  const { bot, poet } = await open({ env: { DAILY_LAYOUT: "thread" } });
  const poem = await poet.write({ topic: "the rain upon the hills" });
  assert.equal((await bot.courier.deliver(manual("thread", { poem }))).status, "sent");
  const posts = await takePosts();
  assert.equal(posts.map(({ value }) => value.text).join("\n\n"), poemText(poem));
  assert.deepEqual(
    posts.map(({ value: { reply } }) => [reply?.root.cid, reply?.parent.cid]),
    posts.map((_, i) => [i > 0 ? posts[0].cid : undefined, posts[i - 1]?.cid]),
  );
});

test("sending a part again cannot post twice, or overwrite it", async () => {
  const { outlet } = (await open()).platform;
  const content = { notice: "é".repeat(300) };
  const attempt: Attempt<object> = {
    delivery: manual("repeat", content),
    content,
    part: { text: content.notice },
    earlier: [],
    key: "0123456789abcdef01234567",
    createdAt: Date.now(),
    firstTriedAt: Date.now(),
  };
  assert.equal(await outlet.find(attempt), undefined);
  const sent = await outlet.send(attempt);
  assert.equal(await outlet.send(attempt), sent);
  await assert.rejects(outlet.send({ ...attempt, part: { text: "changed" } }), { kind: "duplicate" });
  assert.equal(await outlet.find(attempt), sent);
  assert.deepEqual(
    (await takePosts()).map(({ value }) => value.text),
    [content.notice],
  );
});

test("a saved session is resumed, and a revoked app password is reported", async (context) => {
  const fetched = context.mock.method(globalThis, "fetch");
  const logins = () => fetched.mock.calls.filter((call) => String(call.arguments[0]).endsWith("createSession")).length;
  const { store, platform } = await open();
  assert.match(await platform.check(), /^@sonnets\.test/);
  assert.match(await (await open({ store })).platform.check(), /^@sonnets\.test/);
  assert.equal(logins(), 1);
  await owner.com.atproto.server.revokeAppPassword({ name: appPassword.name });
  await assert.rejects((await open({ store })).platform.check(), { kind: "operator", message: /BLUESKY_APP_PASSWORD/ });
});
