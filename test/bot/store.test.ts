import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { openStore } from "../../src/bot/store/open.js";
import { lockService } from "../../src/bot/store/service-lock.js";

let dataFolder: string;
beforeEach(() => {
  dataFolder = mkdtempSync(join(tmpdir(), "sonneteer-"));
});
afterEach(() => {
  rmSync(dataFolder, { recursive: true });
});

// TEST_STORE_URLS names Redis and PostgreSQL servers to test as well, with spaces between them.
describe.each([undefined, ...(process.env.TEST_STORE_URLS?.split(" ") ?? [])])("store at %s", (storeUrl) => {
  test("keeps records apart by table and prefix, across a reopening", async () => {
    const first = await openStore({ dataFolder, storeUrl });
    for (const key of ["a_*:1", "a_*:2", "abc:1"]) await first.table("one").set(key, { text: `:${key} 🌊\0` });
    await first.table("one-more").set("a_*:3", 3);
    await first.close();
    const store = await openStore({ dataFolder, storeUrl });
    expect(await store.table("one").deleteAll("a_*:", (key) => key.endsWith("2"))).toBe(1);
    expect([...(await store.table("one").entries("a_*"))]).toEqual([["a_*:1", { text: ":a_*:1 🌊\0" }]]);
    expect(await store.table("one").get("a_*:2")).toBeUndefined();
    await store.close();
  });

  test("updates do not overwrite each other, even from two processes", async () => {
    const store = await openStore({ dataFolder, storeUrl });
    const other = await openStore({ dataFolder, storeUrl });
    const counts = [store, other].map((each) => each.table<number>("counts", 60_000));
    await counts[0].delete("n");
    await Promise.all(Array.from({ length: 20 }, (_, i) => counts[i % 2].update("n", (n = 0) => n + 1)));
    expect(await counts[0].get("n")).toBe(20);
    await counts[1].update("n", () => undefined);
    expect((await counts[0].entries()).size).toBe(0);
    await Promise.all([store.close(), other.close()]);
  });

  test("what only running processes need is not among the rows that a backup takes", async () => {
    const store = await openStore({ dataFolder, storeUrl });
    await store.transientTable("calls", 60_000).set("key", "a call's token");
    expect([...(await store.transientTable("calls", 60_000).entries())]).toEqual([["key", "a call's token"]]);
    expect(JSON.stringify(await store.rows())).not.toContain("token");
    await store.close();
  });

  test("old records expire, and are then removed", async () => {
    const store = await openStore({ dataFolder, storeUrl });
    await store.table("brief", 20).set("key", 1);
    await store.table("lasting").set("key", 2);
    await new Promise((resolve) => setTimeout(resolve, 40));
    expect((await store.table("brief").entries()).size).toBe(0);
    await store.removeExpired();
    expect([await store.table("brief").deleteAll(""), await store.table("lasting").get("key")]).toEqual([0, 2]);
    await store.close();
  });
});

test("a dry run sees what is stored and changes none of it", async () => {
  const real = await openStore({ dataFolder, storeUrl: undefined });
  await real.table("t").set("old", 1);
  const dry = (await openStore({ dataFolder, storeUrl: undefined }, { dryRun: true })).table("t");
  expect(await dry.get("old")).toBe(1);
  await dry.set("new", 2);
  await dry.delete("old");
  expect([[...(await dry.entries())], [...(await real.table("t").entries())]]).toEqual([[["new", 2]], [["old", 1]]]);
});

test("a newer store, or a folder that is none, is refused with the fix", async () => {
  await (await openStore({ dataFolder, storeUrl: undefined })).table("meta").set("format", 99);
  await expect(openStore({ dataFolder, storeUrl: undefined })).rejects.toThrow("Upgrade Sonneteer");
  writeFileSync(join(dataFolder, "file"), "");
  await expect(openStore({ dataFolder: join(dataFolder, "file"), storeUrl: undefined })).rejects.toThrow(
    "SONNETEER_DATA",
  );
});

test("a data folder takes one service at a time", () => {
  const release = lockService(dataFolder);
  expect(() => lockService(dataFolder)).toThrow("Another Sonneteer service");
  release();
  lockService(dataFolder)();
});
