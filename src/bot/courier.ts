import { createHash } from "node:crypto";
import { setImmediate as breathe, setTimeout as sleep } from "node:timers/promises";
import type { Poem } from "../engine/poem.js";
import { messageOf, UserError } from "../errors.js";
import type { Attempt, Content, Delivery, Order, Outcome, Outlet } from "./delivery.js";
import type { Health } from "./health.js";
import type { Log } from "./log.js";
import type { Metrics } from "./metrics.js";
import { keyOf, Outbox, type Pending, SupersededError, waiting } from "./outbox.js";
import { asPlatformError, PlatformError } from "./platform-error.js";
import { BusyError, type Ticket } from "./queue.js";
import { type Store, StoreError } from "./store/store.js";
import { CALL_TIMEOUT_MS, HOUR, MINUTE, SECOND } from "./time.js";

/**
 * How long after the first try each repeat may go out, where only a look-up rules out a copy.
 * They are few, in case the look-up is wrong, and spread out, so that they outlast an outage.
 */
const REPEATS_AFTER_MS: readonly number[] = [0, 5 * MINUTE, 20 * MINUTE, 90 * MINUTE, 6 * HOUR];
const LONGEST_BACKOFF_MS: number = 15 * MINUTE;

export interface CourierOptions {
  readonly store: Store;
  readonly log: Log;
  readonly health: Health;
  readonly metrics: Metrics;
  readonly outlets: ReadonlyMap<string, Outlet>;
  write(order: Order, ticket: Ticket): Promise<Poem>;
  /** Waits before the first retries. After them the minute's tick takes over. */
  readonly quickRetriesMs?: readonly number[];
}

/** These say nothing of the platform, and end the try. */
function isOwnFailure(error: unknown): boolean {
  return error instanceof StoreError || error instanceof BusyError || error instanceof SupersededError;
}

function isSafeToRepeat({ firstTriedAt }: Attempt, { repeatSafeMs }: Outlet): boolean {
  return Date.now() - firstTriedAt < repeatSafeMs;
}

/**
 * Sends each delivery once. A record is written before and after every part, so that after any
 * crash the next step is known. Where it cannot be known, a miss is preferred to a second post.
 */
export class Courier {
  private readonly outbox: Outbox;
  private readonly active = new Map<string, Promise<Outcome>>();
  /** Which of a platform's deliveries this process sends. All, if it is not listed. */
  private readonly charges = new Map<string, (delivery: Delivery) => boolean>();

  constructor(private readonly options: CourierOptions) {
    this.outbox = new Outbox(options.store);
    const sizes = async (): Promise<Record<string, number>> => {
      const sizeOf = async (name: string): Promise<[string, number]> => [name, (await this.outbox.list(name)).length];
      return Object.fromEntries(await Promise.all([...options.outlets.keys()].map(sizeOf)));
    };
    options.metrics.gauge("outbox_size", "Stored deliveries that have not gone out yet", sizes, "platform");
  }

  /** Undefined if there has been no such delivery. */
  outcomeOf(platform: string, id: string): Promise<Outcome | undefined> {
    return this.outbox.outcomeOf(keyOf({ platform, id }));
  }

  /** Resolves once the delivery is on record, and sends it in the background. A known id is not sent again. */
  async accept(delivery: Delivery): Promise<{ outcome: Promise<Outcome> }> {
    await this.outbox.add(delivery);
    return { outcome: this.drive(keyOf(delivery)) };
  }

  async deliver(delivery: Delivery): Promise<Outcome> {
    return (await this.accept(delivery)).outcome;
  }

  /** Takes up what a restart, an outage or a rate limit left unfinished. */
  async resume(platform: string): Promise<void> {
    for (const { delivery, notBefore = 0 } of await this.outbox.list(platform)) {
      const key = keyOf(delivery);
      if (delivery.kind === "manual" || notBefore > Date.now() || !this.isInCharge(delivery) || this.active.has(key))
        continue;
      void this.drive(key);
      await breathe();
    }
  }

  takeCharge(platform: string, covers: (delivery: Delivery) => boolean = () => true): void {
    this.charges.set(platform, covers);
  }

  /** Begins no more posts on a platform. They stay on record. */
  standDown(platform: string): void {
    this.takeCharge(platform, () => false);
  }

  /** Drops unsent deliveries, whichever process has them in hand, and says how many. */
  async cancel(platform: string, matches: (delivery: Delivery) => boolean): Promise<number> {
    const doomed = (await this.outbox.list(platform)).filter(({ delivery }) => matches(delivery));
    for (const pending of doomed) await this.finish(pending, pending.doubt ? "doubtful" : "skipped");
    return doomed.length;
  }

  /** Deletes the records of finished deliveries whose ids start with the prefix. */
  forget(platform: string, idPrefix: string): Promise<void> {
    return this.outbox.forget(keyOf({ platform, id: idPrefix }));
  }

  /** Resolves when nothing is being written or sent. */
  async idle(): Promise<void> {
    while (this.active.size > 0) await Promise.all(this.active.values());
  }

  private isInCharge(delivery: Delivery): boolean {
    return this.charges.get(delivery.platform)?.(delivery) ?? true;
  }

  private mayPost(delivery: Delivery): boolean {
    return this.isInCharge(delivery) && !this.options.health.isPaused(delivery.platform);
  }

