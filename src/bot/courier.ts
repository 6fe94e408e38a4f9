import { createHash } from "node:crypto";
import { setImmediate as breathe, setTimeout as sleep } from "node:timers/promises";
import type { Poem } from "../engine/poem.js";
import { messageOf, UserError } from "../errors.js";
import type { Attempt, Content, Delivery, Order, Outcome, Outlet, Part } from "./delivery.js";
import type { Health } from "./health.js";
import type { Log } from "./log.js";
import { asPlatformError, PlatformError } from "./platform-error.js";
import { BusyError, type Ticket } from "./queue.js";
import { type Store, StoreError, type Table } from "./store/store.js";
import { DAY, HOUR, MINUTE, SECOND } from "./time.js";

/** Far longer than any request stays answerable. */
const KEEP_MS: number = 7 * DAY;
/**
 * How long after the first try each repeat may go out, where only a look-up rules out a copy.
 * They are few, in case the look-up is wrong, and spread out, so that they outlast an outage.
 */
const REPEATS_AFTER_MS: readonly number[] = [0, 5 * MINUTE, 20 * MINUTE, 90 * MINUTE, 6 * HOUR];
const LONGEST_BACKOFF_MS: number = 15 * MINUTE;

interface Pending {
  readonly delivery: Delivery;
  readonly createdAt: number;
  draft?: { readonly content: Content; readonly parts: readonly Part[] };
  posts: string[];
  /** Set before the next part is sent, and cleared only once it is known whether it went out. */
  doubt?: { readonly since: number; readonly repeats: number };
  failures: number;
  notBefore?: number;
  problem?: string;
}

export interface CourierOptions {
  readonly store: Store;
  readonly log: Log;
  readonly health: Health;
  readonly outlets: ReadonlyMap<string, Outlet>;
  write(order: Order, ticket: Ticket): Promise<Poem>;
  /** Waits before the first retries. After them the minute's tick takes over. */
  readonly quickRetriesMs?: readonly number[];
}

function keyOf({ platform, id }: Pick<Delivery, "platform" | "id">): string {
  return `${platform}:${id}`;
}

function waiting({ posts, problem }: Pending): Outcome {
  return { status: "waiting", posts, problem };
}

function isSafeToRepeat({ firstTriedAt }: Attempt, { repeatSafeMs }: Outlet): boolean {
  return Date.now() - firstTriedAt < repeatSafeMs;
}

/**
 * Sends each delivery once. A record is written before and after every part, so that after any
 * crash the next step is known. Where it cannot be known, a miss is preferred to a second post.
 */
export class Courier {
  private readonly outbox: Table<Pending>;
  private readonly outcomes: Table<Outcome>;
  private readonly active = new Map<string, Promise<Outcome>>();
  private readonly cancelled = new Set<string>();

  constructor(private readonly options: CourierOptions) {
    this.outbox = options.store.table("outbox", KEEP_MS);
    this.outcomes = options.store.table("outcomes", KEEP_MS);
  }

  /** Undefined if there has been no such delivery. */
  async outcomeOf(platform: string, id: string): Promise<Outcome | undefined> {
    // In this order, since a record moves from the outbox to the outcomes.
    const pending = await this.outbox.get(keyOf({ platform, id }));
    return (await this.outcomes.get(keyOf({ platform, id }))) ?? (pending && waiting(pending));
  }

  /** Resolves once the delivery is on record, and sends it in the background. A known id is not sent again. */
  async accept(delivery: Delivery): Promise<{ outcome: Promise<Outcome> }> {
    const key = keyOf(delivery);
    if (!(await this.outcomeOf(delivery.platform, delivery.id)))
      await this.outbox.update(key, (known) => known ?? { delivery, createdAt: Date.now(), posts: [], failures: 0 });
    return { outcome: this.drive(key) };
  }

  async deliver(delivery: Delivery): Promise<Outcome> {
    return (await this.accept(delivery)).outcome;
  }

