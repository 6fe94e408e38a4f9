import { join } from "node:path";
import { moodLabel } from "../engine/model/context.js";
import { SHIPPED_MODEL } from "../engine/model/files.js";
import { loadWordTable, type WordTable } from "../engine/model/word-table.js";
import { Random } from "../random.js";
import { adaptWeights } from "./adapt.js";
import { type Checkpoint, loadCheckpoint, saveCheckpoint } from "./checkpoint.js";
import { type Corpus, readCorpus } from "./corpus.js";
import { memorize } from "./corpus-memory.js";
import { exportModel, importModel, readWordTableFiles } from "./model-folder.js";
import { readTrainingPreset, type TrainingPreset } from "./preset.js";
import { bfloat16Products, float32Products } from "./products.js";
import type { Member } from "./team.js";
import type { TensorFlow } from "./tensorflow.js";
import { train } from "./trainer.js";
import { type Architecture, startingWeights } from "./weights.js";

export interface RunOptions {
  /** Folders. */
  readonly corpus: readonly string[];
  /** Receives the checkpoint and the exported model. */
  readonly out: string;
  readonly preset: string;
  /** A model to go on from, in place of fresh weights. */
  readonly from?: string;
  /** Gives that model the vocabulary, authors and moods of this corpus. */
  readonly adapt?: boolean;
  readonly tokens?: number;
  readonly learningRate?: number;
  readonly saveEvery: number;
  readonly bfloat16?: boolean;
  readonly member?: Member;
}

const CHECKPOINT_FILE = "checkpoint.bin";

/** A mood that fewer poems have is taken for a slip of the pen. */
const LEAST_POEMS_OF_MOOD = 20;

function architectureFor({ works, spellings }: Corpus, preset: TrainingPreset): Architecture {
  const moods = works.flatMap(({ heading }) => heading?.mood ?? []);
  const common = [...new Set(moods)].filter((mood) => moods.filter((it) => it === mood).length >= LEAST_POEMS_OF_MOOD);
  return {
    shape: preset.shape,
    vocabulary: spellings.chooseVocabulary(preset.vocabulary),
    authors: [...new Set(works.map((work) => work.author)), ...common.map(moodLabel)],
  };
}

function newRun(corpus: Corpus, preset: TrainingPreset, table: WordTable, { from, adapt }: RunOptions): Checkpoint {
  const earlier = from === undefined ? undefined : importModel(from);
  if (earlier && !adapt) return earlier;
  const architecture = architectureFor(corpus, { ...preset, shape: earlier?.architecture.shape ?? preset.shape });
  const weights = earlier
    ? adaptWeights(earlier, architecture, table)
    : startingWeights(architecture, table, new Random("weights"));
  return { architecture, weights, moments: {}, step: 0, tokens: 0, earlierTokens: earlier?.earlierTokens ?? 0 };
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
  const tableFiles = readWordTableFiles(options.from ?? SHIPPED_MODEL);
  const table = loadWordTable(options.from);

  report(`Reading ${options.corpus.join(" and ")}`);
  const corpus = readCorpus(...options.corpus);
  const start = resumed ?? newRun(corpus, preset, table, options);
  const tables = { ...tableFiles, ...memorize(corpus, start.architecture.vocabulary) };
  if (resumed) report(`Resuming at ${resumed.tokens} of ${preset.tokens} tokens`);
  await train({
    tf,
    products: options.bfloat16 ? bfloat16Products(tf) : float32Products(tf),
    preset,
    corpus,
    table,
    start,
    saveEverySeconds: options.saveEvery,
    signal,
    member: options.member,
    report,
    save(checkpoint: Checkpoint, perplexity: number | undefined): void {
      saveCheckpoint(checkpointPath, checkpoint);
      exportModel(options.out, checkpoint, tables, perplexity);
    },
  });
  report(`Try it: sonneteer write sea --model ${options.out}`);
}
