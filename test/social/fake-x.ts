import twitterText from "twitter-text";
import { BOT, FakeServer, json, type Post, queryOf, type Route, rootOf } from "./fake-server.js";

export const problem = (status: number, detail: string, type = "about:blank", headers = {}) =>
  json({ title: "Problem", detail, type, status }, status, headers);

export const userId = (name: string) => String(Number.parseInt(name.slice(0, 9), 36));

const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const above = (post: Post): Post[] => (post.parent ? [post.parent, ...above(post.parent)] : []);

export class FakeX extends FakeServer {
  /** The posts that X would bill as read. */
  readonly readIds = new Set<string>();
  accessLevel = "read-write";
  private readonly media: { bytes: number; isFinal?: boolean; alt?: string }[] = [];

  get env() {
    return {
      X_API_KEY: "x-api-key",
      X_API_SECRET: "x-api-secret",
      X_ACCESS_TOKEN: "x-access-token",
      X_ACCESS_SECRET: "x-access-secret",
      X_API_URL: this.url,
      X_REPLIES: "true",
      X_POSTS_PER_DAY: "1000",
      X_READS_PER_DAY: "1000",
    };
  }

  /** Too large for a number to hold exactly. */
  protected newId(sequence: number) {
    return String(2_000_000_000_000_000_000n + BigInt(sequence));
  }

  protected rateLimited(resetAt: number) {
    return problem(429, "Too Many Requests", "about:blank", {
      "x-rate-limit-limit": "100",
      "x-rate-limit-remaining": "0",
      "x-rate-limit-reset": String(Math.ceil(resetAt / 1000)),
    });
  }

  protected turnAway({ headers }: Request) {
    const isSigned = /^OAuth .*oauth_signature=.*oauth_token="x-access-token"/.test(headers.get("authorization") ?? "");
    return isSigned && !this.isRevoked ? undefined : problem(401, "Unauthorized");
  }

  protected routes(): Route[] {
    const me = userId(BOT);
    return [
      [
        "signIn",
        /^GET \/2\/users\/me$/,
        () => json({ data: { id: me, username: BOT } }, 200, { "x-access-level": this.accessLevel }),
      ],
      ["read", new RegExp(`^GET /2/users/${me}/mentions$`), (request) => this.timeline(request, this.mentions)],
      [
        "lookUp",
        /^GET \/2\/users\/(\d+)\/tweets$/,
        (request, [, id]) =>
          this.timeline(
            request,
            this.all.filter((post) => userId(post.author) === id && !post.isLate),
          ),
      ],
      ["post", /^POST \/2\/tweets$/, (request) => this.tweet(request)],
      [
        "upload",
        /^POST \/2\/media\/upload\/initialize$/,
        () => json({ data: { id: String(this.media.push({ bytes: 0 }) - 1) } }),
      ],
      [
        "other",
        /^POST \/2\/media\/upload\/(\d+)\/append$/,
        async (request, [, id]) => {
          this.media[Number(id)].bytes += (await request.arrayBuffer()).byteLength;
          return json({});
        },
      ],
      [
        "other",
        /^POST \/2\/media\/upload\/(\d+)\/finalize$/,
        (_, [, id]) => {
          const media = this.media[Number(id)];
          media.isFinal = media.bytes > 0 && media.bytes <= 5_000_000;
          return json({ data: { id } });
        },
      ],
      [
        "other",
        /^POST \/2\/media\/metadata$/,
        async (request) => {
          const { id, metadata } = await request.json();
          if (metadata.alt_text.text.length > 1000) return this.violation("alt text", problem(400, "Too long"));
          this.media[Number(id)].alt = metadata.alt_text.text;
          return json({ data: { id } });
        },
      ],
    ];
  }

  private shown(post: Post, fields: string[]) {
    const inherited = [...new Set(above(post).map(({ author }) => author))].filter((name) => name !== post.author);
    const prefix = inherited.map((name) => `@${name} `).join("");
    const text = `${prefix}${post.namesBot ? `@${BOT} ` : ""}${escaped(post.text)}${post.alt ? " https://t.co/abc" : ""}`;
    const optional = {
      author_id: userId(post.author),
      conversation_id: rootOf(post).id,
      created_at: new Date(post.at).toISOString(),
      display_text_range: [prefix.length, text.length],
      entities: { mentions: twitterText.extractMentions(text).map((username) => ({ username, id: userId(username) })) },
      in_reply_to_user_id: post.parent && userId(post.parent.author),
      referenced_tweets: post.parent && [{ type: "replied_to", id: post.parent.id }],
    };
    return {
      id: post.id,
      text,
      edit_history_tweet_ids: [post.wire?.editOf, post.id].filter(Boolean),
      ...Object.fromEntries(Object.entries(optional).filter(([field]) => fields.includes(field))),
    };
  }

  private timeline(request: Request, posts: Post[]) {
    const query = queryOf(request);
    const size = Number(query.get("max_results") ?? 10);
    if (!(size >= 5 && size <= 100)) return this.violation("max_results", problem(400, "Invalid Request"));
    const before = query.get("pagination_token")?.replace("page", "") ?? query.get("until_id");
    const matching = posts
      .filter(({ isDeleted }) => !isDeleted)
      .slice(-800)
      .filter(({ id }) => BigInt(id) > BigInt(query.get("since_id") ?? 0) && (!before || BigInt(id) < BigInt(before)))
      .filter(({ at }) => at >= Date.parse(query.get("start_time") ?? "2006"))
      .reverse();
    const page = matching.slice(0, size);
    if (page.length === 0) return json({ meta: { result_count: 0 } });
    for (const { id } of page) this.readIds.add(id);
    return json({
      data: page.map((post) => this.shown(post, query.get("tweet.fields")?.split(",") ?? [])),
      meta: {
        result_count: page.length,
        newest_id: page[0].id,
        next_token: matching.length > size ? `page${page[size - 1].id}` : undefined,
      },
    });
  }

  private async tweet(request: Request) {
    const wire = await request.json();
    const { text, reply, media } = wire;
    if (!twitterText.parseTweet(text).valid) return this.violation("length", problem(403, "Too long"));
    if (twitterText.extractEntitiesWithIndices(text).length > 0) this.violations.push(`a link or mention in ${text}`);
    const image = media && this.media[Number(media.media_ids[0])];
    if (media && !image?.isFinal) return this.violation("media", problem(400, "Your media IDs are invalid."));
    const parent = reply && this.all.find(({ id, isDeleted }) => id === reply.in_reply_to_tweet_id && !isDeleted);
    if (reply && !parent)
      return problem(403, "You attempted to reply to a Tweet that is deleted or not visible to you.");
    // X's duplicate check is not relied on for cards, whose media differ with each upload.
    if (!media && this.posts.some((post) => post.text === text))
      return problem(403, "You are not allowed to create a Tweet with duplicate content.");
    return json({ data: { id: this.add({ author: BOT, text, parent, alt: image?.alt, wire }).id, text } }, 201);
  }
}
