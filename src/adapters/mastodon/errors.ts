import { MastoHttpError } from "masto";
import { unanswered } from "../../bot/feeds/calls.js";
import { kindOfStatus, PlatformError } from "../../bot/platform-error.js";
import { MINUTE } from "../../bot/time.js";

const TOKEN_FIX =
  "Check MASTODON_ACCESS_TOKEN. It needs the scopes read:accounts, read:notifications, read:statuses, " +
  "write:statuses and write:media.";

function translate(error: unknown): PlatformError {
  if (!(error instanceof MastoHttpError)) return unanswered("the server at MASTODON_URL", error);
  const { statusCode, message, cause } = error;
  const said = `Mastodon answered ${statusCode} (${message}).`;
  if (statusCode === 401 || statusCode === 403) return new PlatformError("operator", `${said} ${TOKEN_FIX}`);
  if (statusCode !== 429) return new PlatformError(kindOfStatus(statusCode), said);
  const reset = cause instanceof Response ? cause.headers.get("x-ratelimit-reset") : null;
  return new PlatformError("later", said, Date.parse(reset ?? "") || Date.now() + 5 * MINUTE);
}

/** Turns the client library's failures into the bot's. */
export async function call<T>(request: PromiseLike<T>): Promise<T> {
  try {
    return await request;
  } catch (error) {
    throw translate(error);
  }
}
