import type { Attempt } from "../delivery.js";
import { MINUTE } from "../time.js";
import type { FeedAddress } from "./network.js";

/** How far the server's clock may be behind this machine's. */
const CLOCK_SLACK_MS: number = 5 * MINUTE;

export interface OwnPost {
  readonly id: string;
  readonly parentId?: string;
  /** The platform may have added handles and links to it. */
  readonly text: string;
}

type AttemptById = Attempt<FeedAddress<{ readonly id: string }>>;

/** The post that a part goes under, where posts are named by their ids. */
export function parentFor({ earlier, delivery }: AttemptById): string | undefined {
  return earlier.at(-1) ?? delivery.address.replyTo?.id;
}

const lettersOf = (text: string): string => text.normalize().replace(/[^\p{L}\d]/gu, "");

/** Looks through the account's own timeline for a part whose sending was never confirmed. */
export async function findCopy(
  attempt: AttemptById,
  postsSince: (time: number) => AsyncIterable<OwnPost>,
): Promise<string | undefined> {
  const { part, firstTriedAt } = attempt;
  for await (const post of postsSince(firstTriedAt - CLOCK_SLACK_MS))
    if (post.parentId === parentFor(attempt) && lettersOf(post.text).includes(lettersOf(part.text))) return post.id;
  return undefined;
}
