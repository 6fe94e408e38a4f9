import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { messageOf, UserError } from "../../errors.js";
import { isRedis, type Settings } from "../settings.js";
import type { Backend } from "./backend.js";
import { rehearsalBackend } from "./rehearsal.js";
import { Store } from "./store.js";

/** Raise this, and convert older stores in `openStore`, whenever a stored record changes shape. */
const FORMAT = 1;

type StoreSettings = Pick<Settings, "dataFolder" | "storeUrl">;

/** The path of a file in the data folder, which is made if need be, for its owner alone. */
export function dataFile(folder: string, name: string): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return join(folder, name);
}

async function openBackend({ dataFolder, storeUrl }: StoreSettings): Promise<Backend> {
  if (isRedis(storeUrl)) return (await import("./redis.js")).redisBackend(storeUrl);
  if (storeUrl) return (await import("./postgres.js")).postgresBackend(storeUrl);
  return (await import("./sqlite.js")).sqliteBackend(dataFile(dataFolder, "sonneteer.sqlite"));
}

export async function openStore(settings: StoreSettings, { dryRun = false } = {}): Promise<Store> {
  let store: Store | undefined;
  try {
    const backend = await openBackend(settings);
    store = new Store(dryRun ? rehearsalBackend(backend) : backend);
    const format = await store.table<number>("meta").update("format", (stored) => stored ?? FORMAT);
    if (format > FORMAT) throw new UserError("A newer Sonneteer wrote this store. Upgrade Sonneteer to use it.");
    return store;
  } catch (error) {
    await store?.close();
    if (error instanceof UserError) throw error;
    const fix = settings.storeUrl
      ? "Check SONNETEER_STORE_URL, and that the server is running."
      : `Check that SONNETEER_DATA (${settings.dataFolder}) is a folder that this user can write to.`;
    throw new UserError(`Cannot open the store (${messageOf(error)}). ${fix}`);
  }
}
