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
import { FairQueue, type Ticket } from "./queue.js";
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
  readonly health: Health;
  readonly gate: Gate;
  readonly queue: FairQueue;
  readonly courier: Courier;
  readonly daily: DailyPosts;
  private readonly responder: Responder;
  private readonly outlets = new Map<string, Outlet>();
  private checks = { since: 0, spentMs: 0 };

  constructor({ settings, store, poet, log, hideSecrets, say, dryRun = false, quickRetriesMs }: BotOptions) {
    this.store = store;
    this.poet = poet;
    this.log = log;
    this.say = say;
    this.hideSecrets = hideSecrets;
    this.dryRun = dryRun;
    this.alerts = new Alerts(log, hideSecrets, dryRun ? undefined : settings.alertWebhook);
    this.health = new Health(log, this.alerts);
    this.gate = new Gate(store, settings);
    this.queue = new FairQueue(settings.threads, settings.queueLimit);
    const { health, outlets, gate } = this;
    this.courier = new Courier({ store, log, health, outlets, quickRetriesMs, write: this.write.bind(this) });
    this.daily = new DailyPosts(store, this.courier, poet);
    this.responder = new Responder({ store, gate, courier: this.courier, admit: this.admit.bind(this) });
  }

  addOutlet(platform: string, outlet: Outlet): void {
    this.outlets.set(platform, this.dryRun ? dryOutlet(outlet, this.say) : outlet);
  }

  /** See {@link Responder.answer}. */
  answer(request: Request): Promise<void> {
    return this.responder.answer(request);
  }

  /** Quick. Throws a `UserError` if the order is to be turned away, and otherwise starts the person's cooldown. */
  admit(person: Person, order: Order, ticket: Ticket, at?: number): void {
    this.queue.checkRoom(ticket);
    findForm(order.form);
    findVoice(order.voice);
    this.checkEarly(order);
    this.gate.takeTurn(person, at);
  }

  write({ blockedWords, ...request }: Order, ticket: Ticket): Promise<Poem> {
    return this.queue.run(ticket, () => this.poet.write(request, blockedWords));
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
