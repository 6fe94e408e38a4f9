import type { Client, Message } from "discord.js";
import type { Bot } from "../../bot/bot.js";
import { LONGEST_WAIT_MS } from "../../bot/responder.js";
import { StoreError, type Table } from "../../bot/store/store.js";
import { MINUTE } from "../../bot/time.js";
import { History } from "./history.js";
import { DISCORD } from "./kind.js";
import { isForBot, requestOf } from "./messages.js";
import type { Records } from "./records.js";
import { nameOf, type Shards } from "./shards.js";

/** A dead connection goes unnoticed for up to two heartbeats. */
const SLACK_MS: number = 2 * MINUTE;
const MOST_HELD = 1000;

interface Cursor {
  /** Every message before this time is on record. */
  readonly since: number;
}

/** Hands messages to the bot: as they come, after the store has been away, and from history after the bot has. */
export class Inbox {
  private readonly cursors: Table<Cursor>;
  private readonly hearing = new Set<Promise<void>>();
  /** Oldest first, waiting for the store. */
  private readonly held: Message[] = [];
  private hasGap = true;
  private history?: History;

  constructor(
    private readonly bot: Bot,
    private readonly records: Records,
    private readonly shards?: Shards,
  ) {
    this.cursors = bot.store.table("cursors");
  }

  /** Never rejects. */
  async hear(message: Message): Promise<void> {
    if (!isForBot(message)) return;
    const heard = this.take(message).catch((error) => {
      this.bot.health.report(DISCORD, error);
      if (!(error instanceof StoreError)) return;
      if (this.held.length < MOST_HELD) this.held.push(message);
      else this.noteGap();
    });
    this.hearing.add(heard);
    await heard;
    this.hearing.delete(heard);
  }

  /** Discord replays nothing to a new session. */
  noteGap(): void {
    this.hasGap = true;
  }

  async catchUp(client: Client, isListening: () => boolean): Promise<void> {
    if (!isListening()) return;
    const startedAt = Date.now();
    const prefix = `${DISCORD}:${client.user?.id}:`;
    const key = prefix + nameOf(this.shards);
    const since = (await this.cursors.get(key))?.since ?? (await this.firstCursor(prefix));
    if (this.hasGap && since !== undefined)
      this.history = new History(this.bot, this.records, this.shards, Math.max(since, startedAt - LONGEST_WAIT_MS));
    this.hasGap = false;

    const missed = (await this.history?.read(client, isListening)) ?? [];
    for (const message of [...missed, ...this.held.splice(0)]) await this.hear(message);
    if (this.history?.isRead) this.history = undefined;
    await Promise.all(this.hearing);
    if (this.history || this.hasGap || this.held.length > 0 || !isListening()) return;
    // What was said before the first start is not answered.
    await this.cursors.set(key, { since: Math.max(since ?? startedAt, startedAt - SLACK_MS) });
  }

  /** After the shards have been dealt out afresh, the gateway that was furthest behind says where to go on. */
  private async firstCursor(prefix: string): Promise<number | undefined> {
    const others = [...(await this.cursors.entries(prefix)).values()].map(({ since }) => since);
    return others.length > 0 ? Math.min(...others) : undefined;
  }

  private async take(message: Message): Promise<void> {
    const request = await requestOf(message, this.records);
    if (!request) return;
    const { authorId, fromBot, sentAt: at } = request;
    if (!message.inGuild() && !fromBot && !this.bot.gate.isBanned(DISCORD, authorId))
      await this.records.conversations.set(authorId, { channelId: message.channelId, at });
    await this.bot.answer(request);
  }
}
