import type { Bot } from "../../bot/bot.js";
import type { Delivery } from "../../bot/delivery.js";
import { PlatformError } from "../../bot/platform-error.js";
import type { Table } from "../../bot/store/store.js";
import { DAY } from "../../bot/time.js";
import { hashText } from "../../random.js";

/** X returns no fewer posts than this, if there are so many. */
export const SMALLEST_PAGE = 5;
const LARGEST_PAGE = 100;
/** One person gets a third of the day's posts, or this many if that is more. */
const LEAST_SHARE = 3;
/** The part of the reads that mentions leave, so that a flood can still be searched for a "stop". */
const KEPT_FOR_STOPS = 0.1;

export interface Caps {
  readonly posts: number;
  /** How many of the posts only the daily post may use. */
  readonly keptForDaily: number;
  readonly reads: number;
  /** In dollars, for the estimate of spending. */
  readonly prices: { readonly post: number; readonly read: number };
}

type Purpose = "mentions" | "stops";

interface Spending {
  readonly posts: number;
  readonly isDaily: boolean;
  readonly authorId?: string;
  /** The hash of a notice's text. */
  readonly notice?: number;
}

const today = (): string => new Date().toISOString().slice(0, 10);
const tomorrow = (): number => Date.parse(today()) + DAY;
const postsIn = (spendings: readonly Spending[]): number => spendings.reduce((sum, { posts }) => sum + posts, 0);

/** Keeps each UTC day's posts and reads, which X bills for, within the operator's caps. */
export class Budget {
  /** By day and delivery. With one record for the day, `post` and the service could overwrite each other. */
  private readonly spendings: Table<Spending>;
  /** X bills a post once a day, however often it is read. */
  private readonly readIds: Table<string[]>;
  private reserving: Promise<void> = Promise.resolve();

  constructor(
    private readonly bot: Bot,
    private readonly caps: Caps,
  ) {
    this.spendings = bot.store.table("x-posts", 2 * DAY);
    this.readIds = bot.store.table("x-reads", 2 * DAY);
    const { metrics } = bot;
    const { posts, reads, prices } = caps;
    const dollars = async (): Promise<number> => {
      const used = await this.usedToday();
      return used.posts * prices.post + used.reads * prices.read;
    };
    metrics.gauge("x_used", "Posts and reads on X this UTC day", () => this.usedToday(), "kind");
    metrics.gauge("x_cap", "The most posts and reads on X in a UTC day", async () => ({ posts, reads }), "kind");
    metrics.gauge("x_spent_dollars", "Estimated spending on X this UTC day", dollars);
  }

  /** Sets aside all of a delivery's posts, so that the cap never cuts a thread short. Asking again costs nothing. */
  reserve({ id, kind, authorId }: Delivery, posts: number, notice?: string): Promise<void> {
    const wanted: Spending = {
      posts,
      isDaily: kind === "daily",
      authorId,
      notice: notice ? hashText(notice) : undefined,
    };
    const claim = (): Promise<void> => this.claim(today(), id, wanted);
    this.reserving = this.reserving.then(claim, claim);
    return this.reserving;
  }

  /** How many posts the next call may ask for: 0 once the day's reads are spent. */
  async pageSize(purpose: Purpose = "mentions"): Promise<number> {
    const { reads } = this.caps;
    const kept = Math.min(Math.max(Math.floor(reads * KEPT_FOR_STOPS), SMALLEST_PAGE), reads - SMALLEST_PAGE);
    const left = reads - (purpose === "mentions" ? kept : 0) - ((await this.readIds.get(today()))?.length ?? 0);
    return left < SMALLEST_PAGE ? 0 : Math.min(left, LARGEST_PAGE);
  }

  /** As `pageSize`, but rejects in place of 0. */
  async allowedPageSize(purpose?: Purpose): Promise<number> {
    const size = await this.pageSize(purpose);
    if (size > 0) return size;
    const message = `X_READS_PER_DAY (${this.caps.reads}) is reached, so no mentions are read until midnight UTC.`;
    void this.bot.alerts.raise("x", message);
    throw new PlatformError("later", message, tomorrow());
  }

  async countReads(posts: readonly { id: string }[]): Promise<void> {
    if (posts.length > 0)
      await this.readIds.update(today(), (ids = []) => [...new Set([...ids, ...posts.map(({ id }) => id)])]);
  }

  async summary(): Promise<string> {
    const { posts, reads } = await this.usedToday();
    return `today ${posts} of ${this.caps.posts} posts and ${reads} of ${this.caps.reads} reads`;
  }

  private async usedToday(): Promise<{ posts: number; reads: number }> {
    const [spent, read = []] = await Promise.all([this.spentOn(today()), this.readIds.get(today())]);
    return { posts: postsIn(spent), reads: read.length };
  }

  private async spentOn(day: string, exceptKey?: string): Promise<Spending[]> {
    return [...(await this.spendings.entries(`${day}:`))].flatMap(([key, spent]) => (key === exceptKey ? [] : spent));
  }

  private async claim(day: string, id: string, wanted: Spending): Promise<void> {
    const key = `${day}:${id}`;
    if (await this.spendings.get(key)) return;
    this.admit(wanted, await this.spentOn(day));
    await this.spendings.set(key, wanted);
    // The store has no lock, so look again for another process's claim. The daily post's place is its own.
    if (wanted.isDaily) return;
    try {
      this.admit(wanted, await this.spentOn(day, key));
    } catch (error) {
      await this.spendings.delete(key);
      throw error;
    }
  }

  private admit({ posts, isDaily, authorId, notice }: Spending, spent: readonly Spending[]): void {
    const { posts: cap, keptForDaily } = this.caps;
    // X suspends apps that give the same reply over and over.
    if (notice !== undefined && spent.some((spending) => spending.notice === notice))
      throw new PlatformError("refused", "The same words have gone out on X today already.");
    const share = Math.max(LEAST_SHARE, Math.ceil(cap / 3));
    if (authorId !== undefined && postsIn(spent.filter((spending) => spending.authorId === authorId)) >= share)
      throw new PlatformError("refused", `This person has had their ${share} replies on X today.`);

    const others = postsIn(spent.filter((spending) => !spending.isDaily));
    if (postsIn(spent) + posts <= cap && (isDaily || others + posts <= cap - keptForDaily)) return;
    const kept = keptForDaily > 0 ? `, with ${keptForDaily} kept for the daily post` : "";
    const message = `X_POSTS_PER_DAY (${cap}${kept}) is reached. It starts again at midnight UTC.`;
    void this.bot.alerts.raise("x", message);
    // A reply that waited would spend tomorrow's posts on yesterday's requests.
    throw new PlatformError(isDaily ? "later" : "refused", message, tomorrow());
  }
}
