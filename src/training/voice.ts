import { setImmediate } from "node:timers/promises";
import { readGrammarRules } from "../engine/grammar.js";
import { contextSize, moodLabel } from "../engine/model/context.js";
import type { VocabularyEntry } from "../engine/model/files.js";
import { SPECIAL_TOKENS } from "../engine/model/tokens.js";
import { loadWordTable } from "../engine/model/word-table.js";
import type { LearnedVoice } from "../engine/own-voices.js";
import { UserError } from "../errors.js";
import { Random } from "../random.js";
import { batchesOf } from "./batches.js";
import type { Checkpoint } from "./checkpoint.js";
import { analyzeCorpus } from "./corpus.js";
import { corpusFileOf } from "./corpus-files.js";
import { importModel } from "./model-folder.js";
import { Network } from "./network.js";
import { Optimizer } from "./optimizer.js";
import { type Passage, Passages } from "./passages.js";
import { float32Products } from "./products.js";
import type { Matrix, TensorFlow } from "./tensorflow.js";
import { sampleWords } from "./word-sample.js";

const LEAST_WORDS = 300;
/** Lines of prose are longer than this, even where they are wrapped. */
const LONGEST_VERSE_LINE = 58;
const FIT = { updates: 80, rows: 48, steps: 32, scoredWords: 2048, rate: 0.02, weightDecay: 0.5, limitMs: 480_000 };
/** `prior` is in uses: it keeps a word that is seen once or twice from counting for much. */
const LEANING = { prior: 3, share: 0.6, least: 0.15, most: 1.5 };
const ARCHAIC_SHARE = 0.002;

function isProse(text: string): boolean {
  const lengths = text.split(/[\r\n]+/).map((line) => line.trim().length);
  const total = lengths.reduce((sum, length) => sum + length, 0);
  return lengths.reduce((sum, length) => sum + (length > LONGEST_VERSE_LINE ? length : 0), 0) > total / 2;
}

const rounded = (value: number): number => Number(value.toFixed(3));

/** How much more or less the writer uses each word than the corpus does. */
function leaningsOf(tokens: readonly number[], vocabulary: readonly VocabularyEntry[]): Record<string, number> {
  const uses = new Int32Array(vocabulary.length);
  for (const token of tokens) uses[token]++;
  const scale = tokens.length / vocabulary.reduce((sum, [, count]) => sum + count, 0);
  const leanings = vocabulary.map(([text, count], token): [string, number] => {
    const ratio = Math.log((uses[token] + LEANING.prior) / (count * scale + LEANING.prior));
    return [text, rounded(Math.max(-LEANING.most, Math.min(LEANING.most, LEANING.share * ratio)))];
  });
  return Object.fromEntries(leanings.slice(SPECIAL_TOKENS.length).filter(([, it]) => Math.abs(it) >= LEANING.least));
}

/** The mix of the model's authors under which the text is likeliest. The network itself stays as it is. */
async function fitBlend(
  tf: TensorFlow,
  { architecture, weights }: Checkpoint,
  passages: readonly Passage[],
  updates: number,
): Promise<Record<string, number>> {
  const { authors, vocabulary, shape } = architecture;
  const size = contextSize(authors.length);
  const columns = authors.flatMap((author, i) =>
    author.startsWith(moodLabel("")) ? [] : { author, at: contextSize(i) },
  );
  const free = new Float32Array(size);
  for (const { at } of columns) free[at] = 1;
  const contextShift = { shape: [1, size] as [number, number], values: new Float32Array(size) };
  const network = new Network(tf, float32Products(tf), shape, { ...weights, contextShift });
  const optimizer = new Optimizer(tf, { optimizer: "adam", weightDecay: FIT.weightDecay }, {});
  const random = new Random("voice");
  const state = network.startingState(FIT.rows);
  const deadline = performance.now() + FIT.limitMs;
  let step = 0;
  for (const batch of batchesOf({ next: () => ({ value: random.pick(passages) }) }, FIT.rows, FIT.steps, size)) {
    const sample = sampleWords(vocabulary.length, FIT.scoredWords, batch.targets, random);
    const { gradients } = network.gradients(batch, state, sample, (values) => values, ["contextShift"]);
    const ofAuthors = tf.tidy(() => tf.mul<Matrix>(gradients.contextShift, tf.tensor2d(free, [1, size])));
    tf.dispose(gradients);
    optimizer.apply(network.variables, { contextShift: ofAuthors }, FIT.rate * (1 - step / updates), step);
    if (++step === updates || performance.now() > deadline) break;
    await setImmediate();
  }
  const shift = network.variables.contextShift.dataSync();
  return Object.fromEntries(columns.map(({ author, at }) => [author, rounded(shift[at])]));
}

export interface VoiceJob {
  readonly label: string;
  /** Prose or verse, one text a file. */
  readonly texts: readonly string[];
  readonly model: string;
  readonly updates?: number;
}

export async function learnVoice(tf: TensorFlow, { label, texts, model, updates }: VoiceJob): Promise<LearnedVoice> {
  const start = importModel(model);
  const { vocabulary } = start.architecture;
  const corpus = analyzeCorpus(
    texts.map((text) => corpusFileOf(text, { path: "", author: "", isProse: isProse(text) })),
  );
  const whole = new Passages(corpus, start.architecture, loadWordTable(model)).everything();
  const tokens = whole.flat().map(({ token }) => token);
  const words = tokens.filter((token) => token >= SPECIAL_TOKENS.length).map((token) => vocabulary[token][0]);
  if (words.length < LEAST_WORDS)
    throw new UserError(
      `A voice needs at least ${LEAST_WORDS} words of English, and I found ${words.length}. Add more.`,
    );

  const proseTokens = whole.flat().filter(({ context }) => context.style === "prose").length;
  const style = proseTokens > tokens.length / 2 ? "prose" : "modern";
  // People space their stanzas and poems in many ways, so the network is told of neither.
  const passages = whole.map((passage) =>
    passage.map(({ token, context: { syllable, lineLength, regular, sentenceSyllable } }) => ({
      token,
      context: { syllable, lineLength, regular, sentenceSyllable, style } as const,
    })),
  );
  const archaic = new Set(readGrammarRules().archaic);
  return {
    label,
    style,
    archaic: words.filter((word) => archaic.has(word)).length > words.length * ARCHAIC_SHARE,
    blend: await fitBlend(tf, start, passages, updates ?? FIT.updates),
    leanings: leaningsOf(tokens, vocabulary),
  };
}
