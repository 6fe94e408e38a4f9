import { messageOf } from "../errors.js";

/**
 * What a failed call means for the bot:
 * - `later`: nothing was posted; try again, after `retryAt` if given (a rate limit, no connection).
 * - `unsure`: it may have been posted (a 5xx, a time-out, a dropped connection).
 * - `duplicate`: the platform says that this very post is already there.
 * - `refused`: this post will never be taken (its parent is deleted, no permission, bad content).
 * - `gone`: the place itself no longer exists, so its schedule should be retired.
 * - `operator`: nothing works until the operator acts (a revoked token, no credits).
 */
export type FailureKind = "later" | "unsure" | "duplicate" | "refused" | "gone" | "operator";

/** Its message is shown to the operator or a server's managers, so it should say what to do. */
export class PlatformError extends Error {
  override readonly name: string = "PlatformError";

  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly retryAt?: number,
  ) {
    super(message);
  }
}

/** What an HTTP status means where the platform says nothing more exact. */
export function kindOfStatus(status: number): FailureKind {
  if (status === 401 || status === 402) return "operator";
  if (status === 429) return "later";
  return status >= 500 || status === 408 ? "unsure" : "refused";
}

const NEVER_CONNECTED: ReadonlySet<unknown> = new Set([
  "ECONNREFUSED",
  "ENOTFOUND",
  "EAI_AGAIN",
  "UND_ERR_CONNECT_TIMEOUT",
]);

function neverConnected(error: unknown): boolean {
  return (
    error instanceof Error && (("code" in error && NEVER_CONNECTED.has(error.code)) || neverConnected(error.cause))
  );
}

/** An error that no adapter has classified may hide a success, unless no connection was ever made. */
export function asPlatformError(error: unknown): PlatformError {
  if (error instanceof PlatformError) return error;
  return new PlatformError(neverConnected(error) ? "later" : "unsure", messageOf(error));
}
