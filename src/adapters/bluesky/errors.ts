import { XRPCError } from "@atproto/api";
import { unanswered } from "../../bot/feeds/calls.js";
import { kindOfStatus, PlatformError } from "../../bot/platform-error.js";
import { MINUTE, SECOND } from "../../bot/time.js";

const BARRED: readonly string[] = ["AccountTakedown", "AccountDeactivated", "AuthFactorTokenRequired"];

export function isNamed(error: unknown, ...names: readonly string[]): boolean {
  return error instanceof XRPCError && names.includes(error.error);
}

export function isTokenRejected(error: unknown): boolean {
  return isNamed(error, "ExpiredToken", "InvalidToken") || (error instanceof XRPCError && error.status === 401);
}

export function translate(error: unknown): PlatformError {
  // The library gives statuses below 100 to failures that had no proper answer.
  if (!(error instanceof XRPCError) || error.status < 100) return unanswered("the server at BLUESKY_URL", error);
  const said = `Bluesky answered ${error.status} (${error.message}).`;
  if (isNamed(error, ...BARRED)) return new PlatformError("operator", `${said} Check the account in Bluesky's app.`);
  if (isTokenRejected(error))
    return new PlatformError("operator", `${said} Check BLUESKY_HANDLE and BLUESKY_APP_PASSWORD.`);
  if (error.status !== 429) return new PlatformError(kindOfStatus(error.status), said);
  return new PlatformError(
    "later",
    said,
    Number(error.headers?.["ratelimit-reset"]) * SECOND || Date.now() + 5 * MINUTE,
  );
}
