// Times the built engine through the library, as the bot calls it: npx tsx bench/speed.ts [native|wasm] [POEMS]
import { execFileSync } from "node:child_process";
import { packagePath } from "../src/package-files.js";
import { readLines } from "./poem-files.js";
import { mean, percentile } from "./statistics.js";

const [runtime = "native", count = "100"] = process.argv.slice(2);
const topics = readLines(packagePath("bench", "topics", "varied.txt"));

// A process of its own, so that the TypeScript loader is in neither the time nor the memory.
const MEASURE = `
  const { WriterPool, listForms } = await import("sonneteer");
  const [runtime, topics] = JSON.parse(process.argv[1]);
  const pool = await WriterPool.open({ runtime });
  await pool.write({ topic: "morning", seed: 1 });
  const report = { firstPoem: performance.now(), forms: {} };
  for (const { name } of listForms()) {
    report.forms[name] = [];
    for (const topic of name === "sonnet" ? topics : topics.slice(0, topics.length / 5)) {
      const started = performance.now();
      await pool.write({ topic, form: name, seed: 1 });
      report.forms[name].push(performance.now() - started);
    }
  }
  console.log(JSON.stringify({ ...report, peakBytes: process.resourceUsage().maxRSS * 1024 }));
  await pool.close();
`;

const node = (...args: string[]): string =>
  execFileSync(process.execPath, args, { cwd: packagePath(), encoding: "utf8" });
const chosen = Array.from({ length: Number(count) }, (_, i) => topics.at(-1 - ((i * 3) % topics.length)));
const report: { firstPoem: number; peakBytes: number; forms: Record<string, number[]> } = JSON.parse(
  node("-e", `(async () => {${MEASURE}})()`, JSON.stringify([runtime, chosen])),
);
const commandTimes = topics.slice(0, 5).map((topic) => {
  const started = performance.now();
  node("dist/src/cli/main.js", "write", topic, "--json", "--runtime", runtime);
  return performance.now() - started;
});

console.log(
  `Runtime: ${runtime}\n\n| Form | Poems | Median ms | 99th percentile | Poems a second |\n|---|---|---|---|---|`,
);
for (const [form, times] of Object.entries(report.forms)) {
  console.log(
    `| ${form} | ${times.length} | ${percentile(times, 0.5).toFixed(0)} | ${percentile(times, 0.99).toFixed(0)} | ${(1000 / mean(times)).toFixed(1)} |`,
  );
}
console.log(`\nFirst sonnet from a worker pool: ${report.firstPoem.toFixed(0)} ms after the process starts`);
console.log(`sonneteer write, start to exit: ${percentile(commandTimes, 0.5).toFixed(0)} ms at the median of 5`);
console.log(`Peak resident memory: ${(report.peakBytes / 1e6).toFixed(0)} MB`);