  /** Never rejects: what cannot be done now stays in the outbox. */
  private drive(key: string): Promise<Outcome> {
    const outcome =
      this.active.get(key) ??
      this.advance(key)
        .catch((error) => (error instanceof SupersededError ? this.outbox.outcomeOf(key) : Promise.reject(error)))
        .then((outcome): Outcome => outcome ?? { status: "skipped", posts: [] })
        .catch((error): Outcome => {
          if (!(error instanceof BusyError)) this.options.health.report("delivery", error);
          return { status: "waiting", posts: [], problem: messageOf(error) };
        })
        .finally(() => this.active.delete(key));
    this.active.set(key, outcome);
    return outcome;
  }

  private async advance(key: string): Promise<Outcome | undefined> {
    const { health, metrics, outlets, quickRetriesMs = [SECOND, 4 * SECOND] } = this.options;
    const pending = await this.outbox.open(key);
    if (!pending) return this.outbox.outcomeOf(key);

    const { delivery } = pending;
    const outlet = outlets.get(delivery.platform) as Outlet;
    while (Date.now() <= delivery.expiresAt) {
      if (Date.now() < (pending.notBefore ?? 0) || !this.mayPost(delivery)) return waiting(pending);
      try {
        return await this.sendParts(pending, outlet);
      } catch (thrown) {
        if (isOwnFailure(thrown)) throw thrown;
        const error = asPlatformError(thrown);
        pending.problem = error.message;
        if (error.kind === "refused" || error.kind === "gone") {
          metrics.failures.inc({ platform: delivery.platform, kind: error.kind });
          return this.giveUp(pending, outlet, error);
        }
        health.report(delivery.platform, error);
        const quickMs = error.kind === "operator" ? undefined : quickRetriesMs[pending.failures];
        const backoffMs = quickMs ?? Math.min(10 * SECOND * 2 ** pending.failures, LONGEST_BACKOFF_MS);
        pending.failures++;
        const waitMs = Math.max(backoffMs, (error.retryAt ?? 0) - Date.now());
        const retriesHere = quickMs !== undefined && waitMs <= 5 * SECOND;
        pending.notBefore = retriesHere ? undefined : Date.now() + waitMs;
        await this.outbox.save(pending);
        if (retriesHere) await sleep(waitMs);
      }
    }
    const problem = `It could not be sent in time. ${pending.problem ?? ""}`.trim();
    return this.giveUp(pending, outlet, new PlatformError("refused", problem));
  }

  private async giveUp(pending: Pending, outlet: Outlet, error: PlatformError): Promise<Outcome> {
    // Not if another process is further on with it.
    await this.outbox.save(pending);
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
    if (!pending.draft) {
      const content = await this.compose(delivery);
      pending.draft = { content, parts: await outlet.parts(content, delivery) };
    }
    const { content, parts } = pending.draft;
    while (pending.posts.length < parts.length) {
      await outlet.pace?.(delivery);
      if (!this.mayPost(delivery)) {
        await this.outbox.save(pending);
        return waiting(pending);
      }
      const index = pending.posts.length;
      const firstTriedAt = pending.doubt?.since ?? Date.now();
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
        firstTriedAt,
        triesOverAt: pending.doubt?.overAt ?? firstTriedAt,
        confirm: () => this.claim(pending, firstTriedAt),
      });
      this.options.metrics.posts.inc({ platform: delivery.platform, kind: delivery.kind });
      Object.assign(pending, { posts: [...pending.posts, post], doubt: undefined, problem: undefined });
      if (pending.posts.length < parts.length) await this.outbox.save(pending);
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
    await this.claim(pending, attempt.firstTriedAt, repeats);
    try {
      return await outlet.send(attempt);
    } catch (thrown) {
      if (isOwnFailure(thrown)) throw thrown;
      const error = asPlatformError(thrown);
      if (error.kind === "duplicate") {
        // A later part can only follow this one if its id can be had.
        if (attempt.earlier.length + 1 === pending.draft?.parts.length) return "";
        const found = await outlet.find?.(attempt);
        if (found !== undefined) return found;
        throw new PlatformError("refused", "Part of the thread is posted already, but cannot be found to go on from.");
      }
      pending.doubt = error.kind === "unsure" ? { since: attempt.firstTriedAt, repeats, overAt: Date.now() } : doubt;
      throw error;
    }
  }

  /** Of two processes that have read the same record, only the first to write this goes on to send. */
  private claim(pending: Pending, since: number, repeats: number = pending.doubt?.repeats ?? 0): Promise<void> {
    pending.doubt = { since, repeats, overAt: Date.now() + CALL_TIMEOUT_MS };
    return this.outbox.save(pending);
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

  private async finish({ delivery, createdAt, posts, problem }: Pending, status: Outcome["status"]): Promise<Outcome> {
    const { log, metrics } = this.options;
    const { platform, kind, id } = delivery;
    const outcome: Outcome = { status, posts, problem };
    await this.outbox.close(keyOf(delivery), outcome);
    metrics.deliveries.inc({ platform, status });
    if (status === "sent") metrics.deliverySeconds.observe({ platform, kind }, (Date.now() - createdAt) / SECOND);
    const level = status === "failed" || status === "doubtful" ? "warn" : "info";
    log[level]({ platform, delivery: id, problem }, `delivery ${status}`);
    return outcome;
  }
}
