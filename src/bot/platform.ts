import type { Bot } from "./bot.js";
import type { DailyTarget } from "./daily.js";
import type { Delivery, Outlet } from "./delivery.js";
import type { Environment } from "./settings.js";

/** The part of a platform that one process takes on, where several divide it between them. */
export interface Share<Address = unknown> {
  /** Processes with the same name stand in for each other. */
  readonly name: string;
  covers(delivery: Delivery<Address>): boolean;
}

/** One place where the bot lives. Its methods reject with a `PlatformError`. */
export interface Platform<Address = unknown> {
  /** Works without `start`, for `sonneteer post`. */
  readonly outlet: Outlet<Address>;
  readonly share?: Share<Address>;
  /** Each is run after the start and then every minute, unless it is still running. */
  readonly chores?: Readonly<Record<string, () => Promise<void>>>;
  /** Connects and begins to listen. It is called again after a failure, unless that needs the operator. */
  start(): Promise<void>;
  /** Stops listening. It may be called whether or not `start` was, and `start` may follow it. */
  stop(): Promise<void>;
  /** Where listening takes a standing connection. */
  isConnected?(): boolean;
  /** Tries the credentials without posting, and says whose they are. */
  check(): Promise<string>;
  /** Asked each minute. */
  dailyTargets(): Promise<DailyTarget<Address>[]>;
  /** Where `sonneteer post` sends its poem. Undefined if the platform needs a channel and has none. */
  manualAddress(options: { channel?: string }): Address | undefined;
}

export interface PlatformKind {
  /** In lower case. It is part of stored keys, so it never changes. */
  readonly name: string;
  /**
   * Validates the platform's own variables, throwing a `UserError` for a bad one. Undefined if it has no
   * credentials. The function that it returns loads the client library, and calls no service.
   */
  configure(environment: Environment): ((bot: Bot) => Promise<Platform>) | undefined;
}
