import type { Matrices, Network } from "./network.js";
import type { TrainingPreset } from "./preset.js";
import type { Matrix, TensorFlow } from "./tensorflow.js";

const ADAM = { first: 0.9, second: 0.98, epsilon: 1e-9 };
const MUON_MOMENTUM = 0.95;
/** Gives Muon's steps about the size of Adam's, so that one learning rate serves both. */
const MUON_STEP_SIZE = 0.2;
/** The Newton-Schulz polynomial that pushes every singular value towards 1. */
const NEWTON_SCHULZ = { constant: 3.4445, linear: -4.775, square: 2.0315, rounds: 5 };
const GRADIENT_LIMIT = 1;
const HIDDEN_MATRIX = /^(?:input\d|recurrent\d|projection\d|output$)/;

/** AdamW, or Muon for the hidden matrices and AdamW for the rest. */
export class Optimizer {
  /** @param moments Running averages of the gradients: empty at first, and part of a checkpoint. */
  constructor(
    private readonly tf: TensorFlow,
    private readonly preset: Pick<TrainingPreset, "optimizer" | "weightDecay">,
    readonly moments: Matrices,
  ) {}

  /** Updates the variables that `gradients` names, and disposes of the gradients. */
  apply(variables: Network["variables"], gradients: Matrices, rate: number, step: number): void {
    const { tf, preset } = this;
    const length = tf.tidy(() =>
      Math.sqrt(tf.addN(Object.values(gradients).map((it) => this.squares(it))).dataSync()[0]),
    );
    for (const [name, raw] of Object.entries(gradients)) {
      tf.tidy(() => {
        const gradient = length > GRADIENT_LIMIT ? tf.mul<Matrix>(raw, GRADIENT_LIMIT / length) : raw;
        const useMuon = preset.optimizer === "muon" && HIDDEN_MATRIX.test(name);
        const change = useMuon ? this.muon(name, gradient, rate) : this.adam(name, gradient, rate, step);
        const decay = name.includes("Bias") ? 0 : rate * preset.weightDecay;
        variables[name].assign(tf.sub(tf.mul(variables[name], 1 - decay), change));
      });
    }
    tf.dispose(gradients);
  }

  private squares(matrix: Matrix): Matrix {
    return this.tf.sum(this.tf.mul(matrix, matrix));
  }

  /** A decaying sum, which is the running average over (1 - `decay`). */
  private accumulate(key: string, value: Matrix, decay: number): Matrix {
    const { tf } = this;
    const earlier = this.moments[key];
    this.moments[key] = tf.keep(earlier ? tf.add<Matrix>(tf.mul(earlier, decay), value) : tf.clone(value));
    earlier?.dispose();
    return this.moments[key];
  }

  private adam(name: string, gradient: Matrix, rate: number, step: number): Matrix {
    const { tf } = this;
    const first = this.accumulate(`${name}.first`, gradient, ADAM.first);
    const second = this.accumulate(`${name}.second`, tf.mul(gradient, gradient), ADAM.second);
    const toAverage = (decay: number): number => (1 - decay) / (1 - decay ** (step + 1));
    const scale = (rate * toAverage(ADAM.first)) / Math.sqrt(toAverage(ADAM.second));
    return tf.mul(tf.mul(first, tf.rsqrt(tf.add(second, ADAM.epsilon ** 2))), scale);
  }

  /** The momentum made orthogonal. The iteration runs on its Gram matrix, which is far smaller. */
  private muon(name: string, gradient: Matrix, rate: number): Matrix {
    const { tf } = this;
    const momentum = tf.add<Matrix>(gradient, tf.mul(this.accumulate(name, gradient, MUON_MOMENTUM), MUON_MOMENTUM));
    const unit = tf.mul<Matrix>(momentum, tf.rsqrt(tf.add(this.squares(momentum), 1e-20)));
    const [rows, columns] = unit.shape;
    const tall = rows > columns;
    const side = Math.min(rows, columns);
    const diagonal = new Float32Array(side * side);
    for (let i = 0; i < side; i++) diagonal[i * (side + 1)] = NEWTON_SCHULZ.constant;
    const constant = tf.tensor2d(diagonal, [side, side]);
    let gram = tf.matMul(unit, unit, tall, !tall);
    let whitening: Matrix | undefined;
    for (let round = 1; round <= NEWTON_SCHULZ.rounds; round++) {
      const square = tf.mul(tf.matMul(gram, gram), NEWTON_SCHULZ.square);
      const factor = tf.addN([constant, tf.mul(gram, NEWTON_SCHULZ.linear), square]) as Matrix;
      whitening = whitening ? tf.matMul<Matrix>(factor, whitening) : factor;
      if (round < NEWTON_SCHULZ.rounds) gram = tf.matMul(factor, tf.matMul(gram, factor));
    }
    const scaled = tf.mul(whitening ?? constant, rate * MUON_STEP_SIZE * Math.sqrt(Math.max(rows, columns)));
    return tall ? tf.matMul(unit, scaled) : tf.matMul(scaled, unit);
  }
}
