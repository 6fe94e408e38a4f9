import type { Bot } from "../bot.js";
import type { Attempt, Content, Delivery, Outlet, Part } from "../delivery.js";
import { PlatformError } from "../platform-error.js";
import type { Table } from "../store/store.js";
import { DAY } from "../time.js";
import { beforePosting } from "./calls.js";
import { type Layout, layOut } from "./layout.js";
import type { FeedAddress, Network } from "./network.js";

/** To one author in one thread. Hourly caps alone would never end an exchange with a slow bot. */
export const MOST_TURNS = 5;
const KEEP_TURNS_MS: number = 7 * DAY;

/** Posts on a network of short public posts. */
export class FeedOutlet<Target> implements Outlet<FeedAddress<Target>> {
  readonly repeatSafeMs: number;
  /** The ids of the replies to each author in each thread. */
  private readonly turns: Table<string[]>;
  private rateLimit?: PlatformError;

  constructor(
    private readonly bot: Bot,
    private readonly network: Network<Target>,
    private readonly layout: Layout,
  ) {
    this.repeatSafeMs = network.repeatSafeMs;
    this.turns = bot.store.table("turns", KEEP_TURNS_MS);
  }

  async parts(content: Content, delivery: Delivery<FeedAddress<Target>>): Promise<Part[]> {
    return (await this.takeTurn(delivery)) ? this.prepare(content, delivery) : [];
  }

  async send(attempt: Attempt<FeedAddress<Target>>): Promise<string> {
    const { content, delivery, part } = attempt;
    // Every other waiting post would run into the same limit.
    if (Date.now() < (this.rateLimit?.retryAt ?? 0)) throw this.rateLimit;
    // A post that has waited since yesterday counts against today's ration.
    if (this.network.reserve) await this.prepare(content, delivery);
    const card =
      part.card && "poem" in content
        ? await beforePosting(import("../../render/card.js").then(({ renderCard }) => renderCard(content.poem)))
        : undefined;
    try {
      return await this.network.publish(attempt, card);
    } catch (error) {
      if (error instanceof PlatformError && error.kind === "later" && error.retryAt) this.rateLimit = error;
      throw error;
    }
  }

  find(attempt: Attempt<FeedAddress<Target>>): Promise<string | undefined> {
    return this.network.find(attempt);
  }

  async failed({ kind, platform }: Delivery, error: PlatformError): Promise<void> {
    if (kind === "daily") await this.bot.alerts.raise(platform, `The daily post failed. ${error.message}`);
  }

  private async prepare(content: Content, delivery: Delivery<FeedAddress<Target>>): Promise<Part[]> {
    const fits = await this.network.measure(delivery.address.replyTo);
    const parts = layOut(content, delivery.kind === "reply" ? "card" : this.layout, fits);
    await this.network.reserve?.(delivery, content, parts.length);
    return parts;
  }

  private async takeTurn({ id, platform, authorId, address }: Delivery<FeedAddress<Target>>): Promise<boolean> {
    if (address.threadId === undefined) return true;
    const turns = await this.turns.update(`${platform}:${authorId}:${address.threadId}`, (ids = []) =>
      ids.includes(id) || ids.length >= MOST_TURNS ? ids : [...ids, id],
    );
    return turns.includes(id);
  }
}
