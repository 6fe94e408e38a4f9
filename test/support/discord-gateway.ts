import type { Server } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import { BOT, type Json, serverOf, TOKEN } from "./discord-payloads.js";

const PRIVILEGED_INTENTS = (1 << 1) | (1 << 8) | (1 << 15);

export class FakeGateway {
  /** The servers that the bot is in, and those of them that are in an outage. */
  servers = ["10"];
  unavailable: string[] = [];
  token = TOKEN;
  identifies = 0;
  private readonly sockets: WebSocketServer;
  /** Each channel's last message. */
  readonly lastMessages = new Map<string, string>();
  /** The sockets that have identified, with their shard and the count of shards. */
  private readonly sessions = new Map<WebSocket, [number, number]>();
  private sequence = 0;

  constructor(
    server: Server,
    readonly url: string,
  ) {
    this.sockets = new WebSocketServer({ server }).on("connection", (socket) => {
      socket.on("close", () => this.sessions.delete(socket)).on("error", () => {});
      socket.send(JSON.stringify({ op: 10, d: { heartbeat_interval: 41_250 } }));
      socket.on("message", (data) => this.receive(socket, JSON.parse(String(data))));
    });
  }

  get connections() {
    return this.sessions.size;
  }

  /** An event for a shard that is not connected is lost, as on Discord. */
  dispatch(event: string, data: Json) {
    const server = event.startsWith("GUILD_") ? data.id : data.guild_id;
    for (const socket of this.sessions.keys()) if (this.hasServer(socket, server)) this.send(socket, event, data);
  }

  /** Whether an event for the server would reach the bot. */
  reaches(server: string) {
    return [...this.sessions.keys()].some((socket) => this.hasServer(socket, server));
  }

  hangUp(code: number) {
    for (const socket of this.sessions.keys()) socket.close(code);
    this.sessions.clear();
  }

  ready(sockets: Iterable<WebSocket> = this.sessions.keys()) {
    for (const socket of sockets) {
      const servers = this.servers.filter((id) => this.hasServer(socket, id));
      this.send(socket, "READY", {
        user: BOT,
        guilds: servers.map((id) => ({ id, unavailable: true })),
        session_id: "session",
        resume_gateway_url: this.url,
        application: { id: BOT.id, flags: 0 },
      });
      for (const id of servers) {
        const server = serverOf(id);
        const channels = server.channels.map((it) => ({ ...it, last_message_id: this.lastMessages.get(it.id) }));
        const isAway = this.unavailable.includes(id);
        this.send(socket, "GUILD_CREATE", isAway ? { id, unavailable: true } : { ...server, channels });
      }
    }
  }

  close() {
    for (const socket of this.sockets.clients) socket.terminate();
    this.sockets.close();
  }

  private hasServer(socket: WebSocket, server = "0") {
    const [shard, count] = this.sessions.get(socket) ?? [-1, 1];
    return Number((BigInt(server) >> 22n) % BigInt(count)) === shard;
  }

  private send(socket: WebSocket, event: string, data: Json) {
    socket.send(JSON.stringify({ op: 0, t: event, s: ++this.sequence, d: data }));
  }

  private receive(socket: WebSocket, { op, d }: Json) {
    if (op === 1) socket.send(JSON.stringify({ op: 11 }));
    // It keeps no events to replay, so a session cannot be resumed.
    if (op === 6) socket.send(JSON.stringify({ op: 9, d: false }));
    if (op !== 2) return;
    this.identifies++;
    if (d.token !== this.token) socket.close(4004);
    else if (d.intents & PRIVILEGED_INTENTS) socket.close(4014);
    else {
      this.sessions.set(socket, d.shard ?? [0, 1]);
      this.ready([socket]);
    }
  }
}
