import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { DailyTarget } from "../../src/bot/daily.js";
import { localTime } from "../../src/bot/local-time.js";
import { MINUTE } from "../../src/bot/time.js";
import { botWithOutlet } from "../support/fake-outlet.js";

beforeEach(() => vi.useFakeTimers({ toFake: ["Date"] }));
afterEach(() => vi.useRealTimers());

function scheduled(plan: Partial<DailyTarget>) {
  const parts = botWithOutlet();
  const target = { platform: "fake", id: "a", address: "", form: "couplet", minutes: 540, timeZone: "UTC", ...plan };
  /** Ticks every half hour from one UTC time up to another, and returns the local times of the posts. */
  const run = async (from: string, to: string) => {
    const before = parts.outlet.posts.length;
    for (let now = Date.parse(`${from}Z`); now < Date.parse(`${to}Z`); now += 30 * MINUTE) {
      vi.setSystemTime(now);
      await parts.bot.daily.postDue("fake", [target]);
      await parts.bot.courier.idle();
    }
    return parts.outlet.posts.slice(before).map(({ createdAt }) => {
      const { date, minutes } = localTime(createdAt, target.timeZone);
      return `${date.slice(5)} ${minutes / 60}`;
    });
  };
  return { ...parts, target, run };
}

test("a time that the spring change skips, or the autumn change repeats, gets one post", async () => {
  const spring = scheduled({ timeZone: "America/New_York", minutes: 150 });
  expect(await spring.run("2027-03-13T05:00", "2027-03-16T04:00")).toEqual(["03-13 2.5", "03-14 3", "03-15 2.5"]);
  const autumn = scheduled({ timeZone: "America/New_York", minutes: 90 });
  expect(await autumn.run("2027-11-06T04:00", "2027-11-09T04:00")).toEqual(["11-06 1.5", "11-07 1.5", "11-08 1.5"]);
});

test("where the clocks skip a day's last hour, its post still falls on that day", async () => {
  const { run } = scheduled({ timeZone: "America/Nuuk", minutes: 23 * 60 + 30 });
  const posts = await run("2027-03-27T12:29", "2027-03-29T12:00");
  expect(posts.map((post) => post.slice(0, 5))).toEqual(["03-27", "03-28"]);
});

test("a first start owes nothing for a time already past", async () => {
  expect(await scheduled({}).run("2027-01-01T15:00", "2027-01-02T15:00")).toEqual(["01-02 9"]);
});

test("an outage is caught up with one post, never a backlog", async () => {
  const { run } = scheduled({});
  await run("2027-01-01T08:00", "2027-01-02T08:00");
  expect(await run("2027-01-02T10:00", "2027-01-02T23:00")).toEqual(["01-02 10"]);
  expect(await run("2027-01-09T06:00", "2027-01-09T23:00")).toEqual(["01-09 9"]);
});

test("a post due just before midnight survives a short outage across it", async () => {
  const { run } = scheduled({ minutes: 23 * 60 + 30 });
  await run("2027-01-01T22:00", "2027-01-01T23:30");
  expect(await run("2027-01-02T00:00", "2027-01-03T03:00")).toEqual(["01-02 0", "01-02 23.5"]);
});

test("a change of time neither repeats nor loses the day's post", async () => {
  const { run, target } = scheduled({});
  await run("2027-01-01T08:00", "2027-01-01T10:00");
  target.minutes = 18 * 60;
  expect(await run("2027-01-01T10:00", "2027-01-02T12:00")).toEqual([]);
  target.minutes = 7 * 60;
  expect(await run("2027-01-02T12:00", "2027-01-03T12:00")).toEqual(["01-02 12", "01-03 7"]);
});

test.each([
  // The first post fell on 01-02 in Tokyo, and on 01-01 in Los Angeles.
  ["America/Los_Angeles", "Asia/Tokyo", "2027-01-01T17:30", ["01-03 9", "01-04 9"]],
  ["Asia/Tokyo", "America/Los_Angeles", "2027-01-02T00:30", ["01-02 9", "01-03 9"]],
])("after a move from %s to %s each local day has one post, on a new theme", async (from, to, moved, expected) => {
  const { run, target, poet } = scheduled({ timeZone: from });
  expect(await run("2027-01-01T12:00", moved)).toHaveLength(1);
  target.timeZone = to;
  expect(await run(moved, "2027-01-04T12:00")).toEqual(expected);
  expect(new Set(poet.requests.map(({ topic }) => topic)).size).toBe(3);
});

test("a store that fails between recording the post and the day does not post twice", async () => {
  const { run, store, bot, outlet } = scheduled({});
  await run("2027-01-01T08:00", "2027-01-01T09:00");
  store.outage.fails = (method, key) => method === "set" && key.startsWith("sonneteer:daily:");
  await expect(run("2027-01-01T09:00", "2027-01-01T09:30")).rejects.toThrow("store");
  await bot.courier.idle();
  store.outage.fails = () => false;
  await run("2027-01-01T09:30", "2027-01-01T12:00");
  expect(outlet.posts).toHaveLength(1);
});

test("a day whose theme the server has blocked still gets its post", async () => {
  const { run, bot, target } = scheduled({});
  await run("2027-01-10T08:00", "2027-01-10T09:00");
  target.blockedWords = [(await bot.daily.status(target)).order.topic];
  expect(await run("2027-01-10T09:00", "2027-01-10T10:00")).toEqual(["01-10 9"]);
});
