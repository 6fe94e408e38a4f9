// Kills the service at random while platforms and store fail around it, and counts what was posted.
// It needs Linux's prlimit, and for the mode "many" a redis-server on the PATH.
import { Command, Option } from "commander";
import { wholeNumber } from "../src/cli/arguments.js";
import { withCleanup } from "../src/cli/assemble.js";
import { buildProgram } from "./faults/member.js";
import { Round, type Tally } from "./faults/round.js";
import { WORLDS } from "./faults/worlds.js";
import { scratchFolder } from "./scratch.js";
import { judge } from "./verdict.js";

interface Options {
  readonly mode: "one" | "many";
  readonly platforms: string[];
  readonly kills: number;
  readonly seed: number;
  readonly log?: boolean;
}

const names: string[] = Object.keys(WORLDS);
const { mode, platforms, kills, seed, log }: Options = new Command()
  .addOption(
    new Option("--mode <mode>", "one process on SQLite, or many on Redis").choices(["one", "many"]).default("one"),
  )
  .addOption(new Option("--platforms <names...>", "each has a round of its own").choices(names).default(names))
  .option("--kills <count>", "over all rounds", wholeNumber, 200)
  .option("--seed <number>", "for the faults; what each one meets still depends on timing", wholeNumber, 1)
  .option("--log", "show the processes' logs")
  .parse()
  .opts();

const describe = (tally: Tally): string =>
  Object.keys(tally)
    .sort()
    .map((what) => `${what} ${tally[what]}`)
    .join(", ");

await withCleanup(async (defer) => {
  const program = buildProgram(scratchFolder(defer));
  const onLog = (line: string): void => void (log && console.error(line));
  const total: Tally = { lost: 0, "posted twice": 0, "logged misses": 0, "broken rules": 0 };
  for (const platform of platforms)
    await withCleanup(async (deferInRound) => {
      const share = Math.ceil(kills / platforms.length);
      const round = new Round({ platform, isMany: mode === "many", kills: share, seed, program, onLog });
      const tally = await round.run(deferInRound);
      console.log(`${platform}: ${describe(tally)}`);
      for (const what in tally) total[what] = (total[what] ?? 0) + tally[what];
    });
  const isMet = total.lost + total["posted twice"] + total["broken rules"] === 0;
  judge(`${mode}: nothing lost, nothing posted twice`, isMet, describe(total));
});
