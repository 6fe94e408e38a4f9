import "./no-telemetry.js";
import { MessageChannel, type MessagePort } from "node:worker_threads";
import type * as Onnx from "onnxruntime-web";
import { type Context, contextSize, encodeContext } from "./context.js";
import { GRAPH_FILE, type Manifest, readModelFile } from "./files.js";

export type Runtime = "native" | "wasm";

export interface StepRow {
  /** The token just read. Several stand for a word that borrows the mean of their embeddings. */
  readonly tokens: readonly number[];
  /** From the row's previous step; none at the start of a passage. */
  readonly state?: Float32Array;
}

export interface StepResult {
  /** [vocabulary]: the log-probability of each token coming next, which is earlier in the text. */
  readonly scores: Float32Array;
  readonly state: Float32Array;
}

/** How many embeddings a word outside the vocabulary borrows. */
export const BORROWED_TOKENS = 5;

/** A word's log-probability. One that borrows tokens scores their mean, as its embedding is theirs. */
export function scoreOf(tokens: readonly number[], scores: Float32Array): number {
  return tokens.reduce((sum, token) => sum + scores[token], 0) / tokens.length;
}

const nowhere: MessagePort = new MessageChannel().port1;
nowhere.close();

/**
 * Frees an array's memory now, by sending it to a closed port. A sonnet's scores come to most of a
 * gigabyte, and left to the garbage collector they cost a third of its time.
 */
function free({ buffer }: Float32Array): void {
  nowhere.postMessage(buffer, [buffer as ArrayBuffer]);
}

async function loadRuntime(wanted?: Runtime): Promise<{ onnx: typeof Onnx; runtime: Runtime }> {
  if (wanted !== "wasm") {
    try {
      // Optional, and without a binary for some machines; the name is kept from the type checker for that reason.
      const nativePackage = "onnxruntime-node";
      return { onnx: await import(nativePackage), runtime: "native" };
    } catch (error) {
      if (wanted === "native") throw error;
    }
  }
  const onnx = await import("onnxruntime-web");
  onnx.env.wasm.numThreads = 1;
  return { onnx, runtime: "wasm" };
}

/** Runs the exported network one token at a time, for a batch of rows. */
export class StepModel {
  private readonly stateSize: number;
  private readonly contextSize: number;

  private constructor(
    private readonly onnx: typeof Onnx,
    private readonly session: Onnx.InferenceSession,
    readonly runtime: Runtime,
    { shape, authors }: Manifest,
  ) {
    this.stateSize = shape.layers * (shape.cells + shape.width);
    this.contextSize = contextSize(authors.length);
  }

  static async open(folder: string, manifest: Manifest, wanted?: Runtime): Promise<StepModel> {
    const graph = readModelFile(folder, GRAPH_FILE, manifest);
    const { onnx, runtime } = await loadRuntime(wanted);
    const session = await onnx.InferenceSession.create(graph, { intraOpNumThreads: 1, interOpNumThreads: 1 });
    return new StepModel(onnx, session, runtime, manifest);
  }

  /**
   * @param contexts One for each row, or one for all.
   * @param use Called for each row. The scores last only until it returns; the state may be kept.
   */
  async step<Row extends StepRow, T>(
    rows: readonly Row[],
    contexts: readonly Context[],
    use: (row: Row, result: StepResult) => T,
  ): Promise<T[]> {
    if (rows.length === 0) return [];
    const { Tensor } = this.onnx;
    const { stateSize, contextSize } = this;
    const words = new Int32Array(rows.length * BORROWED_TOKENS);
    const states = new Float32Array(rows.length * stateSize);
    rows.forEach(({ tokens, state }, row) => {
      for (let i = 0; i < BORROWED_TOKENS; i++) words[row * BORROWED_TOKENS + i] = tokens[i % tokens.length];
      if (state) states.set(state, row * stateSize);
    });
    const encoded = new Float32Array(contexts.length * contextSize);
    for (const [row, context] of contexts.entries()) encodeContext(context, encoded.subarray(row * contextSize));

    const output = await this.session.run({
      words: new Tensor("int32", words, [rows.length, BORROWED_TOKENS]),
      context: new Tensor("float32", encoded, [contexts.length, contextSize]),
      state: new Tensor("float32", states, [rows.length, stateSize]),
    });
    const rowOf = ({ data, dims }: Onnx.Tensor, row: number): Float32Array =>
      (data as Float32Array).subarray(row * dims[1], (row + 1) * dims[1]);
    const used = rows.map((row, i) => use(row, { scores: rowOf(output.scores, i), state: rowOf(output.nextState, i) }));
    free(output.scores.data as Float32Array);
    free(states);
    return used;
  }

  close(): Promise<void> {
    return this.session.release();
  }
}
