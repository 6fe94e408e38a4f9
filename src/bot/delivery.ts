import type { Poem, PoemRequest } from "../engine/poem.js";
import type { PlatformError } from "./platform-error.js";

export interface Order extends PoemRequest {
  /** A server's own additions to the words that never go out. */
  readonly blockedWords?: readonly string[];
}

/** A notice is a short text of the bot's own: help, a refusal, "busy". */
export type Content = { readonly poem: Poem } | { readonly notice: string };

/** One post. With `card`, the poem goes with it as an image. */
export interface Part {
  readonly text: string;
  readonly card?: boolean;
}

/** Something to go out exactly once. It is stored as JSON until it has. */
export interface Delivery<Address = unknown> {
  /** Unique within the platform, and the same each time the same post is asked for. */
  readonly id: string;
  readonly platform: string;
  /** A manual post belongs to the command that made it: the service never takes it up. */
  readonly kind: "reply" | "daily" | "manual";
  /** Where it goes, in the adapter's own terms. */
  readonly address: Address;
  readonly subject: { readonly order: Order } | Content;
  /** Its turn in the queue. */
  readonly group: string;
  readonly authorId?: string;
  /** Past this time it is dropped, not sent late. */
  readonly expiresAt: number;
}

/** One try at sending one part. All but the times of tries is the same on every try, across restarts. */
export interface Attempt<Address = unknown> {
  readonly delivery: Delivery<Address>;
  readonly content: Content;
  readonly part: Part;
  /** What `send` returned for the parts before this one. */
  readonly earlier: readonly string[];
  /** 24 hex digits that name this part, for the platform's idempotency key. */
  readonly key: string;
  /** When the delivery was recorded. */
  readonly createdAt: number;
  /** A copy of this part, if there is one, is no older than this. */
  readonly firstTriedAt: number;
  /** Every earlier try is over by this time, which lies ahead while one may still be under way. */
  readonly triesOverAt: number;
  /** Rejects if the delivery has been called off or taken over. With no idempotency, call it just before posting. */
  confirm(): Promise<void>;
}

/** How one platform takes posts. Its methods reject with a `PlatformError`. */
export interface Outlet<Address = unknown> {
  /** For how long a second `send` with the same key cannot post twice: 0 with no idempotency. */
  readonly repeatSafeMs: number;
  /** Lays the content out as posts. With none, nothing is sent. Called once; the result is stored. */
  parts(content: Content, delivery: Delivery<Address>): Part[] | Promise<Part[]>;
  /** Awaited before each part, where sends must be spread out. */
  pace?(delivery: Delivery<Address>): Promise<void>;
  /** Posts one part, and returns what later parts need to know of it, such as its id. */
  send(attempt: Attempt<Address>): Promise<string>;
  /** Looks for a part that may have been posted. Undefined means that it surely was not. */
  find?(attempt: Attempt<Address>): Promise<string | undefined>;
  /** Told of a delivery that has failed for good. */
  failed?(delivery: Delivery<Address>, error: PlatformError): Promise<void>;
}

export interface Outcome {
  /** `waiting`: it is stored and will be tried again. `doubtful`: it may be out, so it is not sent again. */
  readonly status: "sent" | "skipped" | "waiting" | "failed" | "doubtful";
  /** What `send` returned for each part that went out. */
  readonly posts: readonly string[];
  readonly problem?: string;
}
