import { BOT, FakeServer, graphemes, json, type Post, queryOf, type Route } from "./fake-server.js";

const failure = (status: number, error: string, headers = {}) => json({ error }, status, headers);
const above = (post: Post): Post[] => (post.parent ? [...above(post.parent), post.parent] : []);
const escaped = (text: string) => text.replace(/[&<>']/g, (sign) => `&#${sign.charCodeAt(0)};`);
/** Not the status's id. These grow from two digits to three, which sorts wrongly as text. */
const notificationId = (post: Post) => Number(post.id.slice(-6)) + 95;

function accountOf(name: string) {
  const acct = name === BOT ? name : `${name}@far.example`;
  return { id: `id-${name}`, username: name, acct, url: `https://far.example/@${name}` };
}

export function mentionHtml(name: string) {
  return `<span class="h-card" translate="no"><a href="${accountOf(name).url}" class="u-url mention">@<span>${name}</span></a></span>`;
}

export class FakeMastodon extends FakeServer {
  maxCharacters = 500;
  descriptionLimit = 1500;
  isMarkedAsBot = false;
  private readonly descriptions: string[] = [];
  private readonly keys = new Map<string, Post>();

  get env() {
    return { MASTODON_URL: this.url, MASTODON_ACCESS_TOKEN: "mastodon-token" };
  }

  protected newId(sequence: number) {
    return String(115_000_000_000_000_000n + BigInt(sequence));
  }

  protected rateLimited(resetAt: number) {
    return failure(429, "Too many requests", { "x-ratelimit-reset": new Date(resetAt).toISOString() });
  }

  protected turnAway({ headers }: Request) {
    const isKnown = headers.get("authorization") === "Bearer mastodon-token" && !this.isRevoked;
    return isKnown ? undefined : failure(401, "The access token is invalid");
  }

  protected routes(): Route[] {
    return [
      [
        "signIn",
        /^GET \/api\/v1\/accounts\/verify_credentials$/,
        () => json({ ...accountOf(BOT), bot: this.isMarkedAsBot }),
      ],
      [
        "other",
        /^GET \/api\/v2\/instance$/,
        () =>
          json({
            configuration: {
              statuses: { max_characters: this.maxCharacters },
              media_attachments: { description_limit: this.descriptionLimit },
            },
          }),
      ],
      ["read", /^GET \/api\/v1\/notifications$/, (request) => this.notifications(queryOf(request))],
      [
        "other",
        /^GET \/api\/v1\/statuses\/(\d+)\/context$/,
        (_, [, id]) => {
          const post = this.find(id);
          return post ? json({ ancestors: above(post).map((it) => this.shown(it)) }) : failure(404, "Record not found");
        },
      ],
      [
        "lookUp",
        /^GET \/api\/v1\/accounts\/id-sonnets\/statuses$/,
        (request) => {
          const maxId = queryOf(request).get("max_id");
          const posts = this.posts.filter(({ id }) => !maxId || id < maxId);
          return json(
            posts
              .slice(-40)
              .reverse()
              .map((post) => this.shown(post)),
          );
        },
      ],
      [
        "upload",
        /^POST \/api\/v2\/media$/,
        async (request) => {
          const form = await request.formData();
          const description = String(form.get("description")).replaceAll("\r\n", "\n");
          if ((form.get("file") as File).type !== "image/png" || description.length > this.descriptionLimit)
            return this.violation("media", failure(422, "Validation failed"));
          return json({ id: String(this.descriptions.push(description) - 1), url: null }, 202);
        },
      ],
      ["other", /^GET \/api\/v1\/media\/(\d+)$/, (_, [, id]) => json({ id, url: `${this.url}/${id}.png` })],
      ["post", /^POST \/api\/v1\/statuses$/, (request) => this.create(request)],
    ];
  }

  private find(id: string) {
    return this.all.find((post) => post.id === id && !post.isDeleted);
  }

  private shown(post: Post) {
    // A client puts the thread's handles first, so one that is typed into a reply comes later.
    const copied = [...new Set(above(post).map(({ author }) => author))].filter((name) => name !== post.author);
    const typed = post.namesBot ? [BOT] : [];
    const words = escaped(post.text).replaceAll("\n", "<br />");
    const pieces = post.parent
      ? [...copied.map(mentionHtml), words, ...typed.map(mentionHtml)]
      : [...typed.map(mentionHtml), words];
    return {
      id: post.id,
      created_at: new Date(post.at).toISOString(),
      in_reply_to_id: post.parent?.id ?? null,
      account: { ...accountOf(post.author), bot: post.isBot ?? false },
      content: `<p>${pieces.join(" ")}</p>`,
      mentions: [...copied, ...typed].map(accountOf),
      visibility: "public",
      spoiler_text: "",
      ...post.wire,
    };
  }

  private notifications(query: URLSearchParams) {
    if (query.get("types[]") !== "mention") this.violations.push("types");
    const limit = Math.min(80, Number(query.get("limit") ?? 40));
    const listed = this.mentions
      .filter((post) => post.wire?.visibility !== "direct" || query.get("include_filtered") === "true")
      .filter((post) => notificationId(post) > Number(query.get("min_id") ?? query.get("since_id") ?? 0));
    const page = query.has("min_id") ? listed.slice(0, limit) : listed.slice(-limit);
    return json(
      page.reverse().map((post) => ({
        id: String(notificationId(post)),
        type: "mention",
        created_at: new Date(post.at).toISOString(),
        status: post.isDeleted ? null : this.shown(post),
      })),
    );
  }

  private async create(request: Request) {
    const wire = await request.json();
    const key = request.headers.get("idempotency-key");
    if (!key) return this.violation("no idempotency key", failure(422, "Refused"));
    const earlier = this.keys.get(key);
    if (earlier && Date.now() - earlier.at < 3_600_000) return json(this.shown(earlier));
    const counted = (wire.spoiler_text ?? "") + wire.status.replace(/(@\w+)@[\w.]+/g, "$1");
    if (graphemes(counted) > this.maxCharacters) return this.violation("length", failure(422, "Validation failed"));
    const parent = wire.in_reply_to_id && this.find(wire.in_reply_to_id);
    if (wire.in_reply_to_id && !parent)
      return failure(404, "The post you are trying to reply to does not appear to exist.");
    const greeting = parent && parent.author !== BOT ? `@${accountOf(parent.author).acct}\n` : "";
    const text = wire.status.slice(greeting.length);
    if (!wire.status.startsWith(greeting) || text.includes("@")) this.violations.push(`mentions in ${wire.status}`);
    const post = this.add({ author: BOT, text, parent, alt: this.descriptions[wire.media_ids?.[0]], wire });
    this.keys.set(key, post);
    return json(this.shown(post));
  }
}
