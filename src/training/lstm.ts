import type { Tensor } from "@tensorflow/tfjs-core";
import type { Products } from "./products.js";
import type { Matrix, TensorFlow } from "./tensorflow.js";
import { GATES } from "./weights.js";

export interface LayerState {
  /** [rows, cells] */
  cell: Matrix;
  /** [rows, width] */
  output: Matrix;
}

export interface LayerInputs {
  /** [steps × rows, width] */
  readonly input: Matrix;
  /** [2 × width, GATES × cells]: the input's weights above the recurrent ones. */
  readonly kernel: Matrix;
  /** [1, GATES × cells] */
  readonly bias: Matrix;
  /** [cells, width] */
  readonly projection: Matrix;
  /** Per step, [rows, 1]: 0 clears a row's state. */
  readonly carried: readonly Matrix[];
}

interface StepRecord {
  joined: Matrix;
  write: Matrix;
  read: Matrix;
  candidate: Matrix;
  change: Matrix;
  hidden: Matrix;
}

/**
 * Runs one LSTM layer over all steps, advancing `state`, and returns [steps × rows, width].
 * Its gradient is written out, so that each weight's is one large product instead of one per step.
 * @param held Receives the tensors that the gradient needs; the caller disposes of them.
 */
export function lstmLayer(
  tf: TensorFlow,
  products: Products,
  layer: LayerInputs,
  state: LayerState,
  held: Tensor[],
): Matrix {
  const { carried } = layer;
  const { pack, multiply } = products;
  const hold = (tensors: Matrix[]): void => void held.push(...tensors.map(tf.keep));
  const kernel = pack(layer.kernel);
  const projection = pack(layer.projection);
  const records: StepRecord[] = [];

  const forward = (): Matrix => {
    let { cell, output } = state;
    const outputs = tf.split<Matrix>(layer.input, carried.length).map((input, step) => {
      [cell, output] = tf.tidy((): Matrix[] => {
        const before = tf.mul(cell, carried[step]);
        const joined = tf.concat<Matrix>([input, tf.mul(output, carried[step])], 1);
        const gates = tf.split<Matrix>(tf.add(multiply(pack(joined), kernel), layer.bias), GATES, 1);
        const [write, read, candidate] = [tf.sigmoid(gates[0]), tf.sigmoid(gates[1]), tf.tanh(gates[2])];
        const change = tf.mul<Matrix>(write, tf.sub(candidate, before));
        const after = tf.add<Matrix>(before, change);
        const hidden = tf.mul<Matrix>(read, after);
        records.push({ joined, write, read, candidate, change, hidden });
        hold(Object.values(records[step]));
        return [after, multiply(pack(hidden), projection)];
      });
      return output;
    });
    tf.dispose([state.cell, state.output]);
    Object.assign(state, { cell: tf.keep(cell), output: tf.keep(output) });
    return tf.concat(outputs);
  };

  const backward = (gradient: Tensor): Tensor[] => {
    const dOutputs = tf.split<Matrix>(gradient, carried.length);
    const dGates: Matrix[] = [];
    const dInputs: Matrix[] = [];
    const timesComplement = (value: Tensor, gate: Tensor): Matrix => tf.sub(value, tf.mul(value, gate));
    let dCell = tf.zerosLike(state.cell);
    let dRecurrent = tf.zerosLike(state.output);
    for (let step = carried.length - 1; step >= 0; step--) {
      const { write, read, candidate, change, hidden } = records[step];
      [dOutputs[step], dGates[step], dInputs[step], dCell, dRecurrent] = tf.tidy((): Matrix[] => {
        const dOutput = tf.add<Matrix>(dOutputs[step], dRecurrent);
        const dHidden = multiply(pack(dOutput), projection, "right");
        const dAfter = tf.add(dCell, tf.mul(dHidden, read));
        const dCandidate = tf.mul(dAfter, write);
        const dWrite = timesComplement(tf.mul(dAfter, change), write);
        const dRead = timesComplement(tf.mul(dHidden, hidden), read);
        const gates = tf.concat([dWrite, dRead, timesComplement(dCandidate, tf.mul(candidate, candidate))], 1);
        const [dInput, dEarlier] = tf.split<Matrix>(multiply(pack(gates), kernel, "right"), 2, 1);
        const dBefore = tf.sub(dAfter, dCandidate);
        return [dOutput, gates, dInput, tf.mul(dBefore, carried[step]), tf.mul(dEarlier, carried[step])];
      });
    }
    const overSteps = (name: keyof StepRecord): unknown => pack(tf.concat(records.map((record) => record[name])));
    return [
      tf.concat(dInputs),
      multiply(overSteps("joined"), pack(tf.concat(dGates)), "left"),
      tf.sum(tf.addN(dGates), 0, true),
      multiply(overSteps("hidden"), pack(tf.concat(dOutputs)), "left"),
    ];
  };

  const run = tf.customGrad(() => ({ value: forward(), gradFunc: backward }));
  return run(layer.input, layer.kernel, layer.bias, layer.projection);
}
