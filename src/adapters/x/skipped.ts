import type { TweetV2 } from "twitter-api-v2";
import type { Bot } from "../../bot/bot.js";
import { PlatformError } from "../../bot/platform-error.js";
import { parseRequestText } from "../../bot/request-text.js";
import type { Table } from "../../bot/store/store.js";
import { DAY } from "../../bot/time.js";

const KEEP_MS: number = 365 * DAY;
const MOST_GAPS = 10;

/** Mentions between these two ids were never read. */
export interface Gap {
  readonly since_id?: string;
  readonly until_id: string;
}

/** One person's posts in a gap that mention the bot, newest first. Not whole if there were too many to read. */
export type ReadGap = (authorId: string, gap: Gap) => Promise<{ mentions: TweetV2[]; isWhole: boolean }>;

/**
 * X lists the newest mentions first, so the read cap cuts off a flood's oldest, perhaps with a "stop" among them.
 * To read them all later would cost what the cap saved. Only the posts of someone about to be answered are read.
 */
export class SkippedMentions {
  /** Oldest first. */
  private readonly gaps: Table<Gap[]>;
  /** By person: no gap that ends at or before this id hides a "stop" that stands. */
  private readonly cleared: Table<string>;

  constructor(
    private readonly bot: Bot,
    private readonly readGap: ReadGap,
  ) {
    this.gaps = bot.store.table("x-gaps", KEEP_MS);
    this.cleared = bot.store.table("x-gaps-cleared", KEEP_MS);
  }

  async add(gap: Gap): Promise<void> {
    await this.gaps.update("all", (known = []) => {
      const [oldest, next, ...rest] = [...known.filter(({ since_id }) => since_id !== gap.since_id), gap];
      if (!next) return [oldest];
      return rest.length + 2 > MOST_GAPS ? [{ ...oldest, until_id: next.until_id }, ...rest] : [oldest, next, ...rest];
    });
  }

  /** A "start" overrules any "stop" in the gaps before it. */
  async noteMention({ id, author_id, text }: TweetV2): Promise<void> {
    if (author_id && parseRequestText(text).kind === "resume" && (await this.gaps.get("all")))
      await this.cleared.set(author_id, id);
  }

  /** Rejects, and honours the "stop", if one was skipped. */
  async checkForStop(authorId: string): Promise<void> {
    const gaps = await this.gaps.get("all");
    if (!gaps) return;
    const clearedTo = BigInt((await this.cleared.get(authorId)) ?? 0);
    const open = gaps.filter(({ until_id }) => BigInt(until_id) > clearedTo).reverse();
    if (open.length === 0) return;
    if (await this.hasStop(authorId, open)) {
      await this.bot.gate.stop({ platform: "x", authorId }, Date.now());
      throw new PlatformError("refused", 'This person said "stop" among mentions that went unread.');
    }
    await this.cleared.set(authorId, open[0].until_id);
  }

  private async hasStop(authorId: string, newestFirst: readonly Gap[]): Promise<boolean> {
    for (const gap of newestFirst) {
      const { mentions, isWhole } = await this.readGap(authorId, gap);
      const last = mentions
        .map(({ text }) => parseRequestText(text).kind)
        .find((it) => it === "stop" || it === "resume");
      if (last) return last === "stop";
      if (!isWhole)
        this.bot.health.missed("x", "stop-unchecked", 'Not all of a person\'s posts could be read for a "stop".');
    }
    return false;
  }
}
