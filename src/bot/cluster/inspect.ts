import { connectRedis } from "../store/redis.js";
import type { Store } from "../store/store.js";
import { WORKER_THREAD } from "./jobs.js";

/** What Redis must be set to, lest it forget that a post went out. */
const NEEDED: Readonly<Record<string, string>> = {
  appendonly: "yes",
  appendfsync: "always",
  "maxmemory-policy": "noeviction",
};

/** Who is running on this Redis, and which of its settings could cause a second post. */
export async function describeRedis(store: Store, url: string): Promise<string> {
  const leases = await store.leases.held();
  const duties = leases.filter((name) => !name.startsWith(WORKER_THREAD));
  const notes = [
    `gateways serve: ${duties.join(" ") || "nothing"}`,
    `worker threads: ${leases.length - duties.length}`,
  ];
  const client = await connectRedis(url, { maxRetriesPerRequest: 0 });
  for (const [name, needed] of Object.entries(NEEDED)) {
    // A hosted Redis may keep its settings to itself.
    const [, value] = (await client.config("GET", name).catch(() => [])) as string[];
    if (value !== needed) notes.push(`please ${value ? "set" : "check for"} "${name} ${needed}"`);
  }
  client.disconnect();
  return notes.join("; ");
}
