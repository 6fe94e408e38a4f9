import type { Bot } from "./bot.js";
import type { DailyTarget } from "./daily.js";
import type { Outlet } from "./delivery.js";
import type { Environment } from "./settings.js";

/** One place where the bot lives. Its methods reject with a `PlatformError`. */
export interface Platform<Address = unknown> {
  /** Works without `start`, for `sonneteer post`. */
  readonly outlet: Outlet<Address>;
  /** Connects and begins to listen. It is called again after a failure, unless that needs the operator. */
  start(): Promise<void>;
  /** Stops listening. It may be called whether or not `start` was. */
  stop(): Promise<void>;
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
