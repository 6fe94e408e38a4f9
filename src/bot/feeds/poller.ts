import type { Bot } from "../bot.js";
import { PlatformError } from "../platform-error.js";
import { StoreError, type Table } from "../store/store.js";
import { MINUTE } from "../time.js";
import { comparePositions, type FeedAddress, type Mention, type Network } from "./network.js";

/** A mention can show up after a newer one, so the cursor stays this far behind and the rest is read again. */
const OVERLAP_MS: number = 5 * MINUTE;
const MOST_PAGES = 20;

interface Cursor {
  /** Undefined while there has never been a mention. */
  readonly position?: string;
}

function oldestFirst<Target>(mentions: readonly Mention<Target>[]): Mention<Target>[] {
  return mentions.toSorted((a, b) => comparePositions(a.position, b.position));
}

/** Hands a network's new mentions to the bot, oldest first. */
export class Poller<Target> {
  private readonly cursors: Table<Cursor>;
  /** Saves work on the overlap. It is the bot's own records that rule out a second reply. */
  private handled = new Set<string>();

  constructor(
    private readonly bot: Bot,
    private readonly platform: string,
    private readonly network: Network<Target>,
  ) {
    this.cursors = bot.store.table("cursors");
  }

  /** If it rejects, the cursor has not moved. */
  async poll(signal: AbortSignal): Promise<void> {
    const key = `${this.platform}:${(await this.network.signIn()).id}`;
    const cursor = await this.cursors.get(key);
    if (!cursor) {
      // What was said before the first start is not answered.
      const newest = oldestFirst(await this.network.latestMentions()).at(-1);
      return this.cursors.set(key, { position: newest?.position });
    }

    const settledBy = Date.now() - OVERLAP_MS;
    const { mentions, isWhole } = await this.readAfter(cursor);
    for (const mention of mentions.filter(({ id }) => !this.handled.has(id))) {
      if (signal.aborted) return;
      await this.handle(mention).catch((error) => {
        // An outage passes. Any other fault would come back on every poll, and hold up all later mentions.
        if (error instanceof StoreError || error instanceof PlatformError) throw error;
        this.bot.health.report(this.platform, error);
      });
      this.handled.add(mention.id);
    }
    this.handled = new Set(mentions.map(({ id }) => id));

    // With an overlap, a flood would be read again and again, and nothing after it.
    const firstFresh = isWhole ? mentions.findIndex(({ arrivedAt }) => arrivedAt > settledBy) : -1;
    const last = firstFresh < 0 ? mentions.at(-1) : mentions[firstFresh - 1];
    if (last) await this.cursors.set(key, { position: last.position });
    if (!isWhole) this.bot.health.missed(this.platform, "flood", "Too many mentions to read. Some may go unanswered.");
  }

  private async readAfter({ position }: Cursor): Promise<{ mentions: Mention<Target>[]; isWhole: boolean }> {
    let page = await this.network.mentionsAfter(position);
    const mentions = [...page.mentions];
    for (let pages = 1; page.next && pages < MOST_PAGES; pages++) {
      page = await page.next();
      mentions.push(...page.mentions);
    }
    return { mentions: oldestFirst(mentions), isWhole: !page.next && !page.isCutShort };
  }

  private async handle(mention: Mention<Target>): Promise<void> {
    const read = await mention.read();
    if (!read) return;
    const { replyTo, ...request } = read;
    const address: FeedAddress<Target> = { replyTo, threadId: request.threadId };
    await this.bot.answer({ ...request, platform: this.platform, address });
  }
}
