export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function standardError(values: readonly number[]): number {
  const center = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - center) ** 2)) / (values.length - 1));
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

/** How far the mean of one sample is above another's, with its standard error. */
export function differenceWithError(values: readonly number[], others: readonly number[]): string {
  const error = Math.hypot(standardError(values), standardError(others));
  return `${(mean(values) - mean(others)).toFixed(2)} ± ${error.toFixed(2)}`;
}
