import type { Bot } from "../bot.js";
import { pause } from "../time.js";

export interface Duty {
  /** Runs until `ended` is aborted, or gives the duty up by returning. It may be run again. Never rejects. */
  work(ended: AbortSignal): Promise<void>;
  /** Told each time that another process is found to have the duty. */
  standBy?(): void;
}

/** Gives each duty, such as polling one account, to one process. When that dies, another takes over. */
export class Duties {
  constructor(
    private readonly bot: Pick<Bot, "store" | "health">,
    private readonly leaseMs: number,
  ) {}

  /** Resolves when the process is stopping, or the work has given up. Never rejects. */
  async hold(name: string, stopping: AbortSignal, { work, standBy }: Duty): Promise<void> {
    do {
      const isTaken = await this.take(name);
      if (isTaken === false) standBy?.();
      if (!isTaken) continue;
      const [lost, done] = [new AbortController(), new AbortController()];
      const renewing = this.renew(name, done.signal).then(() => lost.abort());
      await work(AbortSignal.any([stopping, lost.signal]));
      if (lost.signal.aborted) continue;
      done.abort();
      await renewing;
      return this.bot.store.leases.release(name).catch((error) => this.bot.health.report(name, error));
    } while (await pause(this.leaseMs / 10, stopping));
  }

  /** While Redis is away the duty is kept: nothing can be sent without a write, and commands still get an apology. */
  private async renew(name: string, done: AbortSignal): Promise<void> {
    while (await pause(this.leaseMs / 3, done)) if ((await this.take(name)) === false) return;
  }

  /** Undefined if Redis cannot say. */
  private take(name: string): Promise<boolean | undefined> {
    return this.bot.store.leases.take(name, this.leaseMs).catch((error) => void this.bot.health.report(name, error));
  }
}
