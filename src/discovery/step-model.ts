import { REACH } from "./near-pairs.js";
import type { Steps } from "./steps.js";

/** Before any learning: a new rhyme, then ever more distant partners. */
const USUAL_STEPS: readonly number[] = [0.52, 0.2, 0.2, 0.05, 0.015, 0.007, 0.003, 0.002, 0.001, 0.001, 0.001];
/** For the first rounds: distant partners must be tried, or a scheme that needs them could never be learned. */
const BOLD_STEPS: readonly number[] = [0.42, 0.15, 0.15, 0.07, 0.04, 0.04, 0.03, 0.03, 0.03, 0.02, 0.02];
const CONFIDENCE_IN_SHORTER: number = 8;
const BITS: number = 4;
const REMEMBERED: number = 5;
/** The history before a stanza's first line: 15 stands for no line. */
export const NO_HISTORY: number = 2 ** (BITS * REMEMBERED) - 1;

export function afterStep(history: number, step: number): number {
  return ((history << BITS) | step) & NO_HISTORY;
}

/** Ever fuller descriptions of a place in a stanza, each a distinct number. */
function contextsOf(history: number, linesLeft: number): number[] {
  const ahead = linesLeft < 2 ? linesLeft : 2 + (linesLeft % 2);
  const last = (steps: number): number => history & (2 ** (BITS * steps) - 1);
  return [last(1), last(2), last(2) * 4 + ahead, last(3) * 4 + ahead, history * 4 + ahead].map((it, i) => it * 8 + i);
}

/** Gives every scheme a probability, a line at a time, from the habits of the schemes seen. */
export class StepModel {
  private readonly counts: Map<number, Float64Array> = new Map();
  private readonly cache: Map<number, Float64Array> = new Map();

  /** With no counts, the model is bold. */
  constructor(schemeCounts: ReadonlyMap<Steps, number> = new Map()) {
    for (const [steps, count] of schemeCounts) {
      // This model is for unfamiliar schemes, so the common ones must not drown out the variety.
      const weight = Math.min(count, Math.sqrt(count));
      if (weight < 0.1) continue;
      for (let line = 0, history = NO_HISTORY; line < steps.length; line++) {
        const step = steps.charCodeAt(line);
        for (const context of contextsOf(history, steps.length - 1 - line)) {
          const row = this.counts.get(context) ?? new Float64Array(REACH + 1);
          row[step] += weight;
          this.counts.set(context, row);
        }
        history = afterStep(history, step);
      }
    }
  }

  /** The log probability of each step for a line with `linesLeft` after it. */
  next(history: number, linesLeft: number): Float64Array {
    const key = history * 4 + (linesLeft < 2 ? linesLeft : 2 + (linesLeft % 2));
    const cached = this.cache.get(key);
    if (cached) return cached;
    let chances = Float64Array.from(this.counts.size > 0 ? USUAL_STEPS : BOLD_STEPS);
    for (const context of contextsOf(history, linesLeft)) {
      const row = this.counts.get(context);
      if (!row) break;
      const total = row.reduce((sum, count) => sum + count, CONFIDENCE_IN_SHORTER);
      chances = chances.map((chance, step) => (row[step] + CONFIDENCE_IN_SHORTER * chance) / total);
    }
    const logs = chances.map(Math.log);
    this.cache.set(key, logs);
    return logs;
  }

  logProbability(steps: Steps): number {
    let total = 0;
    for (let line = 0, history = NO_HISTORY; line < steps.length; line++) {
      total += this.next(history, steps.length - 1 - line)[steps.charCodeAt(line)];
      history = afterStep(history, steps.charCodeAt(line));
    }
    return total;
  }
}
