import { randomUUID } from "node:crypto";
import { Queue, QueueEvents } from "bullmq";
import type { Poem } from "../../engine/poem.js";
import { messageOf, UserError } from "../../errors.js";
import type { Bot } from "../bot.js";
import type { Order } from "../delivery.js";
import { BusyError, LANES, type Ticket } from "../queue.js";
import type { Table } from "../store/store.js";
import { MINUTE, pause, SECOND, withTimeout } from "../time.js";
import { QUEUE, type QueuePlace, WORKER_THREAD, type Written, writtenPoems } from "./jobs.js";

const LOOK_EVERY_MS: number = SECOND;
/** Long enough for the only worker to restart. */
const LONGEST_ABSENCE_MS: number = 45 * SECOND;
const LONGEST_JOB_MS: number = 3 * MINUTE;
const CANNOT_WRITE = "I cannot write just now. Please try again in a few minutes.";

/** A gateway's view of the workers. It hands them a poem for each thread; the rest wait fairly in its own queue. */
export class Workers {
  /** Over all running workers. */
  threads = 0;
  private readonly queue: Queue<Order>;
  private readonly events: QueueEvents;
  private readonly written: Table<Written>;
  /** By job. Aborted when a worker is done with it. */
  private readonly awaited = new Map<string, AbortController>();
  private readonly stopping = new AbortController();
  private seenAt = performance.now();

  constructor(
    private readonly bot: Bot,
    place: QueuePlace,
  ) {
    const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
    this.queue = new Queue(QUEUE, { ...place, defaultJobOptions, streams: { events: { maxLen: 1000 } } });
    this.events = new QueueEvents(QUEUE, place);
    this.written = writtenPoems(bot.store);
    // An outage is reported once, by the store.
    const note = (error: Error): void => bot.log.debug(messageOf(error));
    const wake = ({ jobId }: { jobId: string }): void => this.awaited.get(jobId)?.abort();
    this.queue.on("error", note);
    this.events.on("error", note).on("completed", wake).on("failed", wake);
    bot.metrics.gauge("worker_threads", "Threads of all running workers", async () => this.threads);
    bot.metrics.gauge("shared_queue_depth", "Poems from all gateways that wait for a worker", () =>
      withTimeout(this.queue.count(), SECOND),
    );
    void this.keepCount();
  }

  async write(order: Order, { lane }: Ticket): Promise<Poem> {
    const jobId = randomUUID();
    const ended = new AbortController();
    this.awaited.set(jobId, ended);
    try {
      const adding = this.queue.add(lane, order, { jobId, priority: LANES.indexOf(lane) + 1 });
      await withTimeout(adding, LONGEST_ABSENCE_MS).catch(() => Promise.reject(new BusyError(CANNOT_WRITE)));
      const written = await this.resultOf(jobId, ended.signal);
      if ("refusal" in written) throw new UserError(written.refusal);
      return written.poem;
    } finally {
      this.awaited.delete(jobId);
      // A leftover does no harm: its poem expires unread.
      void Promise.allSettled([this.written.delete(jobId), ended.signal.aborted || this.queue.remove(jobId)]);
    }
  }

  async close(): Promise<void> {
    this.stopping.abort();
    await withTimeout(Promise.all([this.events.close(), this.queue.close()]), SECOND).catch(() => {});
  }

  /** Events only cut the wait short, since one can be lost while Redis is away. */
  private async resultOf(jobId: string, ended: AbortSignal): Promise<Written> {
    const start = performance.now();
    while (performance.now() - start < LONGEST_JOB_MS && !this.areAbsent() && !this.stopping.signal.aborted) {
      await pause(LOOK_EVERY_MS, ended);
      // In this order, since a worker stores its poem before it ends the job.
      const isOver = ended.aborted || !(await withTimeout(this.queue.getJob(jobId), SECOND).catch(() => true));
      const written = await this.written.get(jobId).catch((error) => (isOver ? Promise.reject(error) : undefined));
      if (written) return written;
      if (isOver) throw new Error("A worker failed to write the poem. Its log says why.");
    }
    throw new BusyError(CANNOT_WRITE);
  }

  private areAbsent(): boolean {
    return performance.now() - this.seenAt > LONGEST_ABSENCE_MS;
  }

  private async keepCount(): Promise<void> {
    const { store, queue, alerts, health } = this.bot;
    do {
      try {
        this.threads = (await store.leases.held(WORKER_THREAD)).length;
        queue.resize(Math.max(this.threads, 1));
        if (this.threads > 0) this.seenAt = performance.now();
        else if (this.areAbsent())
          await alerts.raise("workers", "None is running. Start one with SONNETEER_ROLE=worker.");
      } catch (error) {
        // No worker could have been seen meanwhile.
        this.seenAt = performance.now();
        if (!this.stopping.signal.aborted) health.report("workers", error);
      }
    } while (await pause(LOOK_EVERY_MS, this.stopping.signal));
  }
}
