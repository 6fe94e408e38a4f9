import { EventEmitter, once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { SnowflakeUtil } from "discord.js";
import { FakeGateway } from "./discord-gateway.js";
import { choices, commandSet, messageBody } from "./discord-limits.js";
import {
  BOT,
  commandData,
  interactionOf,
  type Json,
  messageOf,
  type Place,
  snowflake,
  TOKEN,
  userOf,
} from "./discord-payloads.js";

type Reply = [status: number, body?: Json, headers?: Record<string, string>];

/** One interaction, and what the bot did with it. Times are in milliseconds since it was sent. */
export interface Call {
  readonly payload: Json;
  readonly sentAt: number;
  ackMs?: number;
  doneMs?: number;
  callback?: Json;
  message?: Json;
  /** Each different text that the reply has shown. */
  readonly shown: Set<string>;
  isPrivate?: boolean;
  isDeleted?: boolean;
}

const refusal = (status: number, code: number, message: string): Reply => [status, { code, message }];
/** A reply that cuts the connection. */
export const HANG_UP: Reply = [0];
const LOADING = 1 << 7;
const INVALID = refusal(400, 50035, "Invalid Form Body");
const EXPIRED = refusal(401, 50027, "Invalid Webhook Token");
const hasExpired = ({ payload }: Call) => Date.now() - SnowflakeUtil.timestampFrom(payload.id) > 15 * 60_000;

async function bodyOf(request: IncomingMessage): Promise<Json> {
  const bytes = await buffer(request);
  const type = request.headers["content-type"] ?? "";
  if (!type.startsWith("multipart/")) return bytes.length > 0 ? JSON.parse(String(bytes)) : undefined;
  const form = await new Response(bytes, { headers: { "content-type": type } }).formData();
  const file = Buffer.from(await (form.get("files[0]") as Blob).arrayBuffer());
  return { ...JSON.parse(form.get("payload_json") as string), file };
}

/** Discord's REST API and gateway on loopback, with its limits. */
export class FakeDiscord {
  /** What was posted to channels. */
  readonly messages: Json[] = [];
  /** What people posted. */
  readonly said: Json[] = [];
  readonly requests: { method: string; path: string; status: number }[] = [];
  readonly alerts: Json[] = [];
  commands: Json[] = [];
  loginsLeft = 1000;
  nonceMemoryMs = 3 * 60_000;
  /** Replaces the reply to a request. Calling `proceed` first makes it a failure that hides a success. */
  intercept?: (route: string, proceed: () => Reply) => Reply | undefined;
  private readonly calls = new Map<string, Call>();
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private second = { start: 0, requests: 0 };

  private constructor(
    private readonly server: Server,
    readonly url: string,
    readonly gateway: FakeGateway,
  ) {
    server.on("request", async (request, response) => {
      const { pathname, searchParams } = new URL(request.url as string, url);
      const [method, path] = [request.method as string, decodeURIComponent(pathname).replace("/api/v10", "")];
      const body = await bodyOf(request).catch(() => HANG_UP);
      if (body === HANG_UP) return void response.destroy();
      const proceed = () => this.answer(`${method} ${path}`, body, searchParams, request.headers.authorization);
      const [status, json, headers] = this.intercept?.(`${method} ${path}`, proceed) ?? proceed();
      this.requests.push({ method, path, status });
      if (status === HANG_UP[0]) return void response.destroy();
      response.writeHead(status, json ? { "content-type": "application/json", ...headers } : {});
      response.end(json && JSON.stringify(json));
      this.changes.emit("change");
    });
  }

  static async open() {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
    return new FakeDiscord(server, `http://${host}`, new FakeGateway(server, `ws://${host}`));
  }

  get env() {
    return { DISCORD_TOKEN: TOKEN, DISCORD_API_URL: `${this.url}/api`, SONNETEER_ALERT_WEBHOOK: `${this.url}/alerts` };
  }

  close() {
    this.gateway.close();
    this.server.close().closeAllConnections();
  }

  /** Drops what it has recorded, so that a long run's memory is the bot's. */
  forget() {
    for (const list of [this.messages, this.said, this.requests]) list.length = 0;
    this.calls.clear();
    this.gateway.lastMessages.clear();
  }

  async until(condition: () => unknown) {
    while (!condition()) await once(this.changes, "change");
  }

  /** Does not wait for the bot. */
  begin(payload: Json): Call {
    const call: Call = { payload, sentAt: performance.now(), shown: new Set() };
    this.calls.set(payload.token, call);
    this.gateway.dispatch("INTERACTION_CREATE", payload);
    return call;
  }

  /** Resolves when the bot's answer is complete. */
  async interact(payload: Json): Promise<Call> {
    const call = this.begin(payload);
    await once(this.changes, payload.token);
    return call;
  }

  command(line: string, values: Record<string, string> = {}, place: Place = {}) {
    return this.interact(interactionOf(2, commandData(line, values, place.server ?? "10"), place));
  }

  async complete(line: string, option: string, typed: string): Promise<Json[]> {
    const call = await this.interact(interactionOf(4, commandData(line, { [option]: typed }, "10", option), {}));
    return call.callback.data.choices;
  }

  menu(name: string, content: string, place: Place = {}) {
    const target = { ...messageOf("", place), content };
    const data = { id: "1", name, type: 3, target_id: target.id, resolved: { messages: { [target.id]: target } } };
    return this.interact(interactionOf(2, data, place));
  }

  press(message: Json, label: string, place: Place = {}) {
    const { custom_id } = message.components[0].components.find((button: Json) => button.label === label);
    return this.interact({ ...interactionOf(3, { custom_id, component_type: 2 }, place), message });
  }

  say(text: string, place: Place = {}, rest: Json = {}) {
    const message = messageOf(text, place, rest);
    this.said.push(message);
    this.gateway.lastMessages.set(message.channel_id, message.id);
    this.gateway.dispatch("MESSAGE_CREATE", message);
    return message;
  }

  /** Says something, and waits for the next post. */
  async ask(text: string, place: Place = {}, rest: Json = {}): Promise<Json> {
    const count = this.messages.length;
    this.say(text, place, rest);
    await this.until(() => this.messages.length > count);
    return this.messages[count];
  }

  private answer(route: string, body: Json, query: URLSearchParams, authorization?: string): Reply {
    const [, id, token] = /^\w+ \/\w+\/(\w+)(?:\/(\w+))?/.exec(route) ?? [];
    if (route === "POST /alerts") return this.alerts.push(body) ? [204] : INVALID;
    if (route.startsWith("POST /interactions/")) return this.acknowledge(this.calls.get(token), body);
    if (/^GET .*\/@original$/.test(route)) return this.original(this.calls.get(token));
    if (route.endsWith("/messages/@original")) return this.changeOriginal(this.calls.get(token), body);

    if (authorization !== `Bot ${this.gateway.token}`) return refusal(401, 0, "401: Unauthorized");
    const now = performance.now();
    if (now - this.second.start >= 1000) this.second = { start: now, requests: 0 };
    if (++this.second.requests > 50) {
      const wait = (this.second.start + 1000 - now) / 1000;
      return [429, { retry_after: wait, global: true }, { "retry-after": String(wait), "x-ratelimit-global": "true" }];
    }
    if (route === "GET /users/@me") return [200, BOT];
    if (route === "GET /gateway/bot") {
      const logins = { total: 1000, remaining: this.loginsLeft, reset_after: 3_600_000, max_concurrency: 1 };
      return [200, { url: this.gateway.url, shards: 1, session_start_limit: logins }];
    }
    if (route === `PUT /applications/${BOT.id}/commands`) {
      if (!commandSet.safeParse(body).success) return INVALID;
      this.commands = body;
      return [200, body];
    }
    if (route === `POST /channels/${id}/messages`) return this.post(id, body);
    const history = [...this.messages, ...this.said]
      .filter((message) => message.channel_id === id)
      .sort((a, b) => Number(BigInt(a.id) - BigInt(b.id)))
      // Only the gateway's events have these.
      .map(({ guild_id, channel_type, ...message }) => message);
    const kind = id.startsWith("77") ? { type: 1, recipients: [userOf(id.slice(2))] } : { type: 0 };
    if (route === `GET /channels/${id}`) return [200, { id, ...kind, last_message_id: history.at(-1)?.id ?? null }];
    if (route !== `GET /channels/${id}/messages`) return refusal(404, 0, "404: Not Found");
    const later = id.endsWith("4")
      ? []
      : history.filter((message) => BigInt(message.id) > BigInt(query.get("after") ?? 0));
    return [200, later.slice(0, Number(query.get("limit"))).reverse()];
  }

  private post(channel: string, body: Json): Reply {
    if (!messageBody.safeParse(body).success) return INVALID;
    if (channel.endsWith("3")) return refusal(403, 50013, "Missing Permissions");
    if (channel.endsWith("4") && body.message_reference) return refusal(400, 160002, "Cannot reply without history");
    const earlier = this.messages.find((it) => it.nonce === body.nonce && Date.now() - it.at < this.nonceMemoryMs);
    if (earlier && body.enforce_nonce) return [200, earlier];
    this.messages.push({ ...body, id: snowflake(), channel_id: channel, author: BOT, at: Date.now() });
    this.gateway.lastMessages.set(channel, this.messages.at(-1).id);
    return [200, this.messages.at(-1)];
  }

  private acknowledge(call: Call | undefined, body: Json): Reply {
    if (call?.callback) return refusal(400, 40060, "Interaction has already been acknowledged.");
    if (!call || performance.now() - call.sentAt > 3000) return refusal(404, 10062, "Unknown interaction");
    if (body.type === 4 && !messageBody.safeParse(body.data).success) return INVALID;
    if (body.type === 8 && !choices.safeParse(body.data.choices).success) return INVALID;
    Object.assign(call, {
      callback: body,
      ackMs: performance.now() - call.sentAt,
      isPrivate: Boolean(body.data?.flags & 64),
    });
    if (body.type !== 5 && body.type !== 6) this.finish(call, body.data);
    return [204];
  }

  private original(call: Call | undefined): Reply {
    if (!call?.callback) return refusal(404, 10015, "Unknown Webhook");
    if (hasExpired(call)) return EXPIRED;
    return [200, call.message ? { ...call.message, file: undefined } : { content: "", flags: LOADING }];
  }

  private changeOriginal(call: Call | undefined, body: Json): Reply {
    if (!call?.callback) return refusal(404, 10015, "Unknown Webhook");
    if (hasExpired(call)) return EXPIRED;
    if (body && !messageBody.safeParse(body).success) return INVALID;
    call.isDeleted = !body;
    this.finish(call, body);
    return body ? [200, { ...call.message, file: undefined }] : [204];
  }

  private finish(call: Call, body: Json) {
    call.message = {
      ...body,
      id: snowflake(),
      channel_id: call.payload.channel_id,
      author: BOT,
      flags: call.isPrivate ? 64 : 0,
    };
    call.shown.add(body?.content);
    call.doneMs = performance.now() - call.sentAt;
    this.changes.emit(call.payload.token);
  }
}
