import { decodeXML } from "entities";
import type { TweetV2, TwitterApiv2, UserV2Result } from "twitter-api-v2";
import twitterText from "twitter-text";
import type { Bot } from "../../bot/bot.js";
import type { Attempt, Content, Delivery } from "../../bot/delivery.js";
import { beforePosting, mustBeAllowed, Once } from "../../bot/feeds/calls.js";
import type { Account, FeedAddress, Mention, Network, Page } from "../../bot/feeds/network.js";
import { findCopy, type OwnPost, parentFor } from "../../bot/feeds/own-posts.js";
import { PlatformError } from "../../bot/platform-error.js";
import { SECOND } from "../../bot/time.js";
import type { Card } from "../../render/card.js";
import { Budget, SMALLEST_PAGE } from "./budget.js";
import { createClient } from "./client.js";
import { call, WRITE_FIX } from "./errors.js";
import type { XVariables } from "./kind.js";
import { MENTION_FIELDS, mentionOf, namedIn, parentOf, type XTarget } from "./mentions.js";
import { type Gap, type ReadGap, SkippedMentions } from "./skipped.js";

/** A new post may take this long to show on its author's timeline. */
const TIMELINE_LAG_MS: number = 30 * SECOND;
/** X lists no mentions beyond so many of the latest. */
const MOST_LISTED = 800;
/** Of one person, in a search for a skipped "stop". */
const MOST_SEARCHED = 20;
const ACCESS_FIX = "Check the app's access in X's developer console.";

type XAttempt = Attempt<FeedAddress<XTarget>>;

type Query = Record<string, string | number | undefined>;

interface Timeline {
  readonly data?: TweetV2[];
  readonly meta?: { readonly next_token?: string };
}

export class XNetwork implements Network<XTarget> {
  readonly repeatSafeMs = 0;
  private readonly client: TwitterApiv2;
  private readonly budget: Budget;
  private readonly skipped: SkippedMentions;
  private readonly account = new Once(() => this.fetchAccount());

  constructor(bot: Bot, variables: XVariables, keptForDaily: number) {
    this.client = createClient(variables);
    this.budget = new Budget(bot, {
      posts: variables.X_POSTS_PER_DAY,
      reads: variables.X_READS_PER_DAY,
      keptForDaily,
      prices: { post: variables.X_POST_DOLLARS, read: variables.X_READ_DOLLARS },
    });
    this.skipped = new SkippedMentions(bot, (authorId, gap) => this.readGap(authorId, gap));
  }

  signIn(): Promise<Account> {
    return this.account.get();
  }

  async inspect(): Promise<string[]> {
    return [await this.budget.summary()];
  }

  async latestMentions(): Promise<readonly Mention<XTarget>[]> {
    await this.budget.allowedPageSize();
    return (await this.listMentions({ max_results: SMALLEST_PAGE })).mentions;
  }

  async mentionsAfter(position: string | undefined): Promise<Page<XTarget>> {
    return this.page({ since_id: position, max_results: await this.budget.allowedPageSize() });
  }

  async measure(): Promise<(text: string) => boolean> {
    return (text) => twitterText.parseTweet(text).weightedLength <= 280;
  }

  reserve(delivery: Delivery, content: Content, posts: number): Promise<void> {
    return this.budget.reserve(delivery, posts, "notice" in content ? content.notice : undefined);
  }

  async publish(attempt: XAttempt, card: Card | undefined): Promise<string> {
    const { authorId } = attempt.delivery;
    if (authorId) await this.skipped.checkForStop(authorId);
    const mediaId = card && (await beforePosting(call(this.upload(card))));
    const parentId = parentFor(attempt);
    const bystanders = attempt.delivery.address.replyTo?.bystanders ?? [];
    const exclude_reply_user_ids = bystanders.length > 0 ? [...bystanders] : undefined;
    await attempt.confirm();
    const { data } = await call(
      this.client.tweet({
        text: attempt.part.text,
        reply: parentId ? { in_reply_to_tweet_id: parentId, exclude_reply_user_ids } : undefined,
        media: mediaId ? { media_ids: [mediaId] } : undefined,
      }),
    );
    return data.id;
  }

