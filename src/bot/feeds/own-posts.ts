import type { Attempt } from "../delivery.js";
import { MINUTE } from "../time.js";

/** How far the server's clock may be behind this machine's. */
const CLOCK_SLACK_MS: number = 5 * MINUTE;

export interface OwnPost {
  readonly id: string;
  readonly parentId?: string;
  /** The platform may have added handles and links to it. */
  readonly text: string;
}

const lettersOf = (text: string): string => text.normalize().replace(/[^\p{L}\d]/gu, "");

/** Looks through the account's own timeline for a part whose sending was never confirmed. */
export async function findCopy(
  { part, firstTriedAt }: Attempt,
  parentId: string | undefined,
  postsSince: (time: number) => AsyncIterable<OwnPost>,
): Promise<string | undefined> {
  for await (const post of postsSince(firstTriedAt - CLOCK_SLACK_MS))
    if (post.parentId === parentId && lettersOf(post.text).includes(lettersOf(part.text))) return post.id;
  return undefined;
}
