import { type $Typed, type AppBskyEmbedImages, type AtpAgent, UnicodeString } from "@atproto/api";
import { TID } from "@atproto/common-web";
import { z } from "zod";
import type { Bot } from "../../bot/bot.js";
import type { Attempt } from "../../bot/delivery.js";
import { beforePosting, mustBeAllowed } from "../../bot/feeds/calls.js";
import type { Account, FeedAddress, Mention, Network, Page } from "../../bot/feeds/network.js";
import { PlatformError } from "../../bot/platform-error.js";
import type { Card } from "../../render/card.js";
import { isNamed } from "./errors.js";
import type { BlueskyVariables } from "./kind.js";
import { type BlueskyTarget, mentionOf, type PostReference } from "./mentions.js";
import { Session } from "./session.js";

const POSTS = "app.bsky.feed.post";
const MICROSECONDS = 1_000_000;
const CLOCK_IDS = 1024;

type BlueskyAttempt = Attempt<FeedAddress<BlueskyTarget>>;

const labelledProfile = z.object({ labels: z.object({ values: z.array(z.object({ val: z.string() })) }) });

/** The same on every try. A post's key must be a timestamp; the part's own key keeps simultaneous ones apart. */
function recordKey({ createdAt, earlier, key }: BlueskyAttempt): string {
  const hash = Number.parseInt(key.slice(0, 12), 16);
  const time = createdAt * 1000 + earlier.length * MICROSECONDS + (hash % MICROSECONDS);
  return TID.fromTime(time, Math.floor(hash / MICROSECONDS) % CLOCK_IDS).toString();
}

function replyFor({ earlier, delivery }: BlueskyAttempt): BlueskyTarget | undefined {
  const { replyTo } = delivery.address;
  const own: PostReference[] = earlier.map((post) => JSON.parse(post));
  return own.length === 0 ? replyTo : { root: replyTo?.root ?? own[0], parent: own[own.length - 1] };
}

/** Undefined if there is no such record. */
async function recordAt(
  agent: AtpAgent,
  address: { repo: string; collection: string; rkey: string },
): Promise<{ uri: string; cid?: string; value: unknown } | undefined> {
  try {
    return (await agent.com.atproto.repo.getRecord(address)).data;
  } catch (error) {
    if (isNamed(error, "RecordNotFound")) return undefined;
    throw error;
  }
}

const nameOf = ({ uri, cid }: Partial<PostReference>): string => JSON.stringify({ uri, cid });

export class BlueskyNetwork implements Network<BlueskyTarget> {
  readonly repeatSafeMs: number = Number.POSITIVE_INFINITY;
  private readonly session: Session;

  constructor(bot: Bot, variables: BlueskyVariables) {
    this.session = new Session(bot, variables);
  }

  signIn(): Promise<Account> {
    return this.session.signIn();
  }

  async inspect(): Promise<string[]> {
    await this.latestMentions();
    const profile = await this.session.call((agent, repo) =>
      recordAt(agent, { repo, collection: "app.bsky.actor.profile", rkey: "self" }),
    );
    const isLabelled = labelledProfile.safeParse(profile?.value).data?.labels.values.some(({ val }) => val === "bot");
    return isLabelled ? [] : ["please give the profile the bot label"];
  }

  async latestMentions(): Promise<readonly Mention<BlueskyTarget>[]> {
    return (await this.mentionsAfter(undefined)).mentions;
  }

  async mentionsAfter(position: string | undefined, cursor?: string): Promise<Page<BlueskyTarget>> {
    const me = await this.signIn();
    const query = { reasons: ["mention", "reply"], limit: 100, cursor };
    const request = this.session.call((agent) => agent.listNotifications(query));
    const { data } = await mustBeAllowed(request, "Check BLUESKY_URL.");
    const listed = data.notifications.map((notification) => mentionOf(notification, me));
    const mentions = listed.filter(({ arrivedAt }) => arrivedAt > Number(position ?? 0));
    // A page can be short, or empty, where blocked and deleted posts were left out.
    const hasMore = data.cursor && data.cursor !== cursor && mentions.length === listed.length;
    return { mentions, next: hasMore ? () => this.mentionsAfter(position, data.cursor) : undefined };
  }

  async measure(): Promise<(text: string) => boolean> {
    return (text) => {
      const { graphemeLength, length: bytes } = new UnicodeString(text);
      return graphemeLength <= 300 && bytes <= 3000;
    };
  }

  async publish(attempt: BlueskyAttempt, card: Card | undefined): Promise<string> {
    const { replyTo } = attempt.delivery.address;
    if (replyTo && !(await this.takesReplies(replyTo.parent)))
      throw new PlatformError("refused", "The post is deleted, or closed to replies.");
    const record = {
      $type: POSTS,
      text: attempt.part.text,
      langs: ["en"],
      createdAt: new Date(attempt.firstTriedAt).toISOString(),
      reply: replyFor(attempt),
      embed: card && (await beforePosting(this.upload(card))),
    };
    return this.session.call(async (agent, repo) => {
      const address = { repo, collection: POSTS, rkey: recordKey(attempt) };
      try {
        // Unlike createRecord, this says clearly that the key is taken.
        return nameOf((await agent.com.atproto.repo.putRecord({ ...address, record, swapRecord: null })).data);
      } catch (error) {
        if (isNamed(error, "InvalidSwap")) throw new PlatformError("duplicate", "The post is there already.");
        throw error;
      }
    });
  }

  async find(attempt: BlueskyAttempt): Promise<string | undefined> {
    const rkey = recordKey(attempt);
    const found = await this.session.call((agent, repo) => recordAt(agent, { repo, collection: POSTS, rkey }));
    return found && nameOf(found);
  }

  /** A PDS takes a reply to anything, so the app's server is asked. Without its answer, the reply goes out. */
  private async takesReplies({ uri }: PostReference): Promise<boolean> {
    const answer = await this.session.call((agent) => agent.getPosts({ uris: [uri] })).catch(() => undefined);
    return answer?.data.posts.some(({ viewer }) => !viewer?.replyDisabled) ?? true;
  }

  private async upload({ png, alt, width, height }: Card): Promise<$Typed<AppBskyEmbedImages.Main>> {
    const { data } = await this.session.call((agent) => agent.uploadBlob(png, { encoding: "image/png" }));
    return { $type: "app.bsky.embed.images", images: [{ image: data.blob, alt, aspectRatio: { width, height } }] };
  }
}
