// Each platform as the bench sees it: people who ask for poems, calls that fail, and all that was posted.
import { dailyTarget, Records } from "../../src/adapters/discord/records.js";
import type { Bot } from "../../src/bot/bot.js";
import type { Environment } from "../../src/bot/settings.js";
import { SECOND } from "../../src/bot/time.js";
import type { Random } from "../../src/random.js";
import { FakeBluesky } from "../../test/social/fake-bluesky.js";
import { FakeMastodon } from "../../test/social/fake-mastodon.js";
import type { FakeServer, Fault } from "../../test/social/fake-server.js";
import { FakeX } from "../../test/social/fake-x.js";
import { idsOf } from "../../test/support/discord-payloads.js";
import { FakeDiscord, HANG_UP } from "../../test/support/fake-discord.js";
import { Commands } from "./commands.js";
import { DAILY_PLANS } from "./plan.js";

/** A poem that must go out once. Its topic is its own. */
export interface Owed {
  readonly kind: "mention" | "daily";
  readonly topic: string;
  readonly lines: number;
  /** Of its delivery. */
  readonly id: string;
}

/** What a call writes: a post, or the acknowledgement of a command or its answer. */
export type Write = "post" | "command";

/** Called for each call to the platform, to say how it is to fail. */
export type Mischief = (write?: Write) => Fault | undefined;

export interface World {
  readonly platform: string;
  readonly environment: Environment;
  /** What the gateways differ in. Two with the same stand in for each other. */
  readonly gateways: readonly Environment[];
  readonly dailyIds: readonly string[];
  readonly commands?: Commands;
  prepare?(bot: Bot): Promise<void>;
  /** Requests to make before any fault. */
  introductions(): Owed[];
  ask(serial: number): Owed;
  texts(): string[];
  violations(): string[];
  close(): void;
}

async function feedWorld(platform: string, server: FakeServer, random: Random, mischief: Mischief): Promise<World> {
  await server.listen();
  server.rateWindowMs = 30 * SECOND;
  server.fault = (operation) => mischief(operation === "post" ? "post" : undefined);
  const ask = (serial: number): Owed => {
    // A sonnet goes out as a card, after an upload.
    const [form, lines] = random.next() < 0.1 ? ["sonnet", 14] : ["couplet", 2];
    const topic = `mention${serial}`;
    const { id } = server.add({ author: `fan${serial}`, text: `${form} about ${topic}`, namesBot: true });
    return { kind: "mention", topic, lines, id: `reply:${id}` };
  };
  const topicOf = (text = ""): string | undefined => /on (daily\d+)/.exec(text)?.[1];
  const isAdrift = ({ text, parent }: FakeServer["posts"][number]): boolean =>
    !text.includes("Line 1 ") && topicOf(text) !== topicOf(parent?.text);
  const rarely = { X_POLL_SECONDS: "3600", BLUESKY_POLL_SECONDS: "3600", MASTODON_POLL_SECONDS: "3600" };
  const caps = { X_POSTS_PER_DAY: "10000", X_READS_PER_DAY: "100000" };
  return {
    platform,
    environment: { ...server.env, ...rarely, ...caps, DAILY_LAYOUT: "thread" },
    gateways: [{}, {}],
    dailyIds: DAILY_PLANS.map((_, i) => String(i)),
    introductions: () => [],
    ask,
    texts: () => server.posts.map(({ text, alt }) => alt ?? text),
    violations: () => [...server.violations, ...server.posts.filter(isAdrift).map(({ text }) => `adrift: ${text}`)],
    close: () => server.close(),
  };
}

function writeOf(route: string): Write | undefined {
  if (route.startsWith("POST /channels/")) return "post";
  return /^(?:POST|PATCH) /.test(route) ? "command" : undefined;
}

async function discordWorld(hasCommands: boolean, random: Random, mischief: Mischief): Promise<World> {
  const discord = await FakeDiscord.open();
  // By turns on the first shard and the second.
  const servers = DAILY_PLANS.map((_, i) => String(BigInt(1000 + i) << 22n));
  discord.gateway.servers = servers;
  discord.intercept = (route, proceed) => {
    const fault = route === "POST /alerts" ? undefined : mischief(writeOf(route));
    if (fault === "hidden" || fault === "dropped") proceed();
    if (fault === "limited") return [429, { retry_after: 0.2 }, { "retry-after": "0.2" }];
    return fault && (fault === "dropped" ? HANG_UP : [fault === "down" ? 503 : 504]);
  };
  const say = (topic: string, user: string, server: string | null): Owed => {
    const { id } = discord.say(`<@900> couplet about ${topic}`, { user, server });
    return { kind: "mention", topic, lines: 2, id: `reply:${id}` };
  };
  const penPals = ["1", "2", "5", "6", "7"];
  const shard = (id: string): Environment => ({ DISCORD_SHARDS: id, DISCORD_SHARD_COUNT: "2" });
  return {
    platform: "discord",
    environment: discord.env,
    gateways: [shard("0"), shard("0"), shard("1")],
    dailyIds: servers,
    commands: hasCommands ? new Commands(discord, servers.slice(0, 4), random) : undefined,
    async prepare(bot) {
      const records = new Records(bot);
      for (const [i, id] of servers.entries()) {
        const schedule = { ...DAILY_PLANS[i], channelId: idsOf(id).poems };
        await bot.daily.enrol(dailyTarget(id, schedule, await records.change(id, () => ({ schedule }))));
      }
    },
    // A bot can look up only the direct messages of people whom it has heard from.
    introductions: () => penPals.map((user) => say(`hello${user}`, user, null)),
    ask(serial) {
      const [user, server] = [String(10_000 + serial), servers[Math.floor(random.next() * 4)]];
      if (serial % 11 === 0) return say(`direct${serial}`, penPals[serial % penPals.length], null);
      return say(`mention${serial}`, user, server);
    },
    texts: () => discord.messages.map(({ content }) => content),
    violations: () => [],
    close: () => discord.close(),
  };
}

export const WORLDS: Record<string, (random: Random, mischief: Mischief) => Promise<World>> = {
  discord: (...rest) => discordWorld(false, ...rest),
  // Commands are served first, so in one round they would leave few mentions and daily posts to be killed in.
  "discord-commands": (...rest) => discordWorld(true, ...rest),
  x: (...rest) => feedWorld("x", new FakeX(), ...rest),
  bluesky: (...rest) => feedWorld("bluesky", new FakeBluesky(), ...rest),
  mastodon: (...rest) => feedWorld("mastodon", new FakeMastodon(), ...rest),
};
