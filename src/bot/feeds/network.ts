import type { Card } from "../../render/card.js";
import type { Attempt, Content, Delivery } from "../delivery.js";
import type { Request } from "../request.js";

export interface Account {
  /** Unique within the platform, across its servers. */
  readonly id: string;
  readonly handle: string;
}

/** The account's own timeline, or else a post to reply to, in the network's own terms. */
export interface FeedAddress<Target> {
  readonly replyTo?: Target;
  readonly threadId?: string;
}

export type FeedRequest<Target> = Omit<Request, "platform" | "address"> & { readonly replyTo: Target };

export interface Mention<Target> {
  readonly id: string;
  /** Sorts the feed, by length and then by text. Later mentions have later positions. */
  readonly position: string;
  /** By the server's clock. */
  readonly arrivedAt: number;
  /** Undefined if it is deleted or not meant for the bot. It is not called for the backlog, so it may fetch. */
  read(): Promise<FeedRequest<Target> | undefined>;
}

export interface Page<Target> {
  readonly mentions: readonly Mention<Target>[];
  /** Fetches the rest, if there is more. */
  readonly next?: () => Promise<Page<Target>>;
  /** No more may be read for now. */
  readonly isCutShort?: boolean;
}

/** What a feed platform's adapter translates. Its methods reject with a `PlatformError`. */
export interface Network<Target> {
  /** For how long a second `publish` of the same attempt cannot post twice. */
  readonly repeatSafeMs: number;
  /** Quick after the first success. */
  signIn(): Promise<Account>;
  /** Tries the credentials further than `signIn` does, and lists what the operator should know. */
  inspect(): Promise<string[]>;
  /** A few of the newest mentions. */
  latestMentions(): Promise<readonly Mention<Target>[]>;
  /** In any order. With no position, every mention. */
  mentionsAfter(position: string | undefined): Promise<Page<Target>>;
  /** Returns a test of whether a text makes one post. */
  measure(replyTo: Target | undefined): Promise<(text: string) => boolean>;
  /** Where posts are rationed: sets so many aside for the delivery, or rejects. It may be asked again. */
  reserve?(delivery: Delivery, content: Content, posts: number): Promise<void>;
  /** Posts one part, below `attempt.earlier` if there are any, and returns what names it. */
  publish(attempt: Attempt<FeedAddress<Target>>, card: Card | undefined): Promise<string>;
  /** What `publish` would have returned, if an earlier try got through. */
  find(attempt: Attempt<FeedAddress<Target>>): Promise<string | undefined>;
}

export function comparePositions(a: string, b: string): number {
  return a.length - b.length || Number(a > b) - Number(a < b);
}
