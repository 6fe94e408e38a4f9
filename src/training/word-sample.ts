import type { Random } from "../random.js";

/** Some of the vocabulary, standing in for all of it in the softmax's denominator. */
export interface WordSample {
  readonly ids: Int32Array;
  /** The log of how many words each one stands for. */
  readonly logWeights: Float32Array;
}

/**
 * The targets and the commonest words count for themselves, and an even spread of the others
 * counts for the rest, so the estimate has no bias.
 */
export function sampleWords(vocabulary: number, size: number, targets: Int32Array, random: Random): WordSample {
  const certain = new Set(targets);
  for (let id = 0; id < Math.min(vocabulary, size / 3); id++) certain.add(id);
  const others: number[] = [];
  for (let id = 0; id < vocabulary; id++) if (!certain.has(id)) others.push(id);
  const draws = Math.min(others.length, Math.max(size - certain.size, Math.ceil(size / 6)));
  const stride = others.length / draws;
  const offset = random.next();
  const drawn = Array.from({ length: draws }, (_, i) => others[Math.floor((i + offset) * stride)]);
  const ids = Int32Array.from([...certain, ...drawn]);
  return { ids, logWeights: new Float32Array(ids.length).fill(Math.log(stride), certain.size) };
}
