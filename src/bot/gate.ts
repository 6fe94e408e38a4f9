import { randomUUID } from "node:crypto";
import { UserError } from "../errors.js";
import { RateLimit, type Use } from "./rate-limit.js";
import type { Settings } from "./settings.js";
import type { Store, Table } from "./store/store.js";
import { SECOND, withTimeout } from "./time.js";

/** A command must be acknowledged within three seconds. */
const COMMAND_WAIT_MS = 500;

export interface Person {
  readonly platform: string;
  readonly authorId: string;
}

export function personKey({ platform, authorId }: Person): string {
  return `${platform}:${authorId}`;
}

/** Who may ask, and how often. */
export class Gate {
  private readonly banned: ReadonlySet<string>;
  private readonly cooldowns: RateLimit;
  private readonly stops: Table<number>;

  constructor(store: Store, { banned, cooldownMs }: Pick<Settings, "banned" | "cooldownMs">) {
    this.banned = new Set(banned);
    this.cooldowns = new RateLimit(store, "cooldowns", 1, cooldownMs);
    this.stops = store.table("stops");
  }

  /** The id may be a person's or a server's. */
  isBanned(platform: string, id: string): boolean {
    return this.banned.has(`${platform}:${id}`.toLowerCase());
  }

  /**
   * Starts the person's cooldown, or rejects with a `UserError` that says how long is left of it.
   * A message can wait for the store. A command cannot, so it passes if the store fails.
   */
  async takeTurn(person: Person, message?: Use): Promise<void> {
    const taking = this.cooldowns.take(personKey(person), message ?? { id: randomUUID(), sentAt: Date.now() });
    const waitMs = await (message ? taking : withTimeout(taking, COMMAND_WAIT_MS).catch(() => 0));
    if (waitMs > 0) throw new UserError(`One at a time, please. Try again in ${Math.ceil(waitMs / SECOND)} s.`);
  }

  /** When they said "stop", if they have. */
  stoppedAt(person: Person): Promise<number | undefined> {
    return this.stops.get(personKey(person));
  }

  async hasStopped(person: Person): Promise<boolean> {
    return (await this.stoppedAt(person)) !== undefined;
  }

  stop(person: Person, at: number): Promise<void> {
    return this.stops.set(personKey(person), at);
  }

  resume(person: Person): Promise<void> {
    return this.stops.delete(personKey(person));
  }
}
