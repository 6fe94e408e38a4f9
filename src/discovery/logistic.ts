const NEWTON_STEPS: number = 3;
const LARGEST_STEP: number = 1.5;

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** Solves a positive definite system, given as rows that end in their right-hand side. */
function solve(rows: Float64Array[]): number[] {
  for (const [pivot, pivotRow] of rows.entries()) {
    for (const row of rows) {
      const factor = row === pivotRow ? 0 : row[pivot] / pivotRow[pivot];
      for (let i = pivot; i < row.length; i++) row[i] -= factor * pivotRow[i];
    }
  }
  return rows.map((row, i) => row[rows.length] / row[i]);
}

/**
 * Improves logistic-regression weights in place, pulling them towards `usual` so that few examples change little.
 *
 * @param examples - rows of the features followed by a target between 0 and 1
 */
export function refit(weights: Float64Array, examples: Float64Array, usual: readonly number[], pull: number): void {
  const size = weights.length;
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const system = usual.map((weight, i) => {
      const row = new Float64Array(size + 1);
      row[i] = pull;
      row[size] = pull * (weight - weights[i]);
      return row;
    });
    for (let at = 0; at < examples.length; at += size + 1) {
      let logOdds = 0;
      for (let i = 0; i < size; i++) logOdds += weights[i] * examples[at + i];
      const predicted = sigmoid(logOdds);
      for (let i = 0; i < size; i++) {
        const feature = examples[at + i];
        if (feature === 0) continue;
        const row = system[i];
        const curvature = feature * predicted * (1 - predicted);
        for (let j = 0; j < size; j++) row[j] += curvature * examples[at + j];
        row[size] += feature * (examples[at + size] - predicted);
      }
    }
    const change = solve(system);
    const scale = Math.min(1, LARGEST_STEP / Math.max(...change.map(Math.abs)));
    for (let i = 0; i < size; i++) weights[i] += scale * change[i];
  }
}
