import { onTestFinished } from "vitest";
import { openStore } from "../../src/bot/store/open.js";
import { folderWith } from "../folders.js";

/** As for the store's tests. Undefined is SQLite. */
export const STORE_URLS = [undefined, ...(process.env.TEST_STORE_URLS?.split(" ") ?? [])];

/** A restore takes over a whole store, so it gets a database apart from the tests that run beside it. */
async function apart(storeUrl: string) {
  const url = new URL(storeUrl);
  if (url.protocol.startsWith("redis")) url.pathname = "/13";
  else {
    const client = new (await import("pg")).default.Client(storeUrl);
    await client.connect();
    await client.query("CREATE SCHEMA IF NOT EXISTS backup_test").finally(() => client.end());
    url.searchParams.set("options", "-c search_path=backup_test");
  }
  return url.href;
}

/** An empty store, open until the test ends. */
export async function emptyPlace(storeUrl?: string, dataFolder = folderWith()) {
  const place = { dataFolder, storeUrl: storeUrl && (await apart(storeUrl)) };
  const store = await openStore(place);
  onTestFinished(() => store.close());
  const records = async () => (await store.rows()).filter(({ name }) => !name.startsWith("meta:"));
  for (const { name } of await records()) await store.putRow({ name, value: undefined });
  const values = async () => Object.fromEntries((await records()).map(({ name, value }) => [name, value]));
  return { ...place, store, records, values };
}
