import { type Job, Worker } from "bullmq";
import { messageOf, UserError } from "../../errors.js";
import type { Bot, Poet } from "../bot.js";
import type { Order } from "../delivery.js";
import type { Settings } from "../settings.js";
import { SECOND, untilAborted, withTimeout } from "../time.js";
import { Duties } from "./duties.js";
import { QUEUE, type QueuePlace, WORKER_THREAD, type Written, writtenPoems } from "./jobs.js";

const STOP_WAIT_MS: number = 6 * SECOND;
/** A job whose worker dies this often goes back to its gateway, which tries later. */
const MOST_DEATHS = 5;

async function write(poet: Poet, { blockedWords, ...request }: Order): Promise<Written> {
  try {
    return { poem: await poet.write(request, blockedWords) };
  } catch (error) {
    if (error instanceof UserError) return { refusal: error.message };
    throw error;
  }
}

/** Writes poems for every gateway, and returns the way to stop. It posts nothing, so a job may safely run twice. */
export function startWorker(
  bot: Bot,
  place: QueuePlace,
  { threads, leaseMs }: Pick<Settings, "threads" | "leaseMs">,
): () => Promise<void> {
  const { store, poet, log, metrics } = bot;
  const written = writtenPoems(store);
  const run = async ({ id, data }: Job<Order>): Promise<void> => {
    await written.set(id as string, await write(poet, data));
    metrics.jobs.inc();
  };
  const worker = new Worker<Order>(QUEUE, run, {
    ...place,
    concurrency: threads,
    lockDuration: leaseMs,
    stalledInterval: leaseMs / 2,
    runRetryDelay: SECOND,
    maxStalledCount: MOST_DEATHS,
  });
  // An outage is reported once, by the leases.
  worker.on("error", (error) => log.debug(messageOf(error)));
  worker.on("failed", (_, error) => bot.health.report("worker", error));

  const stopping = new AbortController();
  const duties = new Duties(bot, leaseMs);
  const announced = Array.from({ length: threads }, (_, thread) =>
    duties.hold(`${WORKER_THREAD}${store.leases.holder}:${thread}`, stopping.signal, { work: untilAborted }),
  );
  log.info({ threads }, "Writing poems for the gateways.");
  return async () => {
    stopping.abort();
    // A job that is cut off goes to another worker when its lock runs out.
    await withTimeout(Promise.all([worker.close(), ...announced]), STOP_WAIT_MS).catch((error) =>
      bot.health.report("stopping", error),
    );
  };
}
