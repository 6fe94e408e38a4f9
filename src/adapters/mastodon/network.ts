import { createRestAPIClient, type mastodon } from "masto";
import type { Poet } from "../../bot/bot.js";
import type { Attempt } from "../../bot/delivery.js";
import { beforePosting, mustBeAllowed, Once } from "../../bot/feeds/calls.js";
import {
  type Account,
  comparePositions,
  type FeedAddress,
  type FeedRequest,
  type Mention,
  type Network,
  type Page,
} from "../../bot/feeds/network.js";
import { findCopy, type OwnPost, parentFor } from "../../bot/feeds/own-posts.js";
import { PlatformError } from "../../bot/platform-error.js";
import { CALL_TIMEOUT_MS, HOUR, MINUTE } from "../../bot/time.js";
import type { Card } from "../../render/card.js";
import { splitToFit } from "../../render/posts.js";
import { call } from "./errors.js";
import { readStatus } from "./html.js";
import type { MastodonVariables } from "./kind.js";
import { type MastodonTarget, requestOf } from "./mentions.js";

type MastodonAttempt = Attempt<FeedAddress<MastodonTarget>>;

interface Limits {
  readonly characters: number;
  readonly description: number;
}

/** For a server that does not state its own. */
const STOCK_LIMITS: Limits = { characters: 500, description: 1500 };
const PAGE_SIZE = 40;
const SERVER_FIX = "Check MASTODON_URL.";

const graphemes = new Intl.Segmenter();
const lengthOf = (text: string): number => [...graphemes.segment(text)].length;

const greeting = (acct: string | undefined): string => (acct ? `@${acct}\n` : "");

export class MastodonNetwork implements Network<MastodonTarget> {
  /** A little short of the hour for which a server remembers an idempotency key. */
  readonly repeatSafeMs: number = 55 * MINUTE;
  private readonly client: mastodon.rest.Client;
  private readonly me = new Once(() => mustBeAllowed(call(this.client.v1.accounts.verifyCredentials()), SERVER_FIX));
  private readonly limits = new Once(() => this.fetchLimits(), HOUR);

  constructor(
    private readonly poet: Poet,
    private readonly variables: MastodonVariables,
  ) {
    const { MASTODON_URL: url, MASTODON_ACCESS_TOKEN: accessToken } = variables;
    this.client = createRestAPIClient({ url, accessToken, timeout: CALL_TIMEOUT_MS });
  }

  async signIn(): Promise<Account> {
    const { id, username } = await this.me.get();
    const { host } = new URL(this.variables.MASTODON_URL);
    return { id: `${id}@${host}`, handle: `${username}@${host}` };
  }

  async inspect(): Promise<string[]> {
    const [{ bot }, { characters }] = await Promise.all([this.me.get(), this.limits.get(), this.latestMentions()]);
    return [`posts hold ${characters} characters`, ...(bot ? [] : ["please mark the profile as an automated account"])];
  }

  latestMentions(): Promise<Mention<MastodonTarget>[]> {
    return this.list(undefined);
  }

  async mentionsAfter(position = "0"): Promise<Page<MastodonTarget>> {
    const mentions = await this.list(position);
    const newest = mentions
      .map(({ id }) => id)
      .sort(comparePositions)
      .at(-1);
    return { mentions, next: mentions.length < PAGE_SIZE ? undefined : () => this.mentionsAfter(newest) };
  }

  async measure(replyTo: MastodonTarget | undefined): Promise<(text: string) => boolean> {
    const { characters } = await this.limits.get();
    // The warning counts, and a handle counts without its domain.
    const used = lengthOf(replyTo?.warning ?? "") + lengthOf(greeting(replyTo?.acct.split("@")[0]));
    return (text) => used + lengthOf(text) <= characters;
  }

  async publish(attempt: MastodonAttempt, card: Card | undefined): Promise<string> {
    const { replyTo } = attempt.delivery.address;
    const own = this.variables.MASTODON_VISIBILITY;
    const status = {
      status: greeting(replyTo?.acct) + attempt.part.text,
      inReplyToId: parentFor(attempt),
      // Only a thread's first part belongs on the public timelines.
      visibility: replyTo?.visibility ?? (own === "public" && attempt.earlier.length > 0 ? "unlisted" : own),
      spoilerText: replyTo?.warning,
      sensitive: replyTo?.warning !== undefined,
      language: "en",
      mediaIds: card ? [await beforePosting(this.upload(card))] : [],
    };
    const headers = { "Idempotency-Key": attempt.key };
    return (await call(this.client.v1.statuses.create(status, { requestInit: { headers } }))).id;
  }

  find(attempt: MastodonAttempt): Promise<string | undefined> {
    return findCopy(attempt, (time) => this.ownPostsSince(time));
  }

  private async fetchLimits(): Promise<Limits> {
    const instance = await beforePosting(call(this.client.v2.instance.fetch())).catch((error) => {
      if (error instanceof PlatformError && error.kind === "refused") return undefined;
      throw error;
    });
    const { statuses, mediaAttachments } = instance?.configuration ?? {};
    // The library's types lack this field.
    const { descriptionLimit } = (mediaAttachments ?? {}) as { descriptionLimit?: number };
    return {
      characters: statuses?.maxCharacters ?? STOCK_LIMITS.characters,
      description: descriptionLimit ?? STOCK_LIMITS.description,
    };
  }

  /** `minId` gives the page just after it, where `sinceId` would give the newest and could leave a gap. */
  private async list(minId: string | undefined): Promise<Mention<MastodonTarget>[]> {
    // By default a server filters out private mentions from people whom the bot does not follow.
    const query = { types: ["mention"] as const, limit: PAGE_SIZE, includeFiltered: true, ...(minId && { minId }) };
    const notifications = await mustBeAllowed(call(this.client.v1.notifications.list(query)), SERVER_FIX);
    return notifications.map(({ id, createdAt, status }) => ({
      id,
      position: id,
      arrivedAt: Date.parse(createdAt),
      read: async () => (status ? this.read(status, Date.parse(createdAt)) : undefined),
    }));
  }

  private async read(status: mastodon.v1.Status, arrivedAt: number): Promise<FeedRequest<MastodonTarget>> {
    const { id: myId } = await this.me.get();
    // One thread that cannot be fetched must not hold up the mentions after it.
    const context =
      status.inReplyToId && !status.account.bot
        ? await this.client.v1.statuses
            .$select(status.id)
            .context.fetch()
            .catch(() => undefined)
        : undefined;
    return requestOf(status, { myId, ancestors: context?.ancestors ?? [], arrivedAt, poet: this.poet });
  }

  private async *ownPostsSince(time: number): AsyncIterable<OwnPost> {
    const { statuses } = this.client.v1.accounts.$select((await this.me.get()).id);
    for (let maxId: string | undefined; ; ) {
      const page = await call(statuses.list({ limit: PAGE_SIZE, ...(maxId && { maxId }) }));
      const recent = page.filter(({ createdAt }) => Date.parse(createdAt) >= time);
      for (const { id, inReplyToId, content } of recent)
        yield { id, parentId: inReplyToId ?? undefined, text: readStatus(content).text };
      if (recent.length < PAGE_SIZE) return;
      maxId = recent[recent.length - 1].id;
    }
  }

  private async upload({ png, alt }: Card): Promise<string> {
    const limit = (await this.limits.get()).description;
    const [description] = splitToFit(alt, (text) => text.length <= limit, ["\n", " ", ""]);
    const file = new File([new Uint8Array(png)], "poem.png", { type: "image/png" });
    return (await call(this.client.v2.media.create({ file, description }))).id;
  }
}
