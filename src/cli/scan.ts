import { Command } from "commander";
import { UserError } from "../errors.js";

async function scan(file: string | undefined, { json }: { json?: boolean }): Promise<void> {
  if (file === undefined && process.stdin.isTTY) throw new UserError("Give a file to scan, or pipe a poem in.");
  const [{ readTextInput }, { MAX_SCAN_CHARACTERS }, { scanPoems }, { scanReport }] = await Promise.all([
    import("./text-input.js"),
    import("../prosody/scan-input.js"),
    import("../prosody/scan.js"),
    import("../render/scan-report.js"),
  ]);
  const poems = scanPoems(await readTextInput(file ?? "-", MAX_SCAN_CHARACTERS));
  console.log(json ? poems.map((poem) => JSON.stringify(poem)).join("\n") : poems.map(scanReport).join("\n\n\n"));
}

export function scanCommand(): Command {
  return new Command("scan")
    .description("show a poem's syllables, stresses, meter, rhymes and form")
    .argument("[file]", "a poem, or several with two blank lines between; standard input if left out")
    .option("--json", "print one JSON object per poem")
    .action(scan);
}
