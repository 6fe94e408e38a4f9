import { findForm } from "../engine/forms.js";
import type { Poem, PoemRequest } from "../engine/poem.js";
import { findVoice } from "../engine/voices.js";
import { Alerts } from "./alerts.js";
import { Courier } from "./courier.js";
import { DailyPosts } from "./daily.js";
import type { Order, Outlet } from "./delivery.js";
import { dryOutlet } from "./dry-run.js";
import { Gate, type Person } from "./gate.js";
import { Health } from "./health.js";
import type { Log } from "./log.js";
import { Metrics } from "./metrics.js";
import { FairQueue, LANES, type Ticket } from "./queue.js";
import type { Use } from "./rate-limit.js";
import type { Request } from "./request.js";
import { Responder } from "./responder.js";
import type { Settings } from "./settings.js";
import type { Store } from "./store/store.js";
import { SECOND } from "./time.js";

const CHECKING_MS_A_SECOND = 200;

/** Writes poems that are fit to post. Its methods fail with a `UserError` whose text is safe to show. */
export interface Poet {
  /** A topic that passes may still be cut down to a safe subject, so this does not make it fit to show. */
  check(topic: string, blockedWords?: readonly string[]): void;
  /** The topic as it may be shown, and as its poem will have it. */
  shown(topic: string, blockedWords?: readonly string[]): string;
  /** Whether the screening leaves every word of the topic. */
  isKeptWhole(topic: string): boolean;
  write(request: PoemRequest, blockedWords?: readonly string[]): Promise<Poem>;
  /** A short topic for a long message. */
  topicOf(message: string): string;
}

interface Writer {
  write(order: Order, ticket: Ticket): Promise<Poem>;
}

export interface BotOptions {
  readonly settings: Settings;
  readonly store: Store;
  readonly poet: Poet;
  readonly log: Log;
  readonly hideSecrets: (text: string) => string;
  /** Prints for the person who ran the command. */
  readonly say: (text: string) => void;
  /** Print posts instead of sending them. The store should be opened as a dry run too. */
  readonly dryRun?: boolean;
  readonly quickRetriesMs?: readonly number[];
}

/** All that the platforms share. An adapter is handed this and needs nothing else. */
export class Bot {
  readonly store: Store;
  readonly poet: Poet;
  readonly log: Log;
  readonly say: (text: string) => void;
  readonly hideSecrets: (text: string) => string;
  readonly dryRun: boolean;
  readonly alerts: Alerts;
  readonly metrics: Metrics = new Metrics();
  readonly health: Health;
  readonly gate: Gate;
  readonly queue: FairQueue;
  readonly courier: Courier;
  readonly daily: DailyPosts;
  private readonly responder: Responder;
  private readonly outlets = new Map<string, Outlet>();
  private writer: Writer = { write: ({ blockedWords, ...request }) => this.poet.write(request, blockedWords) };
  private checks = { since: 0, spentMs: 0 };

  constructor({ settings, store, poet, log, hideSecrets, say, dryRun = false, quickRetriesMs }: BotOptions) {
    this.store = store;
    this.poet = poet;
    this.log = log;
    this.say = say;
    this.hideSecrets = hideSecrets;
    this.dryRun = dryRun;
    this.alerts = new Alerts(log, hideSecrets, dryRun ? undefined : settings.alertWebhook);
    this.health = new Health(log, this.alerts, this.metrics);
    this.gate = new Gate(store, settings);
    this.queue = new FairQueue(settings.threads, settings.queueLimit);
    const { health, metrics, outlets, gate, queue } = this;
    const write = this.write.bind(this);
    this.courier = new Courier({ store, log, health, metrics, outlets, quickRetriesMs, write });
    this.daily = new DailyPosts(store, this.courier, poet);
    this.responder = new Responder({ store, gate, health, courier: this.courier, admit: this.admit.bind(this) });
    const depths = async (): Promise<Record<string, number>> =>
      Object.fromEntries(LANES.map((lane) => [lane, queue.depth(lane)]));
    metrics.gauge("queue_depth", "Requests that wait in this process for the engine", depths, "lane");
  }

  addOutlet(platform: string, outlet: Outlet): void {
    this.outlets.set(platform, this.dryRun ? dryOutlet(outlet, this.say) : outlet);
  }

  /** Has poems written by other processes in place of this one's poet. */
  writeThrough(workers: Writer): void {
    this.writer = workers;
  }

  /** See {@link Responder.answer}. */
  answer(request: Request): Promise<void> {
    return this.responder.answer(request);
  }

  /** Quick. Rejects with a `UserError` if the order is turned away, and otherwise starts the person's cooldown. */
  async admit(person: Person, order: Order, ticket: Ticket, message?: Use): Promise<void> {
    this.queue.checkRoom(ticket);
    findForm(order.form);
    findVoice(order.voice);
    this.checkEarly(order);
    await this.gate.takeTurn(person, message);
  }

  async write(order: Order, ticket: Ticket): Promise<Poem> {
    const written = this.metrics.poemSeconds.startTimer({ lane: ticket.lane });
    const poem = await this.queue.run(ticket, () => this.writer.write(order, ticket));
    written();
    return poem;
  }

  /** Misspelt topics are slow to check. A burst of them is left to the writing, which screens every topic anyway. */
  private checkEarly({ topic, blockedWords }: Order): void {
    const start = performance.now();
    if (start - this.checks.since > SECOND) this.checks = { since: start, spentMs: 0 };
    if (this.checks.spentMs > CHECKING_MS_A_SECOND) return;
    try {
      this.poet.check(topic, blockedWords);
    } finally {
      this.checks.spentMs += performance.now() - start;
    }
  }
}
