import type { AppBskyNotificationListNotifications } from "@atproto/api";
import { z } from "zod";
import type { Account, FeedRequest, Mention } from "../../bot/feeds/network.js";

type Notification = AppBskyNotificationListNotifications.Notification;

export interface PostReference {
  readonly uri: string;
  readonly cid: string;
}

export interface BlueskyTarget {
  readonly root: PostReference;
  readonly parent: PostReference;
}

const reference = z.object({ uri: z.string(), cid: z.string() });
/** Any client may write a record, so its shape is not to be relied on. */
const postRecord = z.object({ text: z.string(), reply: z.object({ root: reference, parent: reference }).optional() });

function requestOf(notification: Notification, me: Account, sentAt: number): FeedRequest<BlueskyTarget> | undefined {
  const { uri, cid, author, reason } = notification;
  const { data: post } = postRecord.safeParse(notification.record);
  if (!post) return undefined;
  // A reply is notified even when it is to someone else, further down the bot's thread.
  const answersBot = reason === "reply" && post.reply?.parent.uri.startsWith(`at://${me.id}/`);
  if (reason !== "mention" && !answersBot) return undefined;
  const root = post.reply?.root ?? { uri, cid };
  return {
    id: uri,
    authorId: author.did,
    text: post.text,
    sentAt,
    fromBot: author.did === me.id || (author.labels ?? []).some(({ val, neg }) => val === "bot" && !neg),
    addressed: reason === "mention",
    threadId: root.uri,
    replyTo: { root, parent: { uri, cid } },
  };
}

export function mentionOf(notification: Notification, me: Account): Mention<BlueskyTarget> {
  const arrivedAt = Date.parse(notification.indexedAt);
  const read = async (): Promise<FeedRequest<BlueskyTarget> | undefined> => requestOf(notification, me, arrivedAt);
  return { id: notification.uri, position: String(arrivedAt), arrivedAt, read };
}
