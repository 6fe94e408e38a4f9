import { join } from "node:path";
import { SHIPPED_MODEL } from "../engine/model/files.js";
import { WordTable } from "../engine/model/word-table.js";
import { Random } from "../random.js";
import { type Checkpoint, loadCheckpoint, saveCheckpoint } from "./checkpoint.js";
import { type Corpus, readCorpus } from "./corpus.js";
import { exportModel, importModel, readWordTableFiles } from "./model-folder.js";
import { readTrainingPreset, type TrainingPreset } from "./preset.js";
import { bfloat16Products, float32Products } from "./products.js";
import type { TensorFlow } from "./tensorflow.js";
import { train } from "./trainer.js";
import { startingWeights } from "./weights.js";

export interface RunOptions {
  readonly corpus: string;
  /** Receives the checkpoint and the exported model. */
  readonly out: string;
  readonly preset: string;
  /** A model to go on from, in place of fresh weights. */
  readonly from?: string;
  readonly tokens?: number;
  readonly learningRate?: number;
  readonly saveEvery: number;
  readonly bfloat16?: boolean;
}

const CHECKPOINT_FILE = "checkpoint.bin";

function freshStart(corpus: Corpus, preset: TrainingPreset, table: WordTable): Checkpoint {
  const architecture = {
    shape: preset.shape,
    vocabulary: corpus.spellings.chooseVocabulary(preset.vocabulary),
    authors: [...new Set(corpus.works.map((work) => work.author))],
  };
  const weights = startingWeights(architecture, table, new Random("weights"));
  return { architecture, weights, moments: {}, step: 0, tokens: 0, earlierTokens: 0 };
}

/** Trains into `options.out`, going on from the checkpoint there if there is one. */
export async function runTraining(
  tf: TensorFlow,
  options: RunOptions,
  report: (line: string) => void,
  signal?: AbortSignal,
): Promise<void> {
  const named = readTrainingPreset(options.preset);
  const preset = {
    ...named,
    tokens: options.tokens ?? named.tokens,
    learningRate: options.learningRate ?? named.learningRate,
  };
  const checkpointPath = join(options.out, CHECKPOINT_FILE);
  const resumed = loadCheckpoint(checkpointPath);
  const earlier = resumed ?? (options.from === undefined ? undefined : importModel(options.from));
  const tableFiles = readWordTableFiles(options.from ?? SHIPPED_MODEL);
  const table = new WordTable(tableFiles.words, tableFiles.vectors);

  report(`Reading ${options.corpus}`);
  const corpus = readCorpus(options.corpus);
  if (resumed) report(`Resuming at ${resumed.tokens} of ${preset.tokens} tokens`);
  await train({
    tf,
    products: options.bfloat16 ? bfloat16Products(tf) : float32Products(tf),
    preset,
    corpus,
    table,
    start: earlier ?? freshStart(corpus, preset, table),
    saveEverySeconds: options.saveEvery,
    signal,
    report,
    save(checkpoint: Checkpoint, perplexity: number | undefined): void {
      saveCheckpoint(checkpointPath, checkpoint);
      exportModel(options.out, checkpoint, tableFiles, perplexity);
    },
  });
  report(`Try it: sonneteer write sea --model ${options.out}`);
}
