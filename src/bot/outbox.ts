import type { Content, Delivery, Outcome, Part } from "./delivery.js";
import type { Store, Table } from "./store/store.js";
import { DAY } from "./time.js";

/** Far longer than any request stays answerable. */
const KEEP_MS: number = 7 * DAY;

export interface Pending {
  readonly delivery: Delivery;
  readonly createdAt: number;
  /** How often the record has been saved. */
  revision?: number;
  draft?: { readonly content: Content; readonly parts: readonly Part[] };
  posts: string[];
  /** Set before the next part is sent, and cleared only once it is known whether it went out. */
  doubt?: { readonly since: number; readonly repeats: number; readonly overAt?: number };
  failures: number;
  notBefore?: number;
  problem?: string;
}

/** The delivery has been called off, or another process has gone on with it. */
export class SupersededError extends Error {}

export function keyOf({ platform, id }: Pick<Delivery, "platform" | "id">): string {
  return `${platform}:${id}`;
}

export function waiting({ posts, problem }: Pending): Outcome {
  return { status: "waiting", posts, problem };
}

/** The records of deliveries, which any number of processes may share. */
export class Outbox {
  private readonly pending: Table<Pending>;
  private readonly outcomes: Table<Outcome>;

  constructor(store: Store) {
    this.pending = store.table("outbox", KEEP_MS);
    this.outcomes = store.table("outcomes", KEEP_MS);
  }

  async outcomeOf(key: string): Promise<Outcome | undefined> {
    // In this order, since a record moves from the outbox to the outcomes.
    const pending = await this.pending.get(key);
    return (await this.outcomes.get(key)) ?? (pending && waiting(pending));
  }

  /** Does nothing if the delivery is known. */
  async add(delivery: Delivery): Promise<void> {
    const key = keyOf(delivery);
    if (!(await this.outcomeOf(key)))
      await this.pending.update(key, (known) => known ?? { delivery, createdAt: Date.now(), posts: [], failures: 0 });
  }

  async list(platform: string): Promise<Pending[]> {
    return [...(await this.pending.entries(`${platform}:`)).values()];
  }

  /** A record to work on, unless the delivery has ended. */
  async open(key: string): Promise<Pending | undefined> {
    const pending = await this.pending.get(key);
    if (!pending || !(await this.outcomes.get(key))) return pending;
    await this.pending.delete(key);
    return undefined;
  }

  /** Rejects with a `SupersededError` if the record has changed since it was opened or last saved here. */
  async save(pending: Pending): Promise<void> {
    const { createdAt, revision = 0 } = pending;
    await this.pending.update(keyOf(pending.delivery), (stored) => {
      if (stored?.createdAt !== createdAt || (stored.revision ?? 0) !== revision) throw new SupersededError();
      return { ...pending, revision: revision + 1 };
    });
    pending.revision = revision + 1;
  }

  /** The first outcome stands, unless a post that was under way turns out to have been sent. */
  async close(key: string, outcome: Outcome): Promise<void> {
    await this.outcomes.update(key, (known) => (known && outcome.status !== "sent" ? known : outcome));
    await this.pending.delete(key);
  }

  async forget(keyPrefix: string): Promise<void> {
    await this.outcomes.deleteAll(keyPrefix);
  }
}