  /** Takes up what a restart, an outage or a rate limit left unfinished. */
  async resume(): Promise<void> {
    for (const [key, { delivery, notBefore = 0 }] of await this.outbox.entries()) {
      if (delivery.kind === "manual" || notBefore > Date.now() || !this.options.outlets.has(delivery.platform))
        continue;
      void this.drive(key);
      await breathe();
    }
  }

  /** Drops unsent deliveries, and says how many. */
  async cancel(platform: string, matches: (delivery: Delivery) => boolean): Promise<number> {
    const doomed = [...(await this.outbox.entries(`${platform}:`))].filter(([, { delivery }]) => matches(delivery));
    for (const [key, pending] of doomed) {
      if (this.active.has(key)) this.cancelled.add(key);
      await this.finish(pending, pending.doubt ? "doubtful" : "skipped");
    }
    return doomed.length;
  }

  /** Deletes the records of finished deliveries whose ids start with the prefix. */
  async forget(platform: string, idPrefix: string): Promise<void> {
    await this.outcomes.deleteAll(keyOf({ platform, id: idPrefix }));
  }

  /** Resolves when nothing is being written or sent. */
  async idle(): Promise<void> {
    while (this.active.size > 0) await Promise.all(this.active.values());
  }

  /** Never rejects: what cannot be done now stays in the outbox. */
  private drive(key: string): Promise<Outcome> {
    const outcome =
      this.active.get(key) ??
      this.advance(key)
        .catch((error): Outcome => {
          if (!(error instanceof BusyError)) this.options.health.report("delivery", error);
          return { status: "waiting", posts: [], problem: messageOf(error) };
        })
        .finally(() => {
          this.active.delete(key);
          this.cancelled.delete(key);
        });
    this.active.set(key, outcome);
    return outcome;
  }

  private async advance(key: string): Promise<Outcome> {
    const { health, outlets, quickRetriesMs = [SECOND, 4 * SECOND] } = this.options;
    const pending = await this.outbox.get(key);
    const finished = await this.outcomes.get(key);
    if (finished && pending) await this.outbox.delete(key);
    if (finished || !pending) return finished ?? { status: "skipped", posts: [] };

    const { delivery } = pending;
    const outlet = outlets.get(delivery.platform) as Outlet;
    while (Date.now() <= delivery.expiresAt) {
      if (Date.now() < (pending.notBefore ?? 0) || health.isPaused(delivery.platform)) return waiting(pending);
      try {
        return await this.sendParts(pending, outlet);
      } catch (thrown) {
        if (thrown instanceof StoreError || thrown instanceof BusyError) throw thrown;
        if (this.cancelled.has(key)) return { status: "skipped", posts: pending.posts };
        const error = asPlatformError(thrown);
        pending.problem = error.message;
        if (error.kind === "refused" || error.kind === "gone") return this.giveUp(pending, outlet, error);
        health.report(delivery.platform, error);
        const quickMs = error.kind === "operator" ? undefined : quickRetriesMs[pending.failures];
        const backoffMs = quickMs ?? Math.min(10 * SECOND * 2 ** pending.failures, LONGEST_BACKOFF_MS);
        pending.failures++;
        const waitMs = Math.max(backoffMs, (error.retryAt ?? 0) - Date.now());
        const retriesHere = quickMs !== undefined && waitMs <= 5 * SECOND;
        pending.notBefore = retriesHere ? undefined : Date.now() + waitMs;
        await this.save(pending);
        if (retriesHere) await sleep(waitMs);
      }
    }
    const problem = `It could not be sent in time. ${pending.problem ?? ""}`.trim();
    return this.giveUp(pending, outlet, new PlatformError("refused", problem));
  }

  private async giveUp(pending: Pending, outlet: Outlet, error: PlatformError): Promise<Outcome> {
    await outlet.failed?.(pending.delivery, error);
    return this.finish({ ...pending, problem: error.message }, pending.doubt ? "doubtful" : "failed");
  }

  private async compose({ subject, kind, group }: Delivery): Promise<Content> {
    if (!("order" in subject)) return subject;
    try {
      return {
        poem: await this.options.write(subject.order, { lane: kind === "daily" ? "scheduled" : "reply", group }),
      };
    } catch (error) {
      if (!(error instanceof UserError) || error instanceof BusyError) throw error;
      if (kind === "reply") return { notice: error.message };
      throw new PlatformError("refused", error.message);
    }
  }

