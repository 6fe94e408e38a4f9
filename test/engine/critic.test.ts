import fc from "fast-check";
import { expect, it } from "vitest";
import { Critic, outputPlaces } from "../../src/engine/critic.js";
import { CRITIC_FILE, readManifest, SHIPPED_MODEL } from "../../src/engine/model/files.js";
import { dot } from "../../src/engine/model/word-table.js";
import { packagePath } from "../../src/package-files.js";
import { Random } from "../../src/random.js";
import { describeQuatrains, KNOWN_FEATURES } from "../../tools/critic-features.js";
import { readRatings } from "../../tools/rated-quatrains.js";
import { fitRidge } from "../../tools/ridge.js";

const manifest = readManifest(SHIPPED_MODEL);
const { layers, cells, width } = manifest.shape;
const stateSize = layers * (cells + width);
const ratings = readRatings(packagePath("corpus", "ratings.tsv"));

it("reads each layer's output, which follows its cells", () => {
  expect([...outputPlaces({ layers: 2, cells: 3, width: 2 })]).toEqual([3, 4, 8, 9]);
});

it("was fitted to the shipped network: it puts well-rated quatrains above badly rated ones", async () => {
  const critic = Critic.load(SHIPPED_MODEL, manifest);
  const meanVerdict = async (isPicked) => {
    const quatrains = await describeQuatrains(
      ratings.filter((it, i) => i % 5 === 0 && isPicked(it)),
      SHIPPED_MODEL,
      manifest,
    );
    const lines = quatrains.flatMap(({ features }) => features);
    const points = lines.reduce((sum, line) => sum + dot(line.subarray(KNOWN_FEATURES.length), critic.weights), 0);
    return (points / lines.reduce((tokens, line) => tokens + line[0], 0)) * 40;
  };
  const [good, bad] = [await meanVerdict((it) => it.rating > 4.5), await meanVerdict((it) => it.rating < 2.5)];
  expect(good - bad).toBeGreaterThan(0.2);
});

it("pays nothing for a state like all before it, and has no opinion for a model without its file", () => {
  const [usual, other] = [0.1, 0.3].map((value) => new Float32Array(stateSize).fill(value));
  const verdicts = (checksums) =>
    [usual, usual, other].map(Critic.load(SHIPPED_MODEL, { ...manifest, checksums }).judge(10));
  const { [CRITIC_FILE]: _, ...without } = manifest.checksums;
  expect(verdicts(manifest.checksums).map((verdict) => verdict !== 0)).toEqual([false, false, true]);
  expect(verdicts(without)).toEqual([0, 0, 0]);
  expect(() => verdicts({ [CRITIC_FILE]: 1 })).toThrow(/critic\.bin is damaged/);
});

it("recovers the weights behind exact observations, and shrinks them by the penalty", () => {
  const holds = (weights, seed) => {
    const random = new Random(seed);
    const observations = Array.from({ length: 60 }, () => {
      const features = Float32Array.from(weights, () => random.normal());
      return { features, value: dot(features, weights) };
    });
    for (const [i, found] of fitRidge(observations, 0).entries()) expect(found).toBeCloseTo(weights[i], 1);
  };
  fc.assert(fc.property(fc.array(fc.integer({ min: -5, max: 5 }), { minLength: 1 }), fc.nat(), holds), { seed: 3 });
  expect([...fitRidge([{ features: Float32Array.of(1), value: 6 }], 2)]).toEqual([2]);
});
