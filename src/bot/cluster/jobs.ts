import type { Redis } from "ioredis";
import type { Poem } from "../../engine/poem.js";
import { connectRedis } from "../store/redis.js";
import type { Store, Table } from "../store/store.js";
import { MINUTE } from "../time.js";

export const QUEUE = "poems";
/** Each thread of each worker holds a lease whose name starts with this. */
export const WORKER_THREAD = "worker:";

export type Written = { readonly poem: Poem } | { readonly refusal: string };

/** By job. As a job's return value, a poem would linger in BullMQ's stream of events, past any /forget. */
export function writtenPoems(store: Store): Table<Written> {
  return store.transientTable("written", 10 * MINUTE);
}

export interface QueuePlace {
  readonly connection: Redis;
  readonly prefix: string;
}

/** BullMQ needs calls that wait out an outage, so it cannot share the store's connection. */
export async function connectQueue(url: string): Promise<QueuePlace> {
  return { connection: await connectRedis(url, { maxRetriesPerRequest: null }), prefix: "sonneteer-queue" };
}
