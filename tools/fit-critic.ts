// Fits a critic to a model and saves it there: npx tsx tools/fit-critic.ts MODEL [RATINGS.tsv]
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { CRITIC_FILE, MANIFEST_FILE, readManifest, replaceFile } from "../src/engine/model/files.js";
import { dot } from "../src/engine/model/word-table.js";
import { packagePath } from "../src/package-files.js";
import { hashText } from "../src/random.js";
import { remember } from "../src/remember.js";
import { describeQuatrains, KNOWN_FEATURES } from "./critic-features.js";
import { readRatings } from "./rated-quatrains.js";
import { addScaled, fitRidge, type Observation } from "./ridge.js";

const PENALTY = 6;
/** A line's observation counts this much more than a quatrain's, and a step of its mark is this much rating. */
const LINES = { weight: 1.7, pointsPerMark: 0.27 };
/** The deviation that each known feature is given. Each of the others gets far less, so that they sum to one. */
const KNOWN_DEVIATION = 0.2;
const HELD_OUT_TOPICS = 5;

const sum = (values: readonly number[]): number => values.reduce((total, it) => total + it, 0);
const added = (rows: readonly Float32Array[]): Float32Array =>
  rows.reduce((total, row) => addScaled(total, row, 1), new Float32Array(rows[0].length));

/** Takes from each observation the mean of its group. */
function centred<T extends Observation>(observations: readonly T[], groupOf: (it: T) => string): T[] {
  const groups = new Map<string, T[]>();
  for (const it of observations) remember(groups, groupOf(it), () => []).push(it);
  return [...groups.values()].flatMap((group) => {
    const [features, value] = [added(group.map((it) => it.features)), sum(group.map((it) => it.value))];
    return group.map((it) => ({
      ...it,
      features: addScaled(it.features.slice(), features, -1 / group.length),
      value: it.value - value / group.length,
    }));
  });
}

const [folder, ratings = packagePath("corpus", "ratings.tsv")] = process.argv.slice(2);
const manifest = readManifest(folder);
const quatrains = await describeQuatrains(readRatings(ratings), folder, manifest);

// The search judges each token against the mean one.
const allLines = quatrains.flatMap(({ features }) => features);
const total = added(allLines);
const outputsOf = (features: Float32Array): Float32Array => features.subarray(KNOWN_FEATURES.length);
for (const row of allLines) addScaled(outputsOf(row), outputsOf(total), -row[0] / total[0]);

// Raters differ in how strict they are, and lines by their place.
const wholes = centred(
  quatrains.map(({ topic, sitting, features, rating }) => ({
    topic,
    sitting,
    features: added(features),
    value: rating,
  })),
  ({ sitting }) => sitting,
);
const lines = centred(
  quatrains.flatMap(({ topic, sitting, features, marks }) =>
    marks.map((mark, line) => ({
      topic,
      group: `${sitting} ${line}`,
      features: features[line].map((part) => part * LINES.weight),
      value: mark * LINES.pointsPerMark * LINES.weight,
    })),
  ),
  ({ group }) => group,
);
const scales = total.map((_, i) => {
  const deviation = Math.sqrt(sum(wholes.map(({ features }) => features[i] ** 2)) / wholes.length) || 1;
  return (i < KNOWN_FEATURES.length ? KNOWN_DEVIATION : 1 / Math.sqrt(total.length)) / deviation;
});
const observations = [...wholes, ...lines];
for (const { features } of observations) for (let i = 0; i < scales.length; i++) features[i] *= scales[i];

const isHeldOut = ({ topic }: { topic: string }): boolean => hashText(topic) % HELD_OUT_TOPICS === 0;
const trial = fitRidge(
  observations.filter((it) => !isHeldOut(it)),
  PENALTY,
);
const heldOut = wholes.filter(isHeldOut);
const [guessed, given] = [heldOut.map(({ features }) => dot(features, trial)), heldOut.map(({ value }) => value)];
const correlation = dot(guessed, given) / Math.sqrt(dot(guessed, guessed) * dot(given, given));
console.log(
  `${quatrains.length} quatrains; correlation ${correlation.toFixed(2)} on ${heldOut.length} held out by topic`,
);

const weights = outputsOf(fitRidge(observations, PENALTY).map((weight, i) => weight * scales[i]));
const bytes = new Uint8Array(weights.slice().buffer);
replaceFile(join(folder, CRITIC_FILE), bytes);
const checksums = { ...manifest.checksums, [CRITIC_FILE]: crc32(bytes) };
replaceFile(join(folder, MANIFEST_FILE), JSON.stringify({ ...manifest, checksums }));
