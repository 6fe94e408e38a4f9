import fc from "fast-check";
import { expect, test } from "vitest";
import type { Request } from "../../src/bot/request.js";
import type { Environment } from "../../src/bot/settings.js";
import { sqliteBackend } from "../../src/bot/store/sqlite.js";
import { testStore } from "../support/bot.js";
import { botWithOutlet, FakeOutlet } from "../support/fake-outlet.js";

/** Two bots that have nothing in common but the store's server and the platform. */
function twoProcesses(env: Environment = {}, backend = sqliteBackend(":memory:")) {
  const outlet = new FakeOutlet();
  const [a, b] = [0, 1].map(() => botWithOutlet({ store: testStore(backend), outlet, env }));
  const idle = () => Promise.all([a.bot.courier.idle(), b.bot.courier.idle()]);
  return { a, b, outlet, idle, texts: () => outlet.posts.map(({ part }) => part.text) };
}

const message = (id: string, text: string): Request => ({
  platform: "fake",
  id,
  authorId: "ann",
  text,
  sentAt: Date.now(),
  fromBot: false,
  addressed: true,
  address: "",
});

test("however two processes interleave on one mention, each part of its thread goes out once", async () => {
  await fc.assert(
    fc.asyncProperty(fc.scheduler(), async (scheduler) => {
      const real = sqliteBackend(":memory:");
      const get = async (key: string) => scheduler.schedule(Promise.resolve(real.adapter.get(key)));
      const swap: typeof real.swap = (...words) =>
        scheduler.schedule(Promise.resolve()).then(() => real.swap(...words));
      const backend = { ...real, swap, adapter: { ...real.adapter, get } };
      const { a, b, outlet, idle } = twoProcesses({ SONNETEER_COOLDOWN_SECONDS: "30" }, backend);
      outlet.makeSearchable();
      const request = message("1", "a sonnet about rain");
      await scheduler.waitFor(Promise.all([a.bot.answer(request), b.bot.answer(request)]).then(idle));
      expect(outlet.posts.map(({ earlier, content }) => [earlier.length, "poem" in content])).toEqual(
        [0, 1, 2, 3].map((part) => [part, true]),
      );
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("a cooldown and the hourly cap count what either process answered", async () => {
  const cooling = twoProcesses({ SONNETEER_COOLDOWN_SECONDS: "30" });
  await cooling.a.bot.answer(message("1", "a couplet about rain"));
  await cooling.b.bot.answer(message("2", "a couplet about snow"));
  await cooling.idle();
  expect(cooling.texts()).toEqual([expect.stringContaining("on rain"), expect.stringContaining("One at a time")]);

  const { a, b, idle, texts } = twoProcesses();
  for (let i = 0; i < 40; i++) await [a, b][i % 2].bot.answer(message(`${i}`, "a couplet about rain"));
  await idle();
  expect(texts()).toHaveLength(31);
});

test("a stop that one process reads calls off the poem that the other is writing", async () => {
  const { a, b, idle, texts } = twoProcesses();
  a.poet.whileWriting = () => b.bot.answer(message("2", "stop"));
  await a.bot.answer(message("1", "rain"));
  await idle();
  await idle();
  expect(texts()).toEqual([expect.stringContaining("I will not reply")]);
});

test.each([
  ["a couplet about rain", "on rain"],
  ["stop", "I will not reply"],
])("%j, cut off just before its reply is recorded, gets that same reply from the next process", async (text, reply) => {
  const { a, b, idle, texts } = twoProcesses({ SONNETEER_COOLDOWN_SECONDS: "30" });
  const request = message("1", text);
  a.store.outage.fails = (method, key) => method === "swap" && key.includes("outbox");
  await expect(a.bot.answer(request)).rejects.toThrow("store");
  await b.bot.answer(request);
  await idle();
  expect(texts()).toEqual([expect.stringContaining(reply)]);
});

test("a mention that reaches a stopping process is handed on, not turned away", async () => {
  const { a, b, idle, texts } = twoProcesses();
  a.bot.queue.close();
  await a.bot.answer(message("1", "a couplet about rain"));
  await idle();
  await b.bot.courier.resume("fake");
  await idle();
  expect(texts()).toEqual([expect.stringContaining("on rain")]);
});

test("a delivery that version 0.1.0 left in doubt is looked for and finished", async () => {
  const { a, outlet, idle, texts } = twoProcesses();
  outlet.makeSearchable();
  const delivery = { id: "1", platform: "fake", kind: "daily", address: "", group: "", expiresAt: Date.now() + 60_000 };
  const draft = { content: { notice: "" }, parts: [{ text: "one" }, { text: "two" }] };
  const doubt = { since: Date.now(), repeats: 0 };
  await a.store.table("outbox").set("fake:1", { delivery, createdAt: 1, draft, posts: ["a"], doubt, failures: 0 });
  await a.bot.courier.resume("fake");
  await idle();
  expect(texts()).toEqual(["two"]);
});
