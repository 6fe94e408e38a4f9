import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

export interface Post {
  id: string;
  author: string;
  /** As typed, without any handles that the platform puts before it. */
  text: string;
  at: number;
  parent?: Post;
  /** The poster typed the bot's handle. */
  namesBot?: boolean;
  isBot?: boolean;
  isDeleted?: boolean;
  /** The platform has it, but does not list it yet. */
  isLate?: boolean;
  alt?: string;
  /** What only one platform has. For the bot's posts, the body of its request. */
  // biome-ignore lint/suspicious/noExplicitAny: JSON from the wire
  wire?: any;
}

export type Operation = "signIn" | "read" | "upload" | "post" | "lookUp" | "other";
/** `hidden` and `dropped` carry the call out, then answer 504 or cut the connection. */
export type Fault = "limited" | "down" | "hidden" | "dropped" | Response;
export type Route = [Operation, RegExp, (request: Request, match: string[]) => Response | Promise<Response>];

export const BOT = "sonnets";
export const RATE_WINDOW_MS = 10 * 60_000;

export const json = (body: unknown, status = 200, headers = {}) => Response.json(body, { status, headers });
export const graphemes = (text: string) => [...new Intl.Segmenter().segment(text)].length;
export const rootOf = (post: Post): Post => (post.parent ? rootOf(post.parent) : post);
export const queryOf = (request: Request) => new URL(request.url).searchParams;

/** A platform on loopback, with one account of the bot's. It enforces the platform's documented limits. */
export abstract class FakeServer {
  /** Everybody's posts, oldest first. */
  readonly all: Post[] = [];
  readonly calls: Operation[] = [];
  /** The calls that broke the platform's rules. */
  readonly violations: string[] = [];
  fault: (operation: Operation) => Fault | undefined = () => undefined;
  isRevoked = false;
  rateWindowMs = RATE_WINDOW_MS;
  url = "";
  private server?: Server;
  private sequence = 0;

  abstract get env(): Record<string, string>;
  protected abstract routes(): Route[];
  protected abstract newId(sequence: number, author: string): string;
  protected abstract rateLimited(resetAt: number): Response;
  /** The answer to a call that is not allowed in, if it is not. */
  protected abstract turnAway(request: Request): Response | undefined;

  get posts(): Post[] {
    return this.all.filter(({ author }) => author === BOT);
  }

  protected get mentions(): Post[] {
    return this.all.filter((post) => !post.isLate && (post.namesBot || (post.author !== BOT && post.parent)));
  }

  count(operation: Operation): number {
    return this.calls.filter((call) => call === operation).length;
  }

  add(post: Omit<Post, "id" | "at"> & Partial<Post>): Post {
    const added = { id: this.newId(++this.sequence, post.author), at: Date.now(), ...post };
    this.all.push(added);
    return added;
  }

  /** Fails calls of one kind, after letting `after` of them through. */
  fail(operation: Operation, fault: Fault, { after = 0, times = 1 } = {}): void {
    let seen = 0;
    this.fault = (called) => (called === operation && ++seen > after && seen <= after + times ? fault : undefined);
  }

  async listen(): Promise<this> {
    this.server = createServer(async (incoming, outgoing) => {
      // A client that dies in mid-request has broken no rule.
      const response = await this.answer(incoming).catch((error) =>
        incoming.complete ? this.violation(String(error), json({}, 500)) : undefined,
      );
      if (!response) return void outgoing.destroy();
      const body = Buffer.from(await response.arrayBuffer());
      outgoing.writeHead(response.status, { ...Object.fromEntries(response.headers), "content-length": body.length });
      outgoing.end(body);
    }).listen(0, "127.0.0.1");
    await once(this.server, "listening");
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  close(): void {
    this.server?.close();
    this.server?.closeAllConnections();
  }

  protected violation(rule: string, response: Response): Response {
    this.violations.push(rule);
    return response;
  }

  private async answer(incoming: IncomingMessage): Promise<Response | undefined> {
    const { method } = incoming;
    const request = new Request(this.url + incoming.url, {
      method,
      headers: incoming.headers as Record<string, string>,
      body: method === "GET" ? undefined : new Uint8Array(await buffer(incoming)),
    });
    const line = `${method} ${new URL(request.url).pathname}`;
    const route = this.routes().find(([, pattern]) => pattern.test(line));
    if (!route) return this.violation(`no route for ${line}`, json({}, 404));
    const [operation, pattern, handle] = route;
    this.calls.push(operation);
    const refusal = this.turnAway(request);
    if (refusal) return refusal;
    const fault = this.fault(operation);
    if (fault instanceof Response) return fault.clone();
    if (fault === "limited") return this.rateLimited(Date.now() + this.rateWindowMs);
    if (fault === "down") return json({ error: "Unavailable" }, 503);
    const response = await handle(request, [...(pattern.exec(line) ?? [])]);
    if (fault === "hidden")
      return new Response("<h1>Time-out</h1>", { status: 504, headers: { "content-type": "text/html" } });
    return fault === "dropped" ? undefined : response;
  }
}
