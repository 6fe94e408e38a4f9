import { messageOf } from "../../errors.js";
import { asPlatformError, PlatformError } from "../platform-error.js";
import { StoreError } from "../store/store.js";

function rootCause(error: unknown): unknown {
  return error instanceof Error && error.cause ? rootCause(error.cause) : error;
}

/** For a call that got no proper answer. By itself, such an error says only "fetch failed". */
export function unanswered(server: string, error: unknown): PlatformError {
  if (error instanceof PlatformError) return error;
  const reason = messageOf(rootCause(error)) || messageOf(error);
  return new PlatformError(asPlatformError(error).kind, `No proper answer from ${server} (${reason}).`);
}

/** For a call that posts nothing, such as an upload: its failure leaves no doubt about the post. */
export async function beforePosting<T>(call: Promise<T>): Promise<T> {
  try {
    return await call;
  } catch (thrown) {
    if (thrown instanceof StoreError) throw thrown;
    const error = asPlatformError(thrown);
    throw error.kind === "unsure" ? new PlatformError("later", error.message) : error;
  }
}

/** For a call that any working account may make: a refusal means that the settings are wrong. */
export async function mustBeAllowed<T>(call: Promise<T>, fix: string): Promise<T> {
  try {
    return await beforePosting(call);
  } catch (error) {
    if (!(error instanceof PlatformError) || error.kind !== "refused") throw error;
    throw new PlatformError("operator", `${error.message} ${fix}`);
  }
}

/** A result that is fetched once and shared. A failure is not kept. */
export class Once<T> {
  private result?: Promise<T>;
  private fetchedAt = 0;

  constructor(
    private readonly fetch: () => Promise<T>,
    private readonly keepMs: number = Number.POSITIVE_INFINITY,
  ) {}

  get(): Promise<T> {
    if (!this.result || Date.now() - this.fetchedAt > this.keepMs) {
      this.fetchedAt = Date.now();
      this.result = this.fetch().catch((error) => {
        this.forget();
        throw error;
      });
    }
    return this.result;
  }

  forget(): void {
    this.result = undefined;
  }
}