  async find(attempt: XAttempt): Promise<string | undefined> {
    const found = await findCopy(attempt, (time) => this.ownPostsSince(time));
    const shownBy = attempt.triesOverAt + TIMELINE_LAG_MS;
    if (found !== undefined || Date.now() >= shownBy) return found;
    throw new PlatformError("later", "X has not yet shown whether the post went out.", shownBy);
  }

  private async fetchAccount(): Promise<Account> {
    const request = this.client.get<UserV2Result>("users/me", {}, { fullResponse: true });
    const { data, headers } = await mustBeAllowed(call(request), ACCESS_FIX);
    if (headers["x-access-level"] === "read")
      throw new PlatformError("operator", `The token cannot post. ${WRITE_FIX}`);
    return { id: data.data.id, handle: data.data.username };
  }

  private async timeline(name: "mentions" | "tweets", query: Query, userId?: string): Promise<Timeline> {
    const id = userId ?? (await this.signIn()).id;
    const timeline = await call(this.client.get<Timeline>(`users/:id/${name}`, query, { params: { id } }));
    await this.budget.countReads(timeline.data ?? []);
    return timeline;
  }

  private async listMentions(query: Query): Promise<{ mentions: Mention<XTarget>[]; nextToken?: string }> {
    const me = await this.signIn();
    const request = this.timeline("mentions", { ...query, "tweet.fields": MENTION_FIELDS });
    const { data = [], meta } = await mustBeAllowed(request, ACCESS_FIX);
    for (const post of data.toReversed()) await this.skipped.noteMention(post);
    return { mentions: data.map((post) => mentionOf(post, me)), nextToken: meta?.next_token };
  }

  private async page(query: Query & Pick<Gap, "since_id">, listedBefore = 0): Promise<Page<XTarget>> {
    const { mentions, nextToken } = await this.listMentions(query);
    const listed = listedBefore + mentions.length;
    const max_results = await this.budget.pageSize();
    if (nextToken && max_results > 0)
      return { mentions, next: () => this.page({ ...query, max_results, pagination_token: nextToken }, listed) };
    const oldest = mentions.at(-1);
    const hasGap = oldest && (nextToken !== undefined || listed >= MOST_LISTED);
    if (hasGap) await this.skipped.add({ since_id: query.since_id, until_id: oldest.id });
    return { mentions, isCutShort: hasGap || max_results === 0 };
  }

  private async readGap(authorId: string, gap: Gap): ReturnType<ReadGap> {
    const me = await this.signIn();
    const max_results = Math.min(await this.budget.allowedPageSize("stops"), MOST_SEARCHED);
    try {
      const query = { ...gap, max_results, "tweet.fields": MENTION_FIELDS };
      const { data = [], meta } = await beforePosting(this.timeline("tweets", query, authorId));
      return { mentions: data.filter((post) => namedIn(post).includes(me.id)), isWhole: !meta?.next_token };
    } catch (error) {
      if (error instanceof PlatformError && error.kind === "refused") return { mentions: [], isWhole: false };
      throw error;
    }
  }

  /** These reads count, but the cap does not hold them back: they are few, and they prevent a second post. */
  private async *ownPostsSince(time: number): AsyncIterable<OwnPost> {
    const start_time = new Date(time).toISOString().replace(/\.\d+Z$/, "Z");
    let pagination_token: string | undefined;
    do {
      const query = { start_time, pagination_token, max_results: SMALLEST_PAGE, "tweet.fields": "referenced_tweets" };
      const { data = [], meta } = await this.timeline("tweets", query);
      yield* data.map((post) => ({ id: post.id, parentId: parentOf(post), text: decodeXML(post.text) }));
      pagination_token = meta?.next_token;
    } while (pagination_token);
  }

  private async upload({ png, alt }: Card): Promise<string> {
    const id = await this.client.uploadMedia(png, { media_type: "image/png", media_category: "tweet_image" });
    await this.client.createMediaMetadata(id, { alt_text: { text: alt } });
    return id;
  }
}
