import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { createInterface } from "node:readline";

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export async function kill(child: ChildProcess | undefined): Promise<void> {
  if (child?.kill("SIGKILL")) await once(child, "exit");
}

/** The installed redis-server on loopback, set as docs/scaling.md asks, with its files in a folder. */
export class RedisServer {
  process?: ChildProcess;

  private constructor(
    private readonly folder: string,
    private readonly port: number,
  ) {}

  static async open(folder: string): Promise<RedisServer> {
    const server = new RedisServer(folder, await freePort());
    await server.start();
    return server;
  }

  get url(): string {
    return `redis://127.0.0.1:${this.port}`;
  }

  async start(): Promise<void> {
    const settings = { bind: "127.0.0.1", port: this.port, save: "", appendonly: "yes", appendfsync: "always" };
    const words = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
    const child = spawn("redis-server", words, { cwd: this.folder, stdio: ["ignore", "pipe", "inherit"] });
    this.process = child;
    const lines: string[] = [];
    await new Promise((resolve, reject) => {
      createInterface(child.stdout).on("line", (line) =>
        /ready to accept/i.test(line) ? resolve(0) : lines.push(line),
      );
      child.on("error", reject).on("close", () => reject(new Error(`redis-server ended:\n${lines.join("\n")}`)));
    });
  }

  stop(): Promise<void> {
    return kill(this.process);
  }
}
