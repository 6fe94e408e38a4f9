// Times the built backup and restore commands on SQLite stores of poems: npx tsx bench/backup.ts [RECORDS...]
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeBackup } from "../src/bot/store/backup-disk.js";
import { DAY } from "../src/bot/time.js";
import { packagePath } from "../src/package-files.js";

const PRINT_PEAK = "data:text/javascript,process.on('exit',()=>console.log(process.resourceUsage().maxRSS))";

function measure(cwd: string, ...words: string[]): string {
  const start = performance.now();
  const command = ["--import", PRINT_PEAK, packagePath("dist/src/cli/main.js"), ...words];
  const peak = execFileSync(process.execPath, command, { cwd, env: {}, encoding: "utf8" }).trim().split("\n").at(-1);
  return `${words[0]} ${((performance.now() - start) / 1000).toFixed(1)} s, ${(Number(peak) / 1024).toFixed(0)} MB`;
}

for (const count of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10_000, 100_000]) {
  const folder = mkdtempSync(join(tmpdir(), "sonneteer-"));
  const rows = Array.from({ length: count }, (_, i) => ({
    name: `discord-poems:${i % 1000}:0:${i}`,
    value: { lines: Array.from({ length: 14 }, (_, line) => `Line ${line} of poem ${i}, as long as a real one`) },
    expires: Date.now() + DAY,
  }));
  writeBackup(join(folder, "first"), { storeFormat: 1, createdAt: Date.now(), rows, voices: new Map() });
  console.log(`${count} records: ${measure(folder, "restore", "first")}; ${measure(folder, "backup", "second")}`);
  rmSync(folder, { recursive: true });
}
