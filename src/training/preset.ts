import { z } from "zod";
import { shapeSchema } from "../engine/model/files.js";
import { UserError } from "../errors.js";
import { readConfig } from "../package-files.js";
import { SOURCES, type Source } from "./corpus.js";

const count = z.int().positive();
const share = z.number().min(0).max(1);
const mixSchema = z.record(z.enum(SOURCES), z.number().min(0).default(0));

const presetSchema = z.object({
  shape: shapeSchema,
  vocabulary: count,
  /** Words scored in each update; the others are estimated from a sample. */
  scoredWords: count,
  rows: count,
  steps: count,
  tokens: count,
  optimizer: z.enum(["muon", "adam"]),
  learningRate: z.number().positive(),
  weightDecay: z.number().min(0),
  dropout: share.lt(1),
  schedule: z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("linear"), warmupSteps: count, decayShare: share.gt(0) }),
    z.object({ kind: z.literal("restarts"), periodSteps: count, rateMultiplier: share }),
  ]),
  frozenEmbeddingShare: share,
  firstMix: mixSchema,
  lastMix: mixSchema,
});
export type TrainingPreset = z.infer<typeof presetSchema>;
export type Mix = Record<Source, number>;

export function readTrainingPreset(name: string): TrainingPreset {
  const presets = readConfig("training.json", z.record(z.string(), presetSchema));
  if (Object.hasOwn(presets, name)) return presets[name];
  throw new UserError(`There is no such training preset. Choose one of: ${Object.keys(presets).join(", ")}.`);
}

/** @param progress The share of the run that is done. */
export function learningRateAt(preset: TrainingPreset, step: number, progress: number): number {
  const { schedule, learningRate } = preset;
  if (schedule.kind === "linear") {
    return learningRate * Math.min(1, (step + 1) / schedule.warmupSteps, (1 - progress) / schedule.decayShare);
  }
  const periods = step / schedule.periodSteps;
  const peak = learningRate * schedule.rateMultiplier ** Math.floor(periods);
  return (peak * (1 + Math.cos(Math.PI * (periods % 1)))) / 2;
}

export function mixAt({ firstMix, lastMix }: TrainingPreset, progress: number): Mix {
  const between = SOURCES.map((it) => [it, firstMix[it] * (1 - progress) + lastMix[it] * progress]);
  return Object.fromEntries(between);
}
