import { expect, onTestFinished, vi } from "vitest";
import type { FeedPlatform } from "../../src/bot/feeds/platform.js";
import type { PlatformKind } from "../../src/bot/platform.js";
import { Service } from "../../src/bot/service.js";
import type { Environment } from "../../src/bot/settings.js";
import { type TestBotOptions, testBot } from "../support/bot.js";
import type { FakeServer, Post } from "./fake-server.js";

export const advance = (ms: number) => vi.setSystemTime(Date.now() + ms);

/** A fake platform, and a clock that stands at 08:00 UTC until it is moved. */
export async function stage<Server extends FakeServer>(kind: PlatformKind, server: Server, settings: Environment = {}) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.parse("2027-03-01T08:00:00Z") });
  await server.listen();
  onTestFinished(() => {
    server.close();
    vi.useRealTimers();
    expect(server.violations).toEqual([]);
  });

  /** The bot as `doctor` and `post` have it: not started. */
  async function open(options: TestBotOptions = {}) {
    const env = { ...server.env, ...settings, ...options.env };
    const made = testBot({ ...options, env });
    const { bot, poet, logs } = made;
    const platform = (await kind.configure(env)?.(bot)) as FeedPlatform<unknown>;
    bot.addOutlet(kind.name, platform.outlet);
    onTestFinished(() => platform.stop());
    let manualPosts = 0;
    return {
      ...made,
      platform,
      alerts: () => logs.map((line) => JSON.parse(line)).flatMap(({ alert, msg }) => (alert ? [msg] : [])),
      post: async (topic: string, form?: string) =>
        bot.courier.deliver({
          id: `manual:${topic}:${++manualPosts}`,
          platform: kind.name,
          kind: "manual",
          address: platform.manualAddress(),
          subject: { poem: await poet.write({ topic, form }) },
          group: kind.name,
          expiresAt: Number.MAX_SAFE_INTEGER,
        }),
    };
  }

  async function start(options: TestBotOptions = {}) {
    const opened = await open(options);
    const { bot, platform } = opened;
    const service = new Service(bot, new Map([[kind.name, platform]]));
    onTestFinished(() => service.stop());
    const isUp = await service.start();
    await bot.courier.idle();
    /** Lets time pass, then does what the service's timers would. */
    const run = async (ms = 0) => {
      advance(ms);
      await platform.poll();
      await service.tick();
      await bot.courier.idle();
    };
    return { ...opened, isUp, run, stop: () => service.stop() };
  }

  function mention(author: string, text: string, more: Partial<Post> = {}) {
    advance(10);
    return server.add({ author, text, namesBot: true, ...more });
  }

  const repliesTo = (post: Post) => server.posts.filter(({ parent }) => parent === post);
  return { server, open, start, mention, repliesTo };
}
