import { setImmediate } from "node:timers/promises";
import { contextSize } from "../engine/model/context.js";
import type { WordTable } from "../engine/model/word-table.js";
import { UserError } from "../errors.js";
import { Random } from "../random.js";
import { batchesOf } from "./batches.js";
import type { Checkpoint } from "./checkpoint.js";
import type { Corpus } from "./corpus.js";
import { Network, pooledDropout, toMatrices, toWeights } from "./network.js";
import { Optimizer } from "./optimizer.js";
import { type Passage, Passages } from "./passages.js";
import { learningRateAt, mixAt, type TrainingPreset } from "./preset.js";
import type { Products } from "./products.js";
import { type Member, Team } from "./team.js";
import type { TensorFlow } from "./tensorflow.js";
import { sampleWords } from "./word-sample.js";

export interface TrainingJob {
  readonly tf: TensorFlow;
  readonly products: Products;
  readonly preset: TrainingPreset;
  readonly corpus: Corpus;
  readonly table: WordTable;
  readonly start: Checkpoint;
  readonly saveEverySeconds: number;
  /** Ends the run early, after a last save. */
  readonly signal?: AbortSignal;
  /** Which of several processes this is. */
  readonly member?: Member;
  report(line: string): void;
  /** @param perplexity On held-out text, if the corpus is large enough to have any. */
  save(checkpoint: Checkpoint, perplexity: number | undefined): void;
}

const REPORT_EVERY_MS = 30_000;
const EXCHANGE_EVERY_STEPS = 8;
const HELD_OUT_BATCH = { rows: 64, steps: 8 };

function perplexityOn(passages: Passage[], network: Network, { tf, start }: TrainingJob): number | undefined {
  const { rows, steps } = HELD_OUT_BATCH;
  const { authors, vocabulary } = start.architecture;
  const state = network.startingState(rows);
  let [nats, tokens] = [0, 0];
  for (const batch of batchesOf(passages.values(), rows, steps, contextSize(authors.length))) {
    const places = batch.targets.map((id, slot) => slot * vocabulary.length + id);
    const scores = tf.tidy(() =>
      tf.gather(tf.reshape(network.predict(batch, state), [-1]), tf.tensor1d(places, "int32")).dataSync(),
    );
    batch.counted.forEach((counted, slot) => {
      nats -= counted * scores[slot];
      tokens += counted;
    });
  }
  for (const layer of state) tf.dispose([layer.cell, layer.output]);
  return tokens > 0 ? Math.exp(nats / tokens) : undefined;
}

/** Trains from `job.start` until the preset's tokens are read, saving on the way and at the end. */
export async function train(job: TrainingJob): Promise<void> {
  const { tf, preset, start } = job;
  const { architecture } = start;
  let { step, tokens } = start;
  const number = job.member?.number ?? 0;
  const team = job.member && new Team(job.member, start.weights);
  const random = new Random("training", start.earlierTokens, step, number);
  const passages = new Passages(job.corpus, architecture, job.table);
  const heldOut = [passages.heldOut(), passages.heldOut(true)];
  const network = new Network(tf, job.products, architecture.shape, start.weights);
  const optimizer = new Optimizer(tf, preset, toMatrices(tf, start.moments));
  const batchTokens = preset.rows * preset.steps;
  const dropout = pooledDropout(tf, preset.dropout, batchTokens * architecture.shape.width, random);
  const state = network.startingState(preset.rows);
  const endless = { next: () => ({ value: passages.draw(mixAt(preset, tokens / preset.tokens), random) }) };

  let savedAt = performance.now();
  const save = (): void => {
    if (number > 0) return;
    const [perplexity, ofPractice] = heldOut.map((group) => perplexityOn(group, network, job));
    const weights = toWeights(tf, network.variables);
    job.save({ ...start, step, tokens, weights, moments: toWeights(tf, optimizer.moments) }, perplexity);
    job.report(
      `Saved at ${tokens} tokens; held-out perplexity ${perplexity?.toFixed(1) ?? "unknown (too little text)"}` +
        (ofPractice ? `, and ${ofPractice.toFixed(1)} on practice verse` : ""),
    );
    savedAt = performance.now();
  };

  let toldAtStep = step;
  const exchange = (): void => {
    if (!team) return;
    const merged = team.exchange(toWeights(tf, network.variables), (step - toldAtStep) * batchTokens);
    network.assign(merged.weights);
    tokens += merged.tokens;
    toldAtStep = step;
  };

  let recent = { since: performance.now(), tokens, steps: 0, loss: 0 };
  for (const batch of batchesOf(endless, preset.rows, preset.steps, contextSize(architecture.authors.length))) {
    const progress = tokens / preset.tokens;
    if (progress >= 1 || job.signal?.aborted) break;
    const sample = sampleWords(architecture.vocabulary.length, preset.scoredWords, batch.targets, random);
    const { loss, gradients } = network.gradients(batch, state, sample, dropout);
    if (!Number.isFinite(loss)) throw new UserError("Training diverged. Lower the learning rate and run it again.");
    if (progress < preset.frozenEmbeddingShare) {
      gradients.embedding.dispose();
      delete gradients.embedding;
    }
    optimizer.apply(network.variables, gradients, learningRateAt(preset, step, progress), step);
    step++;
    tokens += batchTokens;
    recent.steps++;
    recent.loss += loss;
    if (step - toldAtStep === EXCHANGE_EVERY_STEPS) exchange();

    const now = performance.now();
    if (now - recent.since >= REPORT_EVERY_MS && (!team || step === toldAtStep)) {
      const speed = ((tokens - recent.tokens) * 1000) / (now - recent.since);
      const minutesLeft = (preset.tokens - tokens) / speed / 60;
      job.report(
        `${(100 * progress).toFixed(1)}%, ${tokens} tokens, loss ${(recent.loss / recent.steps).toFixed(3)}, ` +
          `${speed.toFixed(0)} tokens/s, ${minutesLeft.toFixed(0)} min left`,
      );
      recent = { since: now, tokens, steps: 0, loss: 0 };
    }
    if (now - savedAt >= job.saveEverySeconds * 1000) save();
    // Lets signals through, and lets the backend free what it has been given.
    await setImmediate();
  }
  exchange();
  save();
}
