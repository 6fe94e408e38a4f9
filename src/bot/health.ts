import { messageOf } from "../errors.js";
import type { Alerts } from "./alerts.js";
import type { Log } from "./log.js";
import type { Metrics } from "./metrics.js";
import { PlatformError } from "./platform-error.js";
import { StoreError } from "./store/store.js";
import { MINUTE } from "./time.js";

const PAUSE_MS: number = 15 * MINUTE;

/** Where every unexpected failure goes. It rests a platform that needs the operator, and tells them. */
export class Health {
  private readonly pausedUntil = new Map<string, number>();

  constructor(
    private readonly log: Log,
    private readonly alerts: Alerts,
    private readonly metrics: Metrics,
  ) {}

  /** `source` is a platform's name, or the name of the job that failed. */
  report(source: string, error: unknown): void {
    const kind = error instanceof PlatformError ? error.kind : "other";
    this.metrics.failures.inc(error instanceof StoreError ? { platform: "store", kind } : { platform: source, kind });
    if (error instanceof StoreError) void this.alerts.raise("store", error.message);
    else if (error instanceof PlatformError && error.kind === "operator") {
      this.pausedUntil.set(source, error.retryAt ?? Date.now() + PAUSE_MS);
      void this.alerts.raise(source, error.message);
    } else this.log.warn({ source }, messageOf(error));
  }

  /** Logs and counts what the platform left no way to answer, or to be sure of. */
  missed(
    platform: string,
    reason: string,
    message: string,
    { count = 1, id }: { count?: number; id?: string } = {},
  ): void {
    if (count === 0) return;
    this.metrics.misses.inc({ platform, reason }, count);
    this.log.warn({ platform, miss: reason, count, id }, message);
  }

  isPaused(platform: string): boolean {
    return Date.now() < (this.pausedUntil.get(platform) ?? 0);
  }
}
