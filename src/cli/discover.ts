import { once } from "node:events";
import { Command, Option } from "commander";
import type { DiscoverOptions } from "../discovery/discover.js";
import type { Finding } from "../discovery/model.js";
import type { TextualStanza } from "../discovery/stanzas.js";
import { UserError } from "../errors.js";
import { inputName, readTextInput } from "./text-input.js";

interface Flags extends Pick<DiscoverOptions, "model" | "init"> {
  readonly labels?: string;
  readonly json?: boolean;
  readonly summary?: boolean;
  readonly pairs?: boolean;
  readonly rejected?: boolean;
}

/** For all the files together. */
const LIMITS = { bytes: 100_000_000, lines: 2_000_000 } as const;
const QUIET_MILLISECONDS: number = 3000;
const ROWS_PER_WRITE: number = 500;

async function readCorpus(files: readonly string[], labels?: string): Promise<TextualStanza[]> {
  const { readStanzas } = await import("../discovery/stanzas.js");
  const texts: string[] = [];
  let [bytes, lines] = [0, 0];
  for (const file of files) {
    const text = await readTextInput(file, LIMITS.bytes);
    bytes += Buffer.byteLength(text);
    for (const lineEnd = /\r\n?|\n/g; lines <= LIMITS.lines && lineEnd.test(text); ) lines++;
    if (bytes > LIMITS.bytes || lines > LIMITS.lines) {
      throw new UserError(
        `Too much text: the limit is ${LIMITS.bytes / 1e6} MB and ${LIMITS.lines / 1e6} million lines in all.`,
      );
    }
    texts.push(text);
  }
  const stanzas = files.flatMap((file, i) => {
    const own = readStanzas(texts[i], file);
    if (own.length === 0)
      throw new UserError(`${inputName(file)} has no verse. Give lines of text, with a blank line between stanzas.`);
    return own;
  });
  if (labels === undefined) return stanzas;
  const { withLabels } = await import("../discovery/labels.js");
  return withLabels(stanzas, await readTextInput(labels, LIMITS.bytes), labels);
}

async function rowsOf(
  stanzas: readonly TextualStanza[],
  findings: readonly Finding[],
  flags: Flags,
): Promise<string[]> {
  const output = await import("../discovery/output.js");
  if (flags.pairs || flags.rejected) {
    const all = (await import("../discovery/rhyme-pairs.js")).rhymePairs(stanzas, findings);
    const pairs = flags.rejected ? (await import("../discovery/rejected-pairs.js")).rejectedByDictionary(all) : all;
    return flags.json ? output.pairsJson(pairs) : output.pairsCsv(pairs);
  }
  if (flags.json && !flags.summary) return stanzas.map((stanza, i) => output.stanzaJson(stanza, findings[i]));
  const { summarize } = await import("../discovery/summary.js");
  const summaries = summarize(stanzas, findings).map((it) =>
    flags.json ? JSON.stringify(it) : output.summaryText(it),
  );
  return flags.summary
    ? summaries
    : [...stanzas.map((stanza, i) => output.stanzaText(stanza, findings[i])), ...summaries];
}

async function run(files: string[], flags: Flags): Promise<void> {
  const stanzas = await readCorpus(files, flags.labels);
  const { discover } = await import("../discovery/discover.js");
  let lastShown = 0;
  const onRound = (done: number, most: number): void => {
    if (performance.now() - lastShown < QUIET_MILLISECONDS) return;
    lastShown = performance.now();
    console.error(`Learning from ${stanzas.length} stanzas: round ${done} of at most ${most}`);
  };
  const rows = await rowsOf(stanzas, discover(stanzas, { model: flags.model, init: flags.init, onRound }), flags);
  for (let from = 0; from < rows.length; from += ROWS_PER_WRITE) {
    if (!process.stdout.write(`${rows.slice(from, from + ROWS_PER_WRITE).join("\n")}\n`))
      await once(process.stdout, "drain");
  }
}

export function discoverCommand(): Command {
  return new Command("discover")
    .description("find the rhyme scheme of every stanza in a corpus, in any language, with no dictionary")
    .argument("<file...>", "text with one blank line between stanzas and two between poems; - is standard input")
    .addOption(
      new Option("--model <model>", "em and hmm are the published models")
        .choices(["em", "hmm", "best"])
        .default("best"),
    )
    .addOption(
      new Option("--init <start>", "where learning starts").choices(["spelling", "uniform"]).default("spelling"),
    )
    .option("--labels <file>", "schemes that you know for some stanzas, as --json prints them")
    .addOption(
      new Option("--summary", "print only how often each file uses each scheme").conflicts(["pairs", "rejected"]),
    )
    .option("--pairs", "print the learned rhyme pairs with their strengths, as CSV or with --json")
    .option("--rejected", "like --pairs, but only English pairs that the modern dictionary rejects")
    .option("--json", "print one JSON object per stanza, file or pair")
    .action(run);
}
