import { ApiRequestError, ApiResponseError } from "twitter-api-v2";
import { unanswered } from "../../bot/feeds/calls.js";
import { kindOfStatus, PlatformError } from "../../bot/platform-error.js";
import { HOUR, MINUTE, SECOND } from "../../bot/time.js";

const WINDOW_MS: number = 15 * MINUTE;
const ACCOUNT_PROBLEM = /oauth1-permissions|client-forbidden|unsupported-authentication/;
const OWN_ACCOUNT_BARRED = /(?:your account|user used for authentication) is (?:temporarily )?(?:suspended|locked)/i;

export const WRITE_FIX =
  "Give the app Read and Write permission in X's developer console, then generate the access token again.";

/** The end of the latest window that is used up. */
function resetOf({ headers }: ApiResponseError): number {
  const resets = ["x-rate-limit", "x-user-limit-24hour", "x-app-limit-24hour"]
    .filter((window) => headers[`${window}-remaining`] === "0")
    .map((window) => Number(headers[`${window}-reset`]) * SECOND);
  return Math.max(0, ...resets) || Date.now() + WINDOW_MS;
}

function translate(error: unknown): PlatformError {
  if (!(error instanceof ApiResponseError))
    return unanswered("X", error instanceof ApiRequestError ? error.requestError : error);
  const { code, data } = error;
  const { type = "", detail = "" } = data ?? {};
  const said = `X answered ${code}${detail && ` (${detail})`}.`;
  if (code === 402) {
    const fix = "The app is out of credits: add some in X's developer console.";
    return new PlatformError("operator", fix, Date.now() + WINDOW_MS);
  }
  if (type.endsWith("/usage-capped")) {
    const fix = "The app has reached its usage cap: raise it in X's developer console.";
    return new PlatformError("operator", fix, Date.now() + HOUR);
  }
  if (code === 401)
    return new PlatformError(
      "operator",
      "X does not accept the keys. Check X_API_KEY, X_API_SECRET, X_ACCESS_TOKEN and X_ACCESS_SECRET.",
    );
  if (code === 403 && /duplicate content/i.test(detail)) return new PlatformError("duplicate", said);
  if (code === 403 && ACCOUNT_PROBLEM.test(type)) return new PlatformError("operator", `${said} ${WRITE_FIX}`);
  if (code === 403 && OWN_ACCOUNT_BARRED.test(detail)) return new PlatformError("operator", said);
  return new PlatformError(kindOfStatus(code), said, code === 429 ? resetOf(error) : undefined);
}

/** Turns the client library's failures into the bot's. */
export function call<T>(request: Promise<T>): Promise<T> {
  return request.catch((error) => Promise.reject(translate(error)));
}
