import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, expect, it, vi } from "vitest";
import { UserError, Writer, WriterPool } from "../../src/index.js";
import { folderWith } from "../folders.js";

const request = { topic: "rain", form: "couplet", seed: 1 };
const { lines } = await (await Writer.open()).write(request);
const pool = await WriterPool.open();
afterAll(() => pool.close());

const faults = folderWith(
  {
    "spins.mjs": "export default () => { for (;;); };",
    "exits.mjs": "export default () => process.exit(1);",
  },
  afterAll,
);

/** Has the next tasks run a faulty worker's code, which is given up on after `patienceMs`. */
function sabotage(file, times = 1, patienceMs = 30_000) {
  const run = Object.getPrototypeOf(pool.workers).run.bind(pool.workers);
  const spy = vi.spyOn(pool.workers, "run");
  const patience = pool.patienceMs;
  pool.patienceMs = patienceMs;
  for (let i = 0; i < times; i++) {
    spy.mockImplementationOnce((task, options) => {
      pool.patienceMs = patience;
      return run(task, { ...options, filename: join(faults, file) });
    });
  }
}

it("writes the same poem on a worker thread, and passes refusals on", async () => {
  expect((await pool.write(request)).lines).toEqual(lines);
  await expect(pool.write({ topic: "" })).rejects.toThrow(UserError);
});

it("replaces a thread that is stuck, and tries its request again", async () => {
  sabotage("spins.mjs", 1, 300);
  expect((await pool.write(request)).lines).toEqual(lines);
});

it("replaces a thread that dies in mid-poem with one on the same runtime", async () => {
  const writing = pool.write(request);
  await sleep(20);
  await pool.workers.threads[0].terminate();
  expect((await writing).lines).toEqual(lines);
  expect((await pool.workers.run(undefined)).runtime).toBe(pool.runtime);
});

it("gives up on a request that kills two threads, and goes on to the next", async () => {
  sabotage("exits.mjs", 2);
  const [first, second] = await Promise.allSettled([pool.write(request), pool.write(request)]);
  expect(first.reason.message).toMatch(/exited/);
  expect(second.value.lines).toEqual(lines);
});

it.each(["Writer", "WriterPool"])("leaves none of the runtime's telemetry behind a %s", (name) => {
  const home = folderWith();
  const script = `import("sonneteer").then(async ({ ${name} }) => (await ${name}.open()).close())`;
  execFileSync(process.execPath, ["-e", script], { env: { HOME: home } });
  expect(readdirSync(home)).toEqual([]);
});
