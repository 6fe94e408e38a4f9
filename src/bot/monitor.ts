import { once } from "node:events";
import { createServer } from "node:http";
import { collectDefaultMetrics } from "prom-client";
import { messageOf, UserError } from "../errors.js";
import type { Bot } from "./bot.js";
import type { PlatformState } from "./service.js";
import type { Settings } from "./settings.js";
import { MINUTE, SECOND, withTimeout } from "./time.js";

const STORE_WAIT_MS: number = 2 * SECOND;

/** The parts that this process runs. */
export interface Watched {
  readonly service?: { states(): Record<string, PlatformState> };
  readonly workers?: { readonly threads: number };
}

type Answer = [status: number, type: string, body: string];

async function health({ store }: Bot, { service, workers }: Watched): Promise<Answer> {
  const platforms = service?.states();
  const problems: string[] = [];
  // A write, since a full disk can still be read.
  await withTimeout(store.transientTable("health", MINUTE).set("probe", true), STORE_WAIT_MS).catch(() =>
    problems.push("The store cannot be written."),
  );
  if (platforms && !Object.values(platforms).some((state) => state === "up" || state === "standby"))
    problems.push("No platform is up.");
  if (workers?.threads === 0) problems.push("No worker is running.");
  const ok = problems.length === 0;
  return [ok ? 200 : 503, "application/json", JSON.stringify({ ok, problems, platforms })];
}

/** Serves /health and /metrics, and returns the way to stop. */
export async function serveMonitor(
  bot: Bot,
  { metricsPort, metricsHost }: Pick<Settings, "metricsPort" | "metricsHost">,
  watched: Watched,
): Promise<() => void> {
  const { registry } = bot.metrics;
  collectDefaultMetrics({ register: registry });
  const answer = async (path: string): Promise<Answer> => {
    if (path === "/health") return health(bot, watched);
    if (path === "/metrics") return [200, registry.contentType, await registry.metrics()];
    return [404, "text/plain", "Try /health or /metrics."];
  };
  const server = createServer(async ({ url = "" }, response) => {
    const [status, type, body] = await answer(url.split("?")[0]);
    response.writeHead(status, { "content-type": type }).end(`${body}\n`);
  });
  await once(server.listen(metricsPort, metricsHost), "listening").catch((error) => {
    const fix = "Check SONNETEER_METRICS_PORT and SONNETEER_METRICS_HOST.";
    throw new UserError(`Cannot serve health and metrics (${messageOf(error)}). ${fix}`);
  });
  return () => server.close().closeAllConnections();
}
