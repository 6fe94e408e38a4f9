import { expect, onTestFinished, test, vi } from "vitest";
import type { Request } from "../../src/bot/request.js";
import { StoreError } from "../../src/bot/store/store.js";
import { DAY, MINUTE } from "../../src/bot/time.js";
import type { TestBotOptions } from "../support/bot.js";
import { botWithOutlet } from "../support/fake-outlet.js";

function conversation(options?: TestBotOptions) {
  const parts = botWithOutlet(options);
  let count = 0;
  /** Returns the reply, if there is one. */
  const say = async (text: string, rest: Partial<Request> = {}) => {
    const before = parts.outlet.posts.length;
    const request = { platform: "fake", id: `${count++}`, authorId: "ann", sentAt: Date.now(), address: "" };
    await parts.bot.answer({
      ...request,
      text,
      fromBot: false,
      addressed: true,
      defaults: { form: "couplet" },
      ...rest,
    });
    await parts.bot.courier.idle();
    return parts.outlet.posts[before]?.part.text;
  };
  return { ...parts, say };
}

test("bots, banned people and servers, and old requests get nothing", async () => {
  const { say } = conversation({ env: { SONNETEER_BANNED: "fake:Bob, fake:den" } });
  for (const rest of [{ fromBot: true }, { authorId: "Bob" }, { groupId: "den" }, { sentAt: Date.now() - DAY }])
    expect(await say("rain", rest)).toBeUndefined();
  expect(await say("rain")).toContain("on rain");
});

test("stop holds, across a restart and however old, until start", async () => {
  const first = conversation();
  expect(await first.say("help")).toContain('"stop"');
  expect(await first.say("STOP", { id: "old", sentAt: Date.now() - DAY })).toBeUndefined();
  const { say } = conversation({ store: first.store });
  expect(await say("rain", { id: "a" })).toBeUndefined();
  expect(await say("start", { id: "b" })).toContain("Welcome back");
  // A poller's overlap shows old messages again, and they must not take effect twice.
  await say("STOP", { id: "old", sentAt: Date.now() - DAY });
  expect(await say("rain", { id: "a" })).toBeUndefined();
  expect(await say("snow", { id: "c" })).toContain("on snow");
});

test("an exchange with a bot that is not marked as one comes to an end", async () => {
  const { say, outlet } = conversation();
  for (let i = 0; i < 20; i++) await say("rain", { threadId: "t" });
  expect(outlet.posts).toHaveLength(8);
  for (let i = 0; i < 40; i++) await say("rain");
  expect(outlet.posts).toHaveLength(31);
  expect(outlet.posts[30].part.text).toContain("come back later");
});

test("the cooldown goes by when messages were sent, and its notices are few", async () => {
  const { say, outlet } = conversation({ env: { SONNETEER_COOLDOWN_SECONDS: "30" } });
  await say("rain", { sentAt: Date.now() - MINUTE });
  expect(await say("snow")).toContain("on snow");
  for (let i = 0; i < 10; i++) await say("hail");
  expect(outlet.posts.slice(2).map(({ part }) => part.text.slice(0, 13))).toEqual(Array(3).fill("One at a time"));
});

test("a store outage never reads as 'not answered yet'", async () => {
  const { say, store, outlet } = conversation();
  await say("rain", { id: "once" });
  store.outage.fails = (method) => method === "get";
  await expect(say("rain", { id: "once" })).rejects.toThrow(StoreError);
  expect(outlet.posts).toHaveLength(1);
});

test("slow topic checks are put off under load, and the topic is still refused", async () => {
  const { say, poet } = conversation();
  let clock = 5000;
  vi.spyOn(performance, "now").mockImplementation(() => clock);
  onTestFinished(() => void vi.restoreAllMocks());
  const check = vi.spyOn(poet, "check").mockImplementationOnce(() => {
    clock += 300;
  });
  await say("rain");
  check.mockClear();
  expect(await say("forbidden")).toBe("Not that topic.");
  expect(poet.requests).toHaveLength(1);
  clock += 1000;
  await say("snow");
  // Once while writing the first, and both before and while writing the second.
  expect(check).toHaveBeenCalledTimes(3);
});
