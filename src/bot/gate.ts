import { UserError } from "../errors.js";
import { RateLimit } from "./rate-limit.js";
import type { Settings } from "./settings.js";
import type { Store, Table } from "./store/store.js";
import { SECOND } from "./time.js";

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
    this.cooldowns = new RateLimit(1, cooldownMs);
    this.stops = store.table("stops");
  }

  /** The id may be a person's or a server's. */
  isBanned(platform: string, id: string): boolean {
    return this.banned.has(`${platform}:${id}`.toLowerCase());
  }

  /** Starts the person's cooldown, or throws a `UserError` that says how long is left of it. */
  takeTurn(person: Person, at: number = Date.now()): void {
    const seconds = Math.ceil(this.cooldowns.take(personKey(person), at) / SECOND);
    if (seconds > 0) throw new UserError(`One at a time, please. Try again in ${seconds} s.`);
  }

  async hasStopped(person: Person): Promise<boolean> {
    return (await this.stops.get(personKey(person))) !== undefined;
  }

  stop(person: Person): Promise<void> {
    return this.stops.set(personKey(person), Date.now());
  }

  resume(person: Person): Promise<void> {
    return this.stops.delete(personKey(person));
  }
}
