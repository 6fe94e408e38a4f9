import fc from "fast-check";
import { expect, test } from "vitest";
import { BusyError, FairQueue, type Ticket } from "../../src/bot/queue.js";
import { RateLimit } from "../../src/bot/rate-limit.js";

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

test("a rate limit allows a use exactly when the window holds fewer than its most", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom("a", "b", "c"), fc.nat(60)), { maxLength: 60 }), (uses) => {
      const limit = new RateLimit(2, 100);
      const allowed: [string, number][] = [];
      let now = 0;
      for (const [key, gap] of uses) {
        now += gap;
        const isFree = allowed.filter(([other, at]) => other === key && now - at < 100).length < 2;
        expect(limit.take(key, now) === 0).toBe(isFree);
        if (isFree) allowed.push([key, now]);
      }
    }),
    { seed: 1 },
  );
});
