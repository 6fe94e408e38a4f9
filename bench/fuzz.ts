// Feeds the project's parsers mutated input, then ever longer input. Exits with 1 if it finds a fault.
// npx tsx bench/fuzz.ts [--runs 1000] [--seed 1] [--size 20000] [--only PATTERN]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { runInThisContext } from "node:vm";
import { messageOf, UserError } from "../src/errors.js";
import { Random } from "../src/random.js";
import { longTexts, mutateBytes, mutateText } from "./fuzz-inputs.js";
import { fileTargets, type Target, textTargets } from "./fuzz-targets.js";

const {
  runs = "1000",
  seed = "1",
  size = "20000",
  only = "",
} = parseArgs({
  options: { runs: { type: "string" }, seed: { type: "string" }, size: { type: "string" }, only: { type: "string" } },
}).values;
const HUNG_MS = 10_000;
const GROWTH = 10;
/** For `GROWTH` times the input. Time that grows with the square would be 100 times as long. */
const MOST_SLOWDOWN = 30;
/** Shorter times are mostly noise. */
const NOTICEABLE_MS = 100;

interface Trial {
  readonly ms: number;
  readonly refused?: boolean;
  readonly fault?: string;
}

function attempt<Input>(target: Target<Input>, input: Input): Trial {
  const start = process.cpuUsage();
  const ms = (): number => process.cpuUsage(start).user / 1000;
  try {
    // Only a script's time limit can stop a regular expression that backtracks for ever.
    Object.assign(globalThis, { trial: () => target.run(input) });
    runInThisContext("trial()", { timeout: HUNG_MS });
    return { ms: ms() };
  } catch (error) {
    return error instanceof UserError ? { ms: ms(), refused: true } : { ms: ms(), fault: messageOf(error) };
  }
}

function report(fault: string, input: string): void {
  console.log(`  FAULT ${fault.split("\n")[0]}: ${input}`);
  process.exitCode = 1;
}

function fuzz<Input>(name: string, target: Target<Input>, mutate: (sample: Input, random: Random) => Input): void {
  const random = new Random(Number(seed));
  for (const sample of target.samples) target.run(sample);
  const trials = Array.from({ length: Number(runs) }, (_, i) => {
    const input = mutate(target.samples[i % target.samples.length], random);
    return { input, ...attempt(target, input) };
  });
  const faults = trials.filter(({ fault }) => fault);
  const slowest = trials.reduce((most, { ms }) => Math.max(most, ms), 0).toFixed(0);
  const refused = trials.filter((trial) => trial.refused).length;
  console.log(`${name}: ${runs} inputs, ${refused} refused, ${faults.length} faults, slowest ${slowest} ms`);
  for (const { fault = "", input } of new Map(faults.map((it) => [it.fault?.replace(/\d+/g, ""), it])).values())
    report(
      fault,
      typeof input === "string" ? JSON.stringify(input) : `a file of ${(input as Uint8Array).length} bytes`,
    );
}

/** Times each long text at the size and, if that is slow, at a tenth of it. */
function stretch(name: string, target: Target<string>): void {
  const texts = longTexts();
  let slowest = 0;
  for (const [label, textOf] of texts) {
    const [long, short] = [textOf(Number(size)), textOf(Number(size) / GROWTH)];
    const { ms, fault } = attempt(target, long);
    slowest = Math.max(slowest, ms);
    const isOutOfStep = (longMs: number): boolean =>
      longMs > NOTICEABLE_MS && longMs > MOST_SLOWDOWN * attempt(target, short).ms;
    if (fault) report(fault, label);
    // Measured twice, since one pause for garbage can look like growth.
    else if (isOutOfStep(ms) && isOutOfStep(attempt(target, long).ms))
      report(`time grows faster than the input, to ${ms.toFixed(0)} ms`, label);
  }
  console.log(`${name}: ${texts.size} inputs of ${size} characters, slowest ${slowest.toFixed(0)} ms`);
}

const chosen = <T>(targets: Record<string, T>): [string, T][] =>
  Object.entries(targets).filter(([name]) => new RegExp(only).test(name));
const folder = mkdtempSync(join(tmpdir(), "sonneteer-"));
for (const [name, target] of chosen(fileTargets(folder))) fuzz(name, target, mutateBytes);
rmSync(folder, { recursive: true });
for (const [name, target] of chosen(textTargets())) {
  fuzz(name, target, mutateText);
  if (Number(size) > 0) stretch(name, target);
}
