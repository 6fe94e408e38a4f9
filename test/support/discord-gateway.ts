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
  private socket?: WebSocket;
  private sequence = 0;

  constructor(
    server: Server,
    readonly url: string,
  ) {
    this.sockets = new WebSocketServer({ server }).on("connection", (socket) => {
      this.socket = socket;
      socket.send(JSON.stringify({ op: 10, d: { heartbeat_interval: 41_250 } }));
      socket.on("message", (data) => this.receive(socket, JSON.parse(String(data))));
    });
  }

  dispatch(event: string, data: Json) {
    this.socket?.send(JSON.stringify({ op: 0, t: event, s: ++this.sequence, d: data }));
  }

  hangUp(code: number) {
    this.socket?.close(code);
  }

  ready() {
    this.dispatch("READY", {
      user: BOT,
      guilds: this.servers.map((id) => ({ id, unavailable: true })),
      session_id: "session",
      resume_gateway_url: this.url,
      application: { id: BOT.id, flags: 0 },
    });
    for (const id of this.servers)
      this.dispatch("GUILD_CREATE", this.unavailable.includes(id) ? { id, unavailable: true } : serverOf(id));
  }

  close() {
    for (const socket of this.sockets.clients) socket.terminate();
    this.sockets.close();
  }

  private receive(socket: WebSocket, { op, d }: Json) {
    if (op === 1) socket.send(JSON.stringify({ op: 11 }));
    if (op === 6) this.dispatch("RESUMED", {});
    if (op !== 2) return;
    this.identifies++;
    if (d.token !== this.token) socket.close(4004);
    else if (d.intents & PRIVILEGED_INTENTS) socket.close(4014);
    else this.ready();
  }
}
