import { expect, it } from "vitest";
import { contextSize } from "../../src/engine/model/context.js";
import { readManifest, SHIPPED_MODEL } from "../../src/engine/model/files.js";
import { StepModel } from "../../src/engine/model/step-model.js";
import { loadWordTable } from "../../src/engine/model/word-table.js";
import { Random } from "../../src/random.js";
import { batchesOf } from "../../src/training/batches.js";
import { exportModel, importModel, readWordTableFiles } from "../../src/training/model-folder.js";
import { Network } from "../../src/training/network.js";
import { float32Products } from "../../src/training/products.js";
import { startingWeights } from "../../src/training/weights.js";
import { sampleWords } from "../../src/training/word-sample.js";
import { folderWith } from "../folders.js";
import { tf } from "./fixtures.js";

const table = loadWordTable();
const shape = { width: 12, cells: 10, layers: 2 };
const architecture = { shape, authors: ["a", "b"], vocabulary: readManifest(SHIPPED_MODEL).vocabulary.slice(0, 40) };
const random = new Random("network");
const weights = startingWeights(architecture, table, random);
// Large enough for the words read so far to decide the output.
weights.output.values.set(weights.output.values.map((value) => value * 12));
const checkpoint = { architecture, weights, moments: {}, step: 0, tokens: 7, earlierTokens: 5 };

const passage = (length) =>
  Array.from({ length }, (_, i) => ({
    token: random.below(40),
    context: {
      syllable: 10 - i,
      lineLength: 10,
      labels: [[i % 2, 1]],
      style: "lyric" as const,
      topic: table.vector("sea"),
    },
  }));
const batchOf = (passages, rows, steps) => batchesOf(passages.values(), rows, steps, contextSize(2)).next().value;

async function expectAgreement(folder, passage, runtime, tolerance) {
  const { architecture, weights } = importModel(folder);
  const network = new Network(
    tf,
    float32Products(tf),
    architecture.shape,
    folder === SHIPPED_MODEL ? weights : checkpoint.weights,
  );
  const batch = batchesOf([passage].values(), 1, passage.length, contextSize(architecture.authors.length)).next().value;
  const expected = network.predict(batch, network.startingState(1)).arraySync();
  const model = await StepModel.open(folder, readManifest(folder), runtime);
  let state: Float32Array | undefined;
  for (const [step, { context }] of passage.entries()) {
    const [result] = await model.step([{ tokens: [batch.inputs[step]], state }], [context], (_, it) => ({
      ...it,
      scores: it.scores.slice(),
    }));
    state = result.state;
    const meanError = expected[step].reduce(
      (sum, score, id) => sum + Math.exp(score) * Math.abs(score - result.scores[id]),
      0,
    );
    expect(meanError).toBeLessThan(tolerance);
  }
}

it.each(["native", "wasm"])("exports a graph that agrees with the tfjs network on the %s runtime", async (runtime) => {
  const folder = folderWith();
  exportModel(folder, checkpoint, readWordTableFiles(SHIPPED_MODEL));
  await expectAgreement(folder, passage(10), runtime, 0.03);
});

it("can rebuild the tfjs network from the shipped model alone", async () => {
  const texts = readManifest(SHIPPED_MODEL).vocabulary.map(([text]) => text);
  const words = ". sea the of sound"
    .split(" ")
    .map((text) => ({ token: texts.indexOf(text), context: { style: "lyric" } }));
  await expectAgreement(SHIPPED_MODEL, words, undefined, 0.15);
});

it("imports the weights that it exported, to within rounding", () => {
  const folder = folderWith();
  exportModel(folder, checkpoint, readWordTableFiles(SHIPPED_MODEL));
  const imported = importModel(folder);
  expect(imported.earlierTokens).toBe(12);
  expect(Object.keys(imported.weights).sort()).toEqual(Object.keys(weights).sort());
  for (const [name, { shape, values }] of Object.entries(weights)) {
    expect(imported.weights[name].shape).toEqual(shape);
    const error = Math.max(...values.map((value, i) => Math.abs(value - imported.weights[name].values[i])));
    expect(error).toBeLessThanOrEqual(Math.max(...values.map(Math.abs)) / 250);
  }
});

it("computes the gradients that finite differences give", () => {
  const batch = batchOf([passage(3), passage(6), passage(3)], 2, 6);
  const sample = sampleWords(40, 40, batch.targets, random);
  const run = (changed) => {
    const network = new Network(tf, float32Products(tf), shape, { ...weights, ...changed });
    return network.gradients(batch, network.startingState(2), sample, (values) => values);
  };
  const { gradients } = run({});
  for (const [name, weight] of Object.entries(weights)) {
    const gradient = gradients[name].dataSync();
    const length = Math.hypot(...gradient);
    const moved = (by) =>
      run({ [name]: { ...weight, values: weight.values.map((it, i) => it + (by * gradient[i]) / length) } }).loss;
    expect((moved(0.002) - moved(-0.002)) / 0.004 / length, name).toBeCloseTo(1, 1);
  }
});

it("forgets the passage before when a new one begins in a row", () => {
  const [first, second] = [passage(4), passage(3)];
  const network = new Network(tf, float32Products(tf), shape, weights);
  const together = network.predict(batchOf([first, second], 1, 7), network.startingState(1)).arraySync();
  expect(together.slice(4)).toEqual(network.predict(batchOf([second], 1, 3), network.startingState(1)).arraySync());
});

it("samples words whose weights add up to the vocabulary, with every target among them", () => {
  const targets = Int32Array.of(3, 900, 4999);
  const { ids, logWeights } = sampleWords(5000, 300, targets, random);
  expect(new Set(ids).size).toBe(300);
  expect([...ids]).toEqual(expect.arrayContaining([...targets]));
  expect(logWeights.reduce((sum, it) => sum + Math.exp(it), 0)).toBeCloseTo(5000, 0);
});
