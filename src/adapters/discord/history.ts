import { setTimeout as sleep } from "node:timers/promises";
import { type Channel, type Client, type Message, PermissionFlagsBits, SnowflakeUtil } from "discord.js";
import type { Bot } from "../../bot/bot.js";
import { discordError } from "./errors.js";
import { DISCORD } from "./kind.js";
import { isForBot } from "./messages.js";
import { botMay, postingProblem } from "./permissions.js";
import type { Records } from "./records.js";
import { fractionOf, hasServer, type Shards } from "./shards.js";

const MOST_CHANNELS = 1000;
const MOST_CONVERSATIONS = 200;
const MOST_PAGES = 5;
const PAGE_SIZE = 100;
/** A fifth of the 50 requests a second. */
const SPACING_MS = 100;

function compareIds(a: string, b: string): number {
  return Number(BigInt(a) - BigInt(b));
}

/** One look back through the channels for what was said to the bot while it was not listening. */
export class History {
  private readonly after: string;
  private unread?: string[];

  constructor(
    private readonly bot: Bot,
    private readonly records: Records,
    private readonly shards: Shards | undefined,
    since: number,
  ) {
    this.after = String(SnowflakeUtil.generate({ timestamp: since, increment: 0n, workerId: 0n, processId: 0n }));
  }

  get isRead(): boolean {
    return this.unread?.length === 0;
  }

  /** Oldest first. A channel that fails for now is left for the next call. */
  async read(client: Client, isListening: () => boolean): Promise<Message[]> {
    const channelIds = this.unread ?? [...this.activeChannels(client), ...(await this.conversations())];
    const messages: Message[] = [];
    const unread: string[] = [];
    for (const id of channelIds) {
      try {
        if (isListening()) messages.push(...(await this.readChannel(client, id)));
        else unread.push(id);
      } catch (thrown) {
        const error = discordError(thrown);
        if (error.kind === "refused") this.missed("history-closed", 1, error.message);
        if (error.kind === "refused" || error.kind === "gone") continue;
        this.bot.health.report(DISCORD, error);
        unread.push(id);
      }
    }
    this.unread = unread;
    return messages.sort((a, b) => compareIds(a.id, b.id));
  }

  /** Discord gives each channel's last message on connecting, so a quiet one costs no call. */
  private activeChannels(client: Client): string[] {
    const active = [...client.channels.cache.values()]
      .flatMap((channel) => (!channel.isDMBased() && channel.isTextBased() && this.hasNews(channel) ? [channel] : []))
      .filter((channel) => !postingProblem(channel) && !this.bot.gate.isBanned(DISCORD, channel.guildId))
      .sort((a, b) => compareIds(b.lastMessageId ?? "0", a.lastMessageId ?? "0"));
    const open = active.filter((channel) => botMay(channel, PermissionFlagsBits.ReadMessageHistory));
    this.missed("history-closed", active.length - open.length, "The bot lacks Read Message History.");
    this.missed("history-long", Math.max(0, open.length - MOST_CHANNELS), "Too many channels were active.");
    return open.slice(0, MOST_CHANNELS).map(({ id }) => id);
  }

  /** A bot cannot list its direct messages, so only people who wrote lately can be looked up. */
  private async conversations(): Promise<string[]> {
    if (!hasServer(this.shards)) return [];
    const known = [...(await this.records.conversations.entries()).values()].sort((a, b) => b.at - a.at);
    this.missed("history-long", Math.max(0, known.length - MOST_CONVERSATIONS), "There are too many conversations.");
    return known.slice(0, MOST_CONVERSATIONS).map(({ channelId }) => channelId);
  }

  private async readChannel(client: Client, id: string): Promise<Message[]> {
    const cached = client.channels.cache.get(id);
    const channel =
      cached && !cached.isDMBased() ? cached : await this.paced(() => client.channels.fetch(id, { force: true }));
    if (!channel?.isTextBased() || !this.hasNews(channel)) return [];
    const found: Message[] = [];
    for (let pages = 0, after = this.after; pages < MOST_PAGES; pages++) {
      const page = await this.paced(async () => channel.messages.fetch({ after, limit: PAGE_SIZE, cache: false }));
      found.push(...[...page.values()].filter(isForBot));
      if (page.size < PAGE_SIZE) return found;
      after = [...page.keys()].sort(compareIds)[PAGE_SIZE - 1];
    }
    this.missed("history-long", 1, "A channel has had too many messages.");
    return found;
  }

  private hasNews(channel: Channel): boolean {
    return "lastMessageId" in channel && compareIds(channel.lastMessageId ?? "0", this.after) > 0;
  }

  private async paced<T>(call: () => Promise<T>): Promise<T> {
    return (await Promise.all([call(), sleep(SPACING_MS / fractionOf(this.shards))]))[0];
  }

  private missed(reason: string, channels: number, why: string): void {
    const message = `Messages sent while the bot was away may have gone unread. ${why}`;
    this.bot.health.missed(DISCORD, reason, message, { count: channels });
  }
}
