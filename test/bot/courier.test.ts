import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Delivery } from "../../src/bot/delivery.js";
import { type FailureKind, PlatformError } from "../../src/bot/platform-error.js";
import { HOUR, MINUTE } from "../../src/bot/time.js";
import { botWithOutlet } from "../support/fake-outlet.js";

beforeEach(() => vi.useFakeTimers({ toFake: ["Date"] }));
afterEach(() => vi.useRealTimers());

const thread = (rest: Partial<Delivery> = {}): Delivery => ({
  id: "1",
  platform: "fake",
  kind: "daily",
  address: "here",
  subject: { order: { topic: "rain" } },
  group: "all",
  expiresAt: Date.now() + 12 * HOUR,
  ...rest,
});

/** Fails each send of one part, the first unless another is given. */
function failing(kind: FailureKind, { part = 0, posts = false, retryAt = undefined as number | undefined } = {}) {
  const parts = botWithOutlet();
  const sends = { count: 0 };
  parts.outlet.onSend = ({ earlier }, post) => {
    if (earlier.length !== part) return post();
    sends.count++;
    if (posts) post();
    throw new PlatformError(kind, "It broke.", retryAt);
  };
  return { ...parts, sends };
}

async function restartAfter(ms: number, { store, outlet }: ReturnType<typeof botWithOutlet>) {
  vi.advanceTimersByTime(ms);
  const next = botWithOutlet({ store, outlet });
  await next.bot.courier.resume("fake");
  await next.bot.courier.idle();
  return next;
}

test("the same delivery, given at once or later, goes out once", async () => {
  const { bot, outlet, poet } = botWithOutlet();
  await Promise.all([bot.courier.deliver(thread()), bot.courier.deliver(thread())]);
  expect((await bot.courier.deliver(thread())).status).toBe("sent");
  expect([outlet.posts.length, poet.requests.length]).toEqual([4, 1]);
});

test("when a part is refused, no later part goes out as an orphan", async () => {
  const { bot, outlet, sends } = failing("refused");
  expect(await bot.courier.deliver(thread())).toEqual({ status: "failed", posts: [], problem: "It broke." });
  expect([outlet.posts, sends.count]).toEqual([[], 1]);
});

test("a thread waits out a rate limit, and goes on where it stopped with the same poem", async () => {
  const first = failing("later", { part: 2, retryAt: Date.now() + HOUR });
  expect((await first.bot.courier.deliver(thread())).status).toBe("waiting");
  await restartAfter(59 * MINUTE, first);
  expect(first.sends.count).toBe(1);
  first.outlet.onSend = (_, post) => post();
  const { outlet, poet } = await restartAfter(MINUTE, first);
  expect(outlet.posts.map(({ earlier }) => earlier.length)).toEqual([0, 1, 2, 3]);
  expect(poet.requests).toEqual([]);
});

test("a duplicate counts as posted, and is not sent again", async () => {
  const { bot, sends } = failing("duplicate", { part: 3 });
  expect([(await bot.courier.deliver(thread())).status, sends.count]).toEqual(["sent", 1]);
});

test("where a hidden success cannot be ruled out, the miss is logged and nothing is sent twice", async () => {
  const { bot, outlet, logs } = failing("unsure", { posts: true });
  expect((await bot.courier.deliver(thread())).status).toBe("doubtful");
  expect(outlet.posts).toHaveLength(1);
  expect(logs.join()).toContain("delivery doubtful");
});

test("retries after doubt are few, and a late post is dropped", async () => {
  const unsure = failing("unsure");
  unsure.outlet.makeSearchable();
  await unsure.bot.courier.deliver(thread());
  for (let i = 0; i < 33; i++) await restartAfter(20 * MINUTE, unsure);
  expect(unsure.sends.count).toBe(6);
  expect(await unsure.bot.courier.outcomeOf("fake", "1")).toMatchObject({ status: "doubtful" });

  const later = failing("later");
  await later.bot.courier.deliver(thread());
  const { bot } = await restartAfter(13 * HOUR, later);
  expect(await bot.courier.outcomeOf("fake", "1")).toMatchObject({
    status: "failed",
    problem: expect.stringContaining("in time"),
  });
});

test("a failure that needs the operator rests the platform and alerts once", async () => {
  const { bot, sends, logs } = failing("operator");
  await bot.courier.deliver(thread());
  await bot.courier.deliver(thread({ id: "2" }));
  expect([sends.count, logs.filter((line) => line.includes('"alert":"fake"')).length]).toEqual([1, 1]);
});

test("the service leaves a manual post to the command that made it", async () => {
  const first = failing("later", { retryAt: Date.now() + MINUTE });
  await first.bot.courier.deliver(thread({ kind: "manual" }));
  await restartAfter(HOUR, first);
  expect(first.sends.count).toBe(1);
});

test("whenever the store goes away and however sends fail, each part goes out exactly once and in order", async () => {
  const faults = fc.array(fc.constantFrom("none", "later", "lost", "hidden"), { maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(fc.nat(20), faults, async (callsBeforeOutage, sendFaults) => {
      const first = botWithOutlet();
      const { store, outlet } = first;
      outlet.makeSearchable();
      let [calls, sends] = [0, 0];
      store.outage.fails = () => calls++ >= callsBeforeOutage;
      outlet.onSend = (_, post) => {
        const fault = sendFaults[sends++] ?? "none";
        if (fault === "none" || fault === "hidden") post();
        if (fault !== "none") throw new PlatformError(fault === "later" ? "later" : "unsure", fault);
      };
      await first.bot.courier.deliver(thread()).catch(() => {});
      store.outage.fails = () => false;
      for (let i = 0; i < 4; i++) await (await restartAfter(2 * HOUR, first)).bot.courier.deliver(thread());
      expect(outlet.posts.map(({ earlier }) => earlier.length)).toEqual([0, 1, 2, 3]);
    }),
    { seed: 1, numRuns: 60 },
  );
});
