import { type ScheduledTask, schedule } from "node-cron";
import type { Bot } from "./bot.js";
import type { Duties } from "./cluster/duties.js";
import type { Platform } from "./platform.js";
import { asPlatformError } from "./platform-error.js";
import { HOUR, MINUTE, pause, SECOND, untilAborted, withTimeout } from "./time.js";

const FIRST_RETRY_MS: number = 5 * SECOND;
const LONGEST_RETRY_MS: number = 15 * MINUTE;
const FAILURES_BEFORE_ALERT = 5;
/** After this, a stopping service begins no post, so that few are cut off in doubt. */
const LAST_POST_MS: number = 4 * SECOND;
const STOP_WAIT_MS: number = 7 * SECOND;

/** `standby`: another process has it. `paused`: it waits for the operator. `off`: it takes a restart. */
export type PlatformState = "standby" | "connecting" | "up" | "paused" | "off";

/** Runs the platforms side by side, and the one clock that drives daily posts and retries. */
export class Service {
  private readonly reached = new Map<string, PlatformState>();
  private readonly stopping = new AbortController();
  private readonly jobs = new Map<string, Promise<void>>();
  private readonly runs: Promise<void>[] = [];
  private clock?: ScheduledTask;
  private sweptAt = 0;

  /** @param duties Where other processes may run the same platforms. */
  constructor(
    private readonly bot: Bot,
    private readonly platforms: ReadonlyMap<string, Platform>,
    private readonly duties?: Duties,
  ) {
    const isUp = async (): Promise<Record<string, number>> =>
      Object.fromEntries(Object.entries(this.states()).map(([name, state]) => [name, Number(state === "up")]));
    bot.metrics.gauge("platform_up", "1 while this process serves the platform", isUp, "platform");
  }

  /** Resolves once every platform is up, in another process's hands or given up, with whether any is left. */
  async start(): Promise<boolean> {
    // A tick that is dropped for being late costs nothing: the next one sees the same posts due.
    this.clock = schedule("* * * * *", () => void this.tick(), {
      timezone: "UTC",
      missedExecutionTolerance: 50 * SECOND,
      suppressMissedWarning: true,
    });
    const settle = ([name, platform]: [string, Platform]): Promise<void> =>
      new Promise((settled) => this.runs.push(this.run(name, platform, settled).then(settled)));
    await Promise.all([...this.platforms].map(settle));
    return [...this.reached.values()].some((state) => state !== "off");
  }

  /** After `start`, resolves once every platform has been stopped or given up. */
  async ended(): Promise<void> {
    await Promise.all(this.runs);
  }

  states(): Record<string, PlatformState> {
    const stateOf = (name: string, platform: Platform): PlatformState => {
      const state = this.reached.get(name) ?? "connecting";
      if (state !== "up") return state;
      if (this.bot.health.isPaused(name)) return "paused";
      return platform.isConnected?.() === false ? "connecting" : "up";
    };
    return Object.fromEntries([...this.platforms].map(([name, platform]) => [name, stateOf(name, platform)]));
  }

  /** Never rejects. */
  async tick(): Promise<void> {
    const jobs = [...this.platforms].map(([name, platform]) => this.tickPlatform(name, platform));
    if (Date.now() - this.sweptAt >= HOUR) {
      this.sweptAt = Date.now();
      jobs.push(this.runAlone("expiry", () => this.bot.store.removeExpired()));
    }
    await Promise.all(jobs);
  }

  /** Lets posts in hand finish. The rest stay on record, for the next start or another process. */
  async stop(): Promise<void> {
    const { queue, courier, health } = this.bot;
    this.stopping.abort();
    await this.clock?.destroy();
    queue.close();
    const lastPost = setTimeout(() => {
      for (const name of this.platforms.keys()) courier.standDown(name);
    }, LAST_POST_MS);
    const settled = Promise.all([this.ended(), ...this.jobs.values()]).then(() => courier.idle());
    await withTimeout(settled, STOP_WAIT_MS).catch((error) => health.report("stopping", error));
    clearTimeout(lastPost);
  }

  private async tickPlatform(name: string, platform: Platform): Promise<void> {
    const { courier, daily } = this.bot;
    const state = this.reached.get(name);
    if (state !== "up" && state !== "connecting") return;
    const jobs: Record<string, () => Promise<void>> = {
      retries: () => courier.resume(name),
      ...(state === "up" && {
        daily: async () => daily.postDue(name, await platform.dailyTargets()),
        ...platform.chores,
      }),
    };
    await Promise.all(Object.entries(jobs).map(([job, work]) => this.runAlone(name, work, `${name} ${job}`)));
  }

  private async runAlone(source: string, job: () => Promise<void>, name: string = source): Promise<void> {
    if (this.stopping.signal.aborted) return;
    const running =
      this.jobs.get(name) ??
      job()
        .catch((error) => this.bot.health.report(source, error))
        .finally(() => this.jobs.delete(name));
    this.jobs.set(name, running);
    return running;
  }

  private run(name: string, platform: Platform, settled: () => void): Promise<void> {
    const work = (ended: AbortSignal): Promise<void> => this.serve(name, platform, ended, settled);
    if (!this.duties) return work(this.stopping.signal);
    const standBy = (): void => {
      if (this.reached.get(name) !== "standby")
        this.bot.log.info({ platform: name }, "Standing by, since another process has this platform.");
      this.reached.set(name, "standby");
      settled();
    };
    return this.duties.hold(platform.share?.name ?? name, this.stopping.signal, { work, standBy });
  }

  private async serve(name: string, platform: Platform, ended: AbortSignal, settled: () => void): Promise<void> {
    const { courier, health } = this.bot;
    courier.takeCharge(name, platform.share?.covers);
    this.reached.set(name, "connecting");
    const ending = untilAborted(ended);
    if (await Promise.race([this.connect(name, platform, ended), ending])) {
      this.reached.set(name, "up");
      void this.tickPlatform(name, platform).then(settled);
      await ending;
    }
    this.reached.set(name, "off");
    const isStopping = this.stopping.signal.aborted;
    if (!isStopping) courier.standDown(name);
    await platform.stop().catch((error) => health.report(name, error));
    // The duty is handed over only with no post under way.
    if (isStopping) await courier.idle();
  }

  /** False if it is given up. */
  private async connect(name: string, platform: Platform, ended: AbortSignal): Promise<boolean> {
    for (let failures = 1; !ended.aborted; failures++) {
      try {
        await platform.start();
        return true;
      } catch (thrown) {
        if (ended.aborted) break;
        const error = asPlatformError(thrown);
        this.bot.metrics.failures.inc({ platform: name, kind: error.kind });
        if (error.kind === "operator" || failures === FAILURES_BEFORE_ALERT)
          await this.bot.alerts.raise(name, `Cannot start. ${error.message}`);
        if (error.kind === "operator") break;
        const backoffMs = Math.min(FIRST_RETRY_MS * 2 ** (failures - 1), LONGEST_RETRY_MS);
        const waitMs = Math.max(backoffMs, (error.retryAt ?? 0) - Date.now());
        this.bot.log.warn(
          { platform: name },
          `Cannot start, trying again in ${Math.ceil(waitMs / SECOND)} s: ${error.message}`,
        );
        await pause(waitMs, ended);
      }
    }
    return false;
  }
}
