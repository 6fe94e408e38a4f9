import { dot } from "../src/engine/model/word-table.js";

export interface Observation {
  readonly features: Float32Array;
  readonly value: number;
}

const MOST_ROUNDS = 200;
const TOLERANCE = 1e-6;

export function addScaled(to: Float32Array, other: Float32Array, factor: number): Float32Array {
  for (let i = 0; i < to.length; i++) to[i] += factor * other[i];
  return to;
}

/** The weights with the least squared error plus `penalty` times their own squares, by conjugate gradients. */
export function fitRidge(observations: readonly Observation[], penalty: number): Float32Array {
  const zeros = (): Float32Array => new Float32Array(observations[0].features.length);
  const weights = zeros();
  const residual = observations.reduce((sum, { features, value }) => addScaled(sum, features, value), zeros());
  let direction: Float32Array = residual.slice();
  let size = dot(residual, residual);
  const enough = size * TOLERANCE;
  for (let round = 0; round < MOST_ROUNDS && size > enough; round++) {
    const image = addScaled(zeros(), direction, penalty);
    for (const { features } of observations) addScaled(image, features, dot(features, direction));
    const step = size / dot(direction, image);
    addScaled(weights, direction, step);
    addScaled(residual, image, -step);
    const nextSize = dot(residual, residual);
    direction = addScaled(residual.slice(), direction, nextSize / size);
    size = nextSize;
  }
  return weights;
}
