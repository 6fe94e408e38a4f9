import { UserError } from "../errors.js";
import type { Courier } from "./courier.js";
import type { Delivery, Order } from "./delivery.js";
import { type Gate, type Person, personKey } from "./gate.js";
import type { Health } from "./health.js";
import type { Ticket } from "./queue.js";
import { RateLimit, type Use } from "./rate-limit.js";
import type { Request } from "./request.js";
import { parseRequestText } from "./request-text.js";
import { isBeforeRestore } from "./store/restores.js";
import type { Store, Table } from "./store/store.js";
import { randomTheme } from "./themes.js";
import { DAY, HOUR, MINUTE } from "./time.js";

/** A request older than this goes unanswered. */
export const LONGEST_WAIT_MS: number = 12 * HOUR;

const HELP =
  'Name a topic and I will write a poem on it, as in "the sea" or "a quatrain about rain like Keats". ' +
  'Say "stop" and I will not reply to you again.';
const STOPPED = 'I will not reply to you again unless you say "start".';
const ENOUGH = "That is all I can write for you this hour. Please come back later.";
const RESUMED = "Welcome back. Name a topic and I will write a poem on it.";

type Subject = Delivery["subject"];

function replyId({ id }: Request): string {
  return `reply:${id}`;
}

export interface ResponderOptions {
  readonly store: Store;
  readonly gate: Gate;
  readonly courier: Courier;
  readonly health: Health;
  /** Rejects with a `UserError` if the order is not to be taken. */
  admit(person: Person, order: Order, ticket: Ticket, message: Use): Promise<void>;
}

/** Decides what, if anything, a message gets in reply. */
export class Responder {
  /** These end an exchange with a bot that is not marked as one. */
  private readonly caps: Record<"perAuthor" | "perThread" | "notices" | "farewells", RateLimit>;
  private readonly passedOver: Table<true>;
  private readonly deciding = new Map<string, Promise<void>>();

  constructor(private readonly options: ResponderOptions) {
    const { store } = options;
    this.passedOver = store.table("passed-over", 2 * DAY);
    this.caps = {
      perAuthor: new RateLimit(store, "replies-by-author", 30, HOUR),
      perThread: new RateLimit(store, "replies-by-thread", 8, HOUR),
      notices: new RateLimit(store, "notices", 3, 5 * MINUTE),
      farewells: new RateLimit(store, "farewells", 1, HOUR),
    };
  }

  /**
   * Resolves once the decision is on record, so that a poller may move its cursor; the reply follows in the
   * background. The same request may be given again. Rejects only if the store is away.
   */
  answer(request: Request): Promise<void> {
    const key = `${request.platform}:${request.id}`;
    const decision = this.deciding.get(key) ?? this.decide(request, key).finally(() => this.deciding.delete(key));
    this.deciding.set(key, decision);
    return decision;
  }

  private async decide(request: Request, key: string): Promise<void> {
    const { gate, courier } = this.options;
    const { platform, authorId, groupId, address, sentAt } = request;
    if (request.fromBot || [authorId, groupId].some((id) => id && gate.isBanned(platform, id))) return;
    const id = replyId(request);
    if ((await this.passedOver.get(key)) || (await courier.outcomeOf(platform, id))) return;

    const group = `${platform}:${groupId ?? authorId}`;
    const wanted = await this.subjectFor(request, group);
    const subject = wanted && (await this.withinCaps(request, wanted));
    if (!subject) return this.passedOver.set(key, true);
    const expiresAt = sentAt + LONGEST_WAIT_MS;
    await courier.accept({ id, platform, kind: "reply", address, subject, group, authorId, expiresAt });
  }

  private async withinCaps(request: Request, subject: Subject): Promise<Subject | undefined> {
    const { platform, threadId } = request;
    const { perAuthor, perThread, notices, farewells } = this.caps;
    const allows = async (cap: RateLimit, key = personKey(request)): Promise<boolean> =>
      (await cap.take(key, request)) === 0;
    if ("notice" in subject && !(await allows(notices))) return undefined;
    if (threadId !== undefined && !(await allows(perThread, `${platform}:${threadId}`))) return undefined;
    if (await allows(perAuthor)) return subject;
    return (await allows(farewells)) ? { notice: ENOUGH } : undefined;
  }

  private async subjectFor(request: Request, group: string): Promise<Subject | undefined> {
    const { store, gate, courier, health, admit } = this.options;
    const asked = parseRequestText(request.text);
    const stoppedAt = await gate.stoppedAt(request);
    const hasStopped = stoppedAt !== undefined;
    const mayBeAnswered = await isBeforeRestore(store, request.sentAt);
    const isStale = mayBeAnswered || Date.now() - request.sentAt > LONGEST_WAIT_MS;
    // "Stop" and "start" are honoured however late they are read. A stop that a crash cut short is gone through again.
    if (asked.kind === "stop" && (!hasStopped || stoppedAt === request.sentAt)) {
      await gate.stop(request, request.sentAt);
      const isOwed = ({ id, authorId }: Delivery): boolean => authorId === request.authorId && id !== replyId(request);
      await courier.cancel(request.platform, isOwed);
      return isStale ? undefined : { notice: STOPPED };
    }
    if (asked.kind === "resume" && hasStopped && (!isStale || stoppedAt < request.sentAt)) {
      await gate.resume(request);
      return isStale ? undefined : { notice: RESUMED };
    }
    if (isStale) {
      if (asked.kind === "poem" && request.addressed && !hasStopped && !mayBeAnswered)
        health.missed(request.platform, "too-old", "A request was read too late to be answered.", { id: request.id });
      return undefined;
    }
    if (hasStopped) return undefined;
    if (request.hint) return { notice: request.hint };
    if (asked.kind === "help" || (asked.kind === "resume" && request.addressed)) return { notice: HELP };
    if (asked.kind !== "poem" || !(request.addressed || asked.explicit)) return undefined;

    const order: Order = {
      topic: asked.topic ?? randomTheme(),
      form: asked.form ?? request.defaults?.form,
      voice: asked.voice ?? request.defaults?.voice,
      mood: asked.mood,
      blockedWords: request.defaults?.blockedWords,
    };
    try {
      await admit(request, order, { lane: "reply", group }, request);
      return { order };
    } catch (error) {
      if (error instanceof UserError) return { notice: error.message };
      throw error;
    }
  }
}
