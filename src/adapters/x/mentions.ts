import { decodeXML } from "entities";
import type { TweetV2 } from "twitter-api-v2";
import type { Account, FeedRequest, Mention } from "../../bot/feeds/network.js";

export interface XTarget {
  readonly id: string;
  /** The ids of others in the conversation, whom X would otherwise notify of the reply. */
  readonly bystanders: readonly string[];
}

export const MENTION_FIELDS =
  "author_id,conversation_id,created_at,display_text_range,entities,in_reply_to_user_id,referenced_tweets";

const LEADING_HANDLES = /^(?:@\w+\s+)*/;

export function parentOf({ referenced_tweets }: TweetV2): string | undefined {
  return referenced_tweets?.find(({ type }) => type === "replied_to")?.id;
}

/** The ids of those whom the post mentions or replies to. */
export function namedIn({ in_reply_to_user_id, entities }: TweetV2): string[] {
  const named = [in_reply_to_user_id, ...(entities?.mentions ?? []).map(({ id }) => id)];
  return [...new Set(named)].filter((id): id is string => Boolean(id));
}

/** X puts the handles of everyone in a conversation before a reply. What follows them was typed. */
function typedText(post: TweetV2): string {
  if (parentOf(post) === undefined) return post.text;
  const start = post.display_text_range?.[0];
  return start === undefined ? post.text.replace(LEADING_HANDLES, "") : post.text.slice(start);
}

function requestOf(post: TweetV2, me: Account, sentAt: number): FeedRequest<XTarget> | undefined {
  const authorId = post.author_id;
  if (!authorId || post.referenced_tweets?.some(({ type }) => type === "retweeted")) return undefined;
  const bystanders = namedIn(post).filter((id) => id !== authorId && id !== me.id);
  return {
    // Each edit has an id of its own.
    id: post.edit_history_tweet_ids?.[0] ?? post.id,
    authorId,
    text: decodeXML(post.text),
    sentAt,
    fromBot: authorId === me.id,
    addressed: new RegExp(`(?<!\\w)[@＠]${me.handle}(?!\\w)`, "i").test(typedText(post)),
    threadId: post.conversation_id,
    replyTo: { id: post.id, bystanders },
  };
}

export function mentionOf(post: TweetV2, me: Account): Mention<XTarget> {
  const arrivedAt = post.created_at ? Date.parse(post.created_at) : Date.now();
  return { id: post.id, position: post.id, arrivedAt, read: async () => requestOf(post, me, arrivedAt) };
}
