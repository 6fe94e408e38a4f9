import { BOT, FakeServer, graphemes, json, type Post, queryOf, type Route, rootOf } from "./fake-server.js";

const CID = "bafyreie5737gdxlw5i64vzichcalba3z2v5n6icifvx5xytvske7mr3hpm";
const BLOB_CID = "bafkreibme22gw2h7y2h7tg2fhqotaqjucnbc24deqo72b6mkl2egezxhvy";
const TID = /^[2-7a-j][2-7a-z]{12}$/;
const ACCESS_MS = 2 * 3_600_000;

const failure = (status: number, error: string, headers = {}) => json({ error, message: error }, status, headers);
const didOf = (name: string) => `did:plc:${name}`;
const uriOf = (name: string, key: string | null) => `at://${didOf(name)}/app.bsky.feed.post/${key}`;
const referenceTo = ({ id }: Post) => ({ uri: id, cid: CID });
const xrpc = (method: string, name: string) => new RegExp(`^${method} /xrpc/[\\w.]+\\.${name}$`);

export class FakeBluesky extends FakeServer {
  logins = 0;
  hasBotLabel = false;
  /** Each token, and when it expires. */
  readonly tokens = new Map<string, number>();
  private issued = 0;

  get env() {
    return { BLUESKY_URL: this.url, BLUESKY_HANDLE: `${BOT}.test`, BLUESKY_APP_PASSWORD: "abcd-efgh-ijkl-mnop" };
  }

  protected newId(sequence: number, author: string) {
    return uriOf(author, `post${sequence}`);
  }

  protected rateLimited(resetAt: number) {
    return failure(429, "RateLimitExceeded", { "ratelimit-reset": String(Math.ceil(resetAt / 1000)) });
  }

  protected turnAway({ url, headers }: Request) {
    if (url.endsWith("createSession")) return undefined;
    const token = headers.get("authorization")?.replace("Bearer ", "");
    if (!token) return failure(401, "AuthMissing");
    if (token.startsWith("refresh") !== url.endsWith("refreshSession")) return failure(400, "InvalidToken");
    return !this.isRevoked && Date.now() < (this.tokens.get(token) ?? 0) ? undefined : failure(400, "ExpiredToken");
  }

  protected routes(): Route[] {
    return [
      [
        "signIn",
        xrpc("POST", "createSession"),
        async (request) => {
          const { identifier, password } = await request.json();
          this.logins++;
          const isRight = identifier === this.env.BLUESKY_HANDLE && password === this.env.BLUESKY_APP_PASSWORD;
          return isRight && !this.isRevoked ? this.session() : failure(401, "AuthenticationRequired");
        },
      ],
      [
        "signIn",
        xrpc("POST", "refreshSession"),
        ({ headers }) => {
          const used = String(headers.get("authorization")).replace("Bearer ", "");
          this.tokens.set(used, Math.min(Number(this.tokens.get(used)), Date.now() + ACCESS_MS));
          return this.session();
        },
      ],
      ["other", xrpc("GET", "getSession"), () => json({ did: didOf(BOT), handle: `${BOT}.test` })],
      ["read", xrpc("GET", "listNotifications"), (request) => this.notifications(queryOf(request))],
      [
        "other",
        xrpc("GET", "getPosts"),
        (request) => {
          const uris = queryOf(request).getAll("uris");
          const posts = this.all.filter(({ id, isDeleted }) => uris.includes(id) && !isDeleted);
          return json({ posts: posts.map((post) => ({ ...this.shown(post), viewer: post.wire?.viewer })) });
        },
      ],
      ["lookUp", xrpc("GET", "getRecord"), (request) => this.record(queryOf(request))],
      [
        "upload",
        xrpc("POST", "uploadBlob"),
        async (request) => {
          const size = (await request.arrayBuffer()).byteLength;
          return json({
            blob: { $type: "blob", ref: { $link: BLOB_CID }, mimeType: request.headers.get("content-type"), size },
          });
        },
      ],
      ["post", xrpc("POST", "putRecord"), (request) => this.put(request)],
    ];
  }

  private session() {
    const [accessJwt, refreshJwt] = [`access-jwt-${++this.issued}`, `refresh-jwt-${this.issued}`];
    this.tokens.set(accessJwt, Date.now() + ACCESS_MS).set(refreshJwt, Date.now() + 90 * 12 * ACCESS_MS);
    return json({ did: didOf(BOT), handle: `${BOT}.test`, accessJwt, refreshJwt, active: true });
  }

  private shown(post: Post) {
    const at = new Date(post.at).toISOString();
    const did = didOf(post.author);
    return {
      ...referenceTo(post),
      author: {
        did,
        handle: `${post.author}.test`,
        labels: post.isBot ? [{ src: did, uri: did, val: "bot", cts: at }] : [],
      },
      record: {
        $type: "app.bsky.feed.post",
        text: `${post.namesBot ? `@${BOT}.test ` : ""}${post.text}`,
        createdAt: at,
        reply: post.parent && { root: referenceTo(rootOf(post)), parent: referenceTo(post.parent) },
        ...post.wire?.malformed,
      },
      indexedAt: at,
    };
  }

  private notifications(query: URLSearchParams) {
    const limit = Number(query.get("limit") ?? 50);
    if (limit > 100 || query.has("seenAt")) return this.violation("query", failure(400, "InvalidRequest"));
    const older = this.mentions.slice(0, Number(query.get("cursor") ?? this.mentions.length));
    const notifications = older
      .slice(-limit)
      .reverse()
      .filter(({ isDeleted }) => !isDeleted)
      .map((post) => ({ ...this.shown(post), reason: post.namesBot ? "mention" : "reply", isRead: false }))
      .filter(({ reason }) => query.getAll("reasons").includes(reason));
    return json({ notifications, cursor: older.length > 0 ? String(Math.max(0, older.length - limit)) : undefined });
  }

  private record(query: URLSearchParams) {
    const uri = uriOf(BOT, query.get("rkey"));
    if (query.get("collection") === "app.bsky.actor.profile" && this.hasBotLabel)
      return json({ uri, cid: CID, value: { labels: { values: [{ val: "bot" }] } } });
    const post = this.posts.find(({ id }) => id === uri);
    return post ? json({ ...referenceTo(post), value: post.wire }) : failure(400, "RecordNotFound");
  }

  private async put(request: Request) {
    const { rkey, record, swapRecord } = await request.json();
    const { text, reply, embed, createdAt } = record;
    const image = embed?.images[0];
    const parent = reply && this.all.find(({ id }) => id === reply.parent.uri);
    const broken = Object.entries({
      key: !TID.test(rkey),
      length: graphemes(text) > 300 || Buffer.byteLength(text) > 3000,
      createdAt: Number.isNaN(Date.parse(createdAt)),
      image: image && (image.image.size > 1_000_000 || typeof image.alt !== "string"),
      references:
        reply &&
        (!parent || reply.root.uri !== rootOf(parent).id || reply.root.cid !== CID || reply.parent.cid !== CID),
      overwriting: swapRecord !== null,
    }).find(([, isBroken]) => isBroken);
    if (broken) return this.violation(broken[0], failure(400, "InvalidRequest"));
    const id = uriOf(BOT, rkey);
    const there = this.posts.find((post) => post.id === id);
    if (there && JSON.stringify(there.wire) !== JSON.stringify(record)) return failure(400, "InvalidSwap");
    return json(referenceTo(there ?? this.add({ id, author: BOT, text, parent, alt: image?.alt, wire: record })));
  }
}
