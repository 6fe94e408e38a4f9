import { setTimeout as sleep } from "node:timers/promises";
import { type ScheduledTask, schedule } from "node-cron";
import type { Bot } from "./bot.js";
import type { Platform } from "./platform.js";
import { asPlatformError } from "./platform-error.js";
import { HOUR, MINUTE, SECOND, withTimeout } from "./time.js";

const FIRST_RETRY_MS: number = 5 * SECOND;
const LONGEST_RETRY_MS: number = 15 * MINUTE;
const FAILURES_BEFORE_ALERT = 5;
const STOP_WAIT_MS: number = 6 * SECOND;

/** Runs the platforms side by side, and the one clock that drives daily posts and retries. */
export class Service {
  private readonly started = new Set<string>();
  private readonly stopping = new AbortController();
  private readonly jobs = new Map<string, Promise<void>>();
  private clock?: ScheduledTask;
  private sweptAt = 0;

  constructor(
    private readonly bot: Bot,
    private readonly platforms: ReadonlyMap<string, Platform>,
  ) {}

  /** Resolves once every platform is up or has been given up, with whether any is up. */
  async start(): Promise<boolean> {
    // A tick that is dropped for being late costs nothing: the next one sees the same posts due.
    this.clock = schedule("* * * * *", () => this.tick(), {
      timezone: "UTC",
      missedExecutionTolerance: 50 * SECOND,
      suppressMissedWarning: true,
    });
    await Promise.all([...this.platforms].map(([name, platform]) => this.connect(name, platform)));
    return this.started.size > 0;
  }

  /** Never rejects. */
  async tick(): Promise<void> {
    if (this.stopping.signal.aborted) return;
    const { courier, daily, store } = this.bot;
    const jobs = [...this.platforms]
      .filter(([name]) => this.started.has(name))
      .map(([name, platform]) => this.runAlone(name, async () => daily.postDue(name, await platform.dailyTargets())));
    jobs.push(this.runAlone("retries", () => courier.resume()));
    if (Date.now() - this.sweptAt >= HOUR) {
      this.sweptAt = Date.now();
      jobs.push(this.runAlone("expiry", () => store.removeExpired()));
    }
    await Promise.all(jobs);
  }

  /** Lets posts in hand finish. Those still waiting stay on record for the next start. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await this.clock?.destroy();
    this.bot.queue.close();
    const stops = [...this.platforms.values()].map((platform) => platform.stop());
    const settled = Promise.allSettled([...stops, ...this.jobs.values()]).then(() => this.bot.courier.idle());
    await withTimeout(settled, STOP_WAIT_MS).catch((error) => this.bot.health.report("stopping", error));
  }

  private runAlone(name: string, job: () => Promise<void>): Promise<void> {
    const running =
      this.jobs.get(name) ??
      job()
        .catch((error) => this.bot.health.report(name, error))
        .finally(() => this.jobs.delete(name));
    this.jobs.set(name, running);
    return running;
  }

  private async connect(name: string, platform: Platform): Promise<void> {
    const { signal } = this.stopping;
    for (let failures = 1; !signal.aborted; failures++) {
      try {
        await platform.start();
        this.started.add(name);
        // A tick that is under way began without this platform.
        await Promise.all(this.jobs.values());
        return await this.tick();
      } catch (thrown) {
        const error = asPlatformError(thrown);
        if (error.kind === "operator" || failures === FAILURES_BEFORE_ALERT)
          await this.bot.alerts.raise(name, `Cannot start. ${error.message}`);
        if (error.kind === "operator") return;
        const backoffMs = Math.min(FIRST_RETRY_MS * 2 ** (failures - 1), LONGEST_RETRY_MS);
        const waitMs = Math.max(backoffMs, (error.retryAt ?? 0) - Date.now());
        this.bot.log.warn(
          { platform: name },
          `Cannot start, trying again in ${Math.ceil(waitMs / SECOND)} s: ${error.message}`,
        );
        await sleep(waitMs, undefined, { signal }).catch(() => {});
      }
    }
  }
}
