import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

export const SECOND = 1000;
export const MINUTE: number = 60 * SECOND;
export const HOUR: number = 60 * MINUTE;
export const DAY: number = 24 * HOUR;
/** How long a platform may take to answer. */
export const CALL_TIMEOUT_MS: number = 30 * SECOND;

/** Waits, and says whether it did so to the end. */
export function pause(ms: number, signal: AbortSignal): Promise<boolean> {
  return sleep(ms, true, { signal }).catch(() => false);
}

export async function untilAborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, "abort");
}

export function withTimeout<T>(work: Promise<T>, ms: number): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`no answer within ${ms / SECOND} s`)), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
