import type { Bot, Poet } from "../bot/bot.js";
import { Duties } from "../bot/cluster/duties.js";
import type { Workers } from "../bot/cluster/workers.js";
import { serveMonitor } from "../bot/monitor.js";
import type { Platform } from "../bot/platform.js";
import { Service } from "../bot/service.js";
import { type Environment, isRedis, type Settings } from "../bot/settings.js";
import { openStore } from "../bot/store/open.js";
import { lockService } from "../bot/store/service-lock.js";
import { SECOND, untilAborted } from "../bot/time.js";
import { UserError } from "../errors.js";
import { createBot, type Defer, type Openers, openPlatforms } from "./assemble.js";

/** How long connections that a client library leaves open may delay the exit. */
const EXIT_WAIT_MS = 500;
/** Docker kills a process ten seconds after asking it to stop. What is unfinished by now is on record. */
const LONGEST_STOP_MS: number = 9 * SECOND;

export interface ServeOptions {
  readonly environment: Environment;
  readonly settings: Settings;
  readonly openers: Openers;
  readonly dryRun?: boolean;
  openPoet(): Promise<Poet>;
  /** Told just before the platforms are started. */
  onStart?(service: Service, platforms: ReadonlyMap<string, Platform>): void;
}

function stopSignal(): AbortSignal {
  const stopping = new AbortController();
  // These stay in place, since npm passes on a Ctrl-C that the terminal has sent already.
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stopping.abort());
  stopping.signal.addEventListener("abort", () => setTimeout(() => process.exit(), LONGEST_STOP_MS).unref());
  return stopping.signal;
}

/** Takes up this process's part in writing poems. A gateway gets back its view of the workers. */
async function joinQueue(defer: Defer, bot: Bot, settings: Settings, url: string): Promise<Workers | undefined> {
  const place = await (await import("../bot/cluster/jobs.js")).connectQueue(url);
  defer(() => place.connection.disconnect());
  if (settings.role !== "gateway") defer((await import("../bot/cluster/worker.js")).startWorker(bot, place, settings));
  if (settings.role === "worker") return undefined;
  const workers = new (await import("../bot/cluster/workers.js")).Workers(bot, place);
  defer(() => workers.close());
  bot.writeThrough(workers);
  return workers;
}

/** Runs this process's role until a signal stops it. */
export async function serve(defer: Defer, options: ServeOptions): Promise<void> {
  const { environment, settings, openers, dryRun } = options;
  const { role, storeUrl } = settings;
  const stopping = stopSignal();
  // The log's disk may be full.
  process.stderr.on("error", () => {});
  if (!dryRun && role === "all") defer(lockService(settings.dataFolder));
  const store = await openStore(settings, { dryRun });
  defer(() => setTimeout(() => process.exit(), EXIT_WAIT_MS).unref());
  defer(() => store.close());
  const bot = createBot(environment, { settings, store, poet: await options.openPoet(), dryRun });
  // One platform's stray failure must not end the others.
  process.on("unhandledRejection", (error) => bot.health.report("unhandled", error));

  const isShared = isRedis(storeUrl) && !dryRun;
  const workers = isShared ? await joinQueue(defer, bot, settings, storeUrl) : undefined;
  const platforms = await openPlatforms(bot, openers);
  const duties = isShared ? new Duties(bot, settings.leaseMs) : undefined;
  const service = role === "worker" ? undefined : new Service(bot, platforms, duties);
  // A dry run works beside a running service, which has the port.
  if (settings.metricsPort && !dryRun) defer(await serveMonitor(bot, settings, { service, workers }));
  if (!service || stopping.aborted) return untilAborted(stopping);

  defer(() => service.stop());
  if (dryRun) bot.say("Dry run: nothing will be sent or stored.");
  options.onStart?.(service, platforms);
  await Promise.race([untilAborted(stopping), service.start().then(() => service.ended())]);
  if (!stopping.aborted) throw new UserError("No platform could start. Run `sonneteer doctor` to see what to mend.");
  bot.log.info("Stopping.");
}
