import { Command, InvalidArgumentError } from "commander";
import type { RunOptions } from "../training/run.js";
import { positiveNumber, tfjsOption, wholeNumber } from "./arguments.js";

/** Each sends all its changes to every other, which outgrows the gain. */
const MOST_PROCESSES = 8;

type TrainOptions = Omit<RunOptions, "corpus" | "member"> & { tfjs?: string; processes: number };

function processCount(text: string): number {
  const count = wholeNumber(text);
  if (count >= 1 && count <= MOST_PROCESSES) return count;
  throw new InvalidArgumentError(`Give a number from 1 to ${MOST_PROCESSES}.`);
}

export function trainCommand(): Command {
  return new Command("train")
    .description("train a model on a folder of verse and prose (needs @tensorflow/tfjs-node)")
    .argument("<corpus...>", "folders holding verse/AUTHOR/*.txt and prose/AUTHOR/*.txt")
    .requiredOption("--out <folder>", "where the checkpoint and the model go; a checkpoint there is resumed")
    .option("--preset <name>", "size and schedule, from config/training.json", "standard")
    .option("--from <model>", "go on from this model folder instead of fresh weights")
    .option("--adapt", "with --from: take the vocabulary, authors and moods from this corpus")
    .option("--tokens <count>", "tokens to read in this run, in place of the preset's", positiveNumber)
    .option("--learning-rate <rate>", "peak learning rate, in place of the preset's", positiveNumber)
    .option("--save-every <seconds>", "time between checkpoints", positiveNumber, 600)
    .option("--bfloat16", "multiply in 16 bits: faster on processors with AVX-512 BF16")
    .option(
      "--processes <count>",
      "train in this many processes of one thread each: faster, with more memory",
      processCount,
      1,
    )
    .addOption(tfjsOption())
    .action(async (corpus: string[], options: TrainOptions): Promise<void> => {
      const { loadTensorFlow } = await import("../training/tensorflow.js");
      const { runTraining } = await import("../training/run.js");
      const stop = new AbortController();
      for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort());
      const { inProcesses } = await import("../training/processes.js");
      await inProcesses(options.processes, options.out, stop, (member) => {
        const report = member?.number ? (): void => {} : console.log;
        return runTraining(loadTensorFlow(options.tfjs), { ...options, corpus, member }, report, stop.signal);
      });
    });
}
