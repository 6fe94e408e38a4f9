import fc from "fast-check";
import { expect, test } from "vitest";
import { BusyError, FairQueue, type Ticket } from "../../src/bot/queue.js";
import { RateLimit } from "../../src/bot/rate-limit.js";
import { sqliteBackend } from "../../src/bot/store/sqlite.js";
import { Store } from "../../src/bot/store/store.js";

test("commands come before replies and daily posts, and groups take turns", async () => {
  const queue = new FairQueue(1, 100);
  const served: string[] = [];
  const jobs = ["scheduled a", "scheduled b", "reply c", "command d", "command d", "command d", "command e"];
  await Promise.all(
    jobs.map((job) => {
      const [lane, group] = job.split(" ");
      return queue.run({ lane, group } as Ticket, async () => served.push(group));
    }),
  );
  expect(served.join("")).toBe("adeddcb");
});

test("one group cannot fill the queue, and daily posts take no room in it", () => {
  const queue = new FairQueue(1, 8);
  const add = (ticket: Ticket) => void queue.run(ticket, () => new Promise(() => {}));
  for (let i = 0; i < 50; i++) add({ lane: "scheduled", group: `${i}` });
  for (let i = 0; i < 4; i++) add({ lane: "command", group: "loud" });
  expect(() => queue.checkRoom({ lane: "command", group: "loud" })).toThrow(BusyError);
  for (const group of "abcd") {
    queue.checkRoom({ lane: "command", group });
    add({ lane: "command", group });
  }
  expect(() => queue.checkRoom({ lane: "command", group: "e" })).toThrow(BusyError);
});

test("a rate limit that two processes share allows a use exactly when the window holds fewer than its most", async () => {
  const offers = fc.array(fc.tuple(fc.constantFrom("a", "b", "c"), fc.nat(60_000), fc.nat(1)), { maxLength: 40 });
  await fc.assert(
    fc.asyncProperty(offers, async (uses) => {
      const backend = sqliteBackend(":memory:");
      const limits = [0, 1].map(() => new RateLimit(new Store(backend), "uses", 2, 100_000));
      const allowed: [string, number][] = [];
      let sentAt = 0;
      for (const [id, [key, gap, process]] of uses.entries()) {
        sentAt += gap;
        const isFree = allowed.filter(([other, at]) => other === key && sentAt - at < 100_000).length < 2;
        // Offered again, as after a crash, it gets the same answer.
        for (const limit of [limits[process], limits[0]])
          expect((await limit.take(key, { id: String(id), sentAt })) === 0).toBe(isFree);
        if (isFree) allowed.push([key, sentAt]);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});
