import type { mastodon } from "masto";
import type { Poet } from "../../bot/bot.js";
import type { FeedRequest } from "../../bot/feeds/network.js";
import { readStatus } from "./html.js";
import { warningFor } from "./warning.js";

type Status = mastodon.v1.Status;

export interface MastodonTarget {
  readonly id: string;
  /** Naming the person is what notifies them, and lets them see a direct reply. */
  readonly acct: string;
  readonly visibility: "unlisted" | "direct";
  readonly warning?: string;
}

export interface Surroundings {
  /** The bot's id on its own server. */
  readonly myId: string;
  /** The thread above the status, oldest first, as far as it is known. */
  readonly ancestors: readonly Status[];
  /** By the clock of the bot's own server. */
  readonly arrivedAt: number;
  readonly poet: Poet;
}

/** Clients copy every handle of a thread into a reply, so being named in one is not enough. */
function isAddressed(status: Status, typedMentions: readonly string[], { myId, ancestors }: Surroundings): boolean {
  const { inReplyToId, mentions, visibility } = status;
  if (!inReplyToId || (visibility === "direct" && mentions.every(({ id }) => id === myId))) return true;
  if (mentions.some(({ id, url }) => id === myId && typedMentions.includes(url))) return true;
  const parent = ancestors.find(({ id }) => id === inReplyToId);
  return parent !== undefined && ![parent.account, ...parent.mentions].some(({ id }) => id === myId);
}

export function requestOf(status: Status, around: Surroundings): FeedRequest<MastodonTarget> {
  const { id, account, visibility } = status;
  const { text, typedMentions } = readStatus(status.content);
  return {
    id,
    authorId: account.acct.toLowerCase(),
    text,
    // Another server's clock may be ahead, and the time must be the same whenever the status is read again.
    sentAt: Math.min(Date.parse(status.createdAt), around.arrivedAt),
    fromBot: account.bot || account.id === around.myId,
    addressed: isAddressed(status, typedMentions, around),
    threadId: around.ancestors[0]?.id ?? status.inReplyToId ?? id,
    replyTo: {
      id,
      acct: account.acct,
      // A followers-only reply would reach the bot's followers, who are not the asker's.
      visibility: visibility === "public" || visibility === "unlisted" ? "unlisted" : "direct",
      warning: warningFor(status.spoilerText, around.poet),
    },
  };
}
