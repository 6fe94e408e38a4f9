import type { Order } from "./delivery.js";
import type { Person } from "./gate.js";

/** A message that reached the bot: a mention, a reply or a direct message. */
export interface Request<Address = unknown> extends Person {
  /** The same each time the platform shows this message. */
  readonly id: string;
  /** Plain text. Handles and links may be left in. */
  readonly text: string;
  readonly sentAt: number;
  /** The bot itself wrote it, or an account that is marked as a bot. */
  readonly fromBot: boolean;
  /** The person typed the bot's name or wrote to it alone. If not, only a clear request for a poem counts. */
  readonly addressed: boolean;
  /** Where the answer goes. It is stored as JSON, so it should hold ids, not people's words. */
  readonly address: Address;
  /** Names the thread, where the platform has threads. Replies in one are capped. */
  readonly threadId?: string;
  /** The community, such as a Discord server, that shares a turn in the queue. */
  readonly groupId?: string;
  /** Used where the text names no form or voice. */
  readonly defaults?: Pick<Order, "form" | "voice" | "blockedWords">;
  /** Said in place of a poem, when the adapter knows that the message cannot be read. */
  readonly hint?: string;
}