  private async sendParts(pending: Pending, outlet: Outlet): Promise<Outcome> {
    const { delivery, createdAt } = pending;
    const isCancelled = (): boolean => this.cancelled.has(keyOf(delivery));
    if (!pending.draft) {
      const content = await this.compose(delivery);
      pending.draft = { content, parts: await outlet.parts(content, delivery) };
    }
    const { content, parts } = pending.draft;
    while (pending.posts.length < parts.length) {
      await outlet.pace?.(delivery);
      if (isCancelled()) return { status: "skipped", posts: pending.posts };
      if (this.options.health.isPaused(delivery.platform)) {
        await this.save(pending);
        return waiting(pending);
      }
      const index = pending.posts.length;
      const post = await this.sendPart(pending, outlet, {
        delivery,
        content,
        part: parts[index],
        earlier: pending.posts,
        key: createHash("sha256")
          .update(`${keyOf(delivery)}:${index}`)
          .digest("hex")
          .slice(0, 24),
        createdAt,
        firstTriedAt: pending.doubt?.since ?? Date.now(),
      });
      Object.assign(pending, { posts: [...pending.posts, post], doubt: undefined, problem: undefined });
      if (pending.posts.length < parts.length) await this.save(pending);
    }
    return this.finish(pending, parts.length > 0 ? "sent" : "skipped");
  }

  private async sendPart(pending: Pending, outlet: Outlet, attempt: Attempt): Promise<string> {
    const doubt = pending.doubt;
    let repeats = doubt?.repeats ?? 0;
    if (doubt) {
      const found = await this.lookFor(attempt, outlet);
      if (found !== undefined) return found;
      if (!isSafeToRepeat(attempt, outlet)) {
        const problem = pending.problem ?? "It kept failing.";
        if (repeats >= REPEATS_AFTER_MS.length) throw new PlatformError("refused", problem);
        const dueAt = doubt.since + REPEATS_AFTER_MS[repeats++];
        if (Date.now() < dueAt) throw new PlatformError("later", problem, dueAt);
      }
    }
    pending.doubt = { since: attempt.firstTriedAt, repeats };
    await this.save(pending);
    try {
      return await outlet.send(attempt);
    } catch (thrown) {
      if (thrown instanceof StoreError) throw thrown;
      const error = asPlatformError(thrown);
      if (error.kind === "duplicate") {
        // A later part can only follow this one if its id can be had.
        if (attempt.earlier.length + 1 === pending.draft?.parts.length) return "";
        const found = await outlet.find?.(attempt);
        if (found !== undefined) return found;
        throw new PlatformError("refused", "Part of the thread is posted already, but cannot be found to go on from.");
      }
      if (error.kind !== "unsure") pending.doubt = doubt;
      throw error;
    }
  }

  /** Returns the part if an earlier try posted it, or undefined if it is safe to send. Otherwise rejects. */
  private async lookFor(attempt: Attempt, outlet: Outlet): Promise<string | undefined> {
    try {
      if (outlet.find) return await outlet.find(attempt);
      throw new PlatformError("refused", "The platform did not say whether the post went out.");
    } catch (error) {
      if (isSafeToRepeat(attempt, outlet)) return undefined;
      throw error;
    }
  }

  private async save(pending: Pending): Promise<void> {
    const key = keyOf(pending.delivery);
    if (!this.cancelled.has(key)) await this.outbox.set(key, pending);
  }

  private async finish({ delivery, posts, problem }: Pending, status: Outcome["status"]): Promise<Outcome> {
    const outcome: Outcome = { status, posts, problem };
    await this.outcomes.set(keyOf(delivery), outcome);
    await this.outbox.delete(keyOf(delivery));
    const level = status === "failed" || status === "doubtful" ? "warn" : "info";
    this.options.log[level]({ platform: delivery.platform, delivery: delivery.id, problem }, `delivery ${status}`);
    return outcome;
  }
}
