import { encodeContext } from "../engine/model/context.js";
import { END_TOKEN } from "../engine/model/tokens.js";
import type { Passage } from "./passages.js";

/** Every array is ordered by step, then by row. */
export interface Batch {
  readonly rows: number;
  readonly steps: number;
  readonly inputs: Int32Array;
  readonly targets: Int32Array;
  /** [steps × rows, contextSize] */
  readonly contexts: Float32Array;
  /** 0 where a passage begins, so that the state is cleared; otherwise 1. */
  readonly carried: Float32Array;
  /** 0 where a row has run out of passages; otherwise 1. */
  readonly counted: Float32Array;
}

/** Lays passages end to end in each row. A passage cut off by one batch goes on in the next. */
export function* batchesOf(
  passages: Iterator<Passage>,
  rows: number,
  steps: number,
  contextSize: number,
): Generator<Batch> {
  const readers = Array.from({ length: rows }, () => ({ passage: [] as Passage, at: 0 }));
  for (;;) {
    const size = rows * steps;
    const batch: Batch = {
      rows,
      steps,
      inputs: new Int32Array(size),
      targets: new Int32Array(size),
      contexts: new Float32Array(size * contextSize),
      carried: new Float32Array(size),
      counted: new Float32Array(size),
    };
    for (let slot = 0; slot < size; slot++) {
      const reader = readers[slot % rows];
      if (reader.at === reader.passage.length) {
        const next = passages.next();
        if (next.done) continue;
        reader.passage = next.value;
        reader.at = 0;
      }
      const { token, context } = reader.passage[reader.at];
      batch.inputs[slot] = reader.at === 0 ? END_TOKEN : reader.passage[reader.at - 1].token;
      batch.targets[slot] = token;
      batch.carried[slot] = reader.at === 0 ? 0 : 1;
      batch.counted[slot] = 1;
      encodeContext(context, batch.contexts.subarray(slot * contextSize, (slot + 1) * contextSize));
      reader.at++;
    }
    if (!batch.counted.includes(1)) return;
    yield batch;
  }
}
