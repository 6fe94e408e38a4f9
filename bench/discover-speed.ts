// Time and memory of the built command: npx tsx bench/discover-speed.ts RHYMEDATA [COPIES [MODEL]]
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inSamePoem } from "../src/discovery/stanzas.js";
import { packagePath } from "../src/package-files.js";
import { cell, readGold, score } from "./discover-data.js";

const [folder, copies = "1", model = "best"] = process.argv.slice(2);
const REPORT_USAGE: string =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';
const stanzas = readGold(folder, "english");

/** Each copy gets words of its own, so that the vocabulary grows with the corpus. */
function textOf(copy: number): string {
  const prefix = copy === 0 ? "" : `x${String.fromCharCode(97 + copy)}`;
  return stanzas
    .map(
      (it, i) => `${inSamePoem(it, stanzas[i - 1]) ? "" : "\n"}${it.words.map((word) => prefix + word).join("\n")}\n\n`,
    )
    .join("");
}

const scratch: string = mkdtempSync(join(tmpdir(), "discover-"));
const file: string = join(scratch, "corpus.txt");
writeFileSync(file, Array.from({ length: Number(copies) }, (_, copy) => textOf(copy)).join(""));
const start: number = performance.now();
const { stdout, stderr } = spawnSync(
  process.execPath,
  ["--import", REPORT_USAGE, packagePath("dist/src/cli/main.js"), "discover", file, "--json", "--model", model],
  { encoding: "utf8", maxBuffer: 2 ** 30 },
);
const seconds: number = (performance.now() - start) / 1000;
rmSync(scratch, { recursive: true });
const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr.trim().split("\n").at(-1) ?? "");
const findings = stdout
  .trim()
  .split("\n")
  .map((row) => JSON.parse(row));
console.log(
  `${findings.length} stanzas: ${seconds.toFixed(1)} s, ${((userCPUTime + systemCPUTime) / 1e6).toFixed(1)} s of CPU, ` +
    `${Math.round(maxRSS / 1024)} MB; first copy ${cell(score(stanzas, findings))}`,
);
