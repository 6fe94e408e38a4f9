import { UserError } from "../errors.js";

/** The bot cannot take the work now, though nothing is wrong with it. */
export class BusyError extends UserError {}

/** In the order they are served: someone watching a spinner, a message to answer, a post that nobody waits for. */
export const LANES = ["command", "reply", "scheduled"] as const;

export interface Ticket {
  readonly lane: (typeof LANES)[number];
  /** Groups, such as servers, take turns within a lane. */
  readonly group: string;
}

interface Job {
  start(): Promise<void>;
  cancel(error: Error): void;
}

const RESTARTING = "I'm restarting. Please ask again in a moment.";

/** Shares the engine's threads fairly, and says "busy" while a wait would still be short. */
export class FairQueue {
  private readonly lanes: Record<Ticket["lane"], Map<string, Job[]>> = {
    command: new Map(),
    reply: new Map(),
    scheduled: new Map(),
  };
  private running = 0;
  private closed = false;

  constructor(
    private threads: number,
    private readonly limit: number,
  ) {}

  /**
   * Throws a `BusyError` if a new request should be turned away. A group may hold no more places
   * than remain free, so one busy server fills half of the queue at most.
   */
  checkRoom({ lane, group }: Ticket): void {
    // A reply is stored, so the next process can write it.
    if (this.closed && lane === "command") throw new BusyError(RESTARTING);
    const free = this.limit - this.depth("command") - this.depth("reply");
    if ((this.lanes[lane].get(group)?.length ?? 0) >= free)
      throw new BusyError("I'm busy with a lot of poems just now. Please try again in a minute.");
  }

  run<T>({ lane, group }: Ticket, work: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.closed) throw new BusyError(RESTARTING);
      const job: Job = { start: () => Promise.resolve().then(work).then(resolve, reject), cancel: reject };
      this.lanes[lane].set(group, [...(this.lanes[lane].get(group) ?? []), job]);
      this.startJobs();
    });
  }

  /** How many jobs wait in a lane. */
  depth(lane: Ticket["lane"]): number {
    return [...this.lanes[lane].values()].reduce((sum, jobs) => sum + jobs.length, 0);
  }

  resize(threads: number): void {
    this.threads = threads;
    this.startJobs();
  }

  /** Waiting jobs are rejected with a `BusyError`; running ones finish. */
  close(): void {
    this.closed = true;
    for (let job = this.nextJob(); job; job = this.nextJob()) job.cancel(new BusyError(RESTARTING));
  }

  private nextJob(): Job | undefined {
    for (const lane of LANES) {
      const groups = this.lanes[lane];
      for (const [group, [job, ...rest]] of groups) {
        groups.delete(group);
        if (rest.length > 0) groups.set(group, rest);
        return job;
      }
    }
    return undefined;
  }

  private startJobs(): void {
    while (this.running < this.threads) {
      const job = this.nextJob();
      if (!job) return;
      this.running++;
      void job.start().then(() => {
        this.running--;
        this.startJobs();
      });
    }
  }
}
