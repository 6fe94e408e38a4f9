import { messageOf } from "../../errors.js";
import { SECOND, withTimeout } from "../time.js";
import type { Backend } from "./backend.js";

const CALL_TIMEOUT_MS: number = 10 * SECOND;

/** The store could not say. This is never to be read as "there is no record". */
export class StoreError extends Error {
  override readonly name: string = "StoreError";
}

export async function guarded<T>(backend: Backend, call: () => Promise<T>): Promise<T> {
  try {
    return await withTimeout(call(), CALL_TIMEOUT_MS);
  } catch (error) {
    throw new StoreError(`The store (${backend.label}) failed: ${messageOf(error)}`);
  }
}
