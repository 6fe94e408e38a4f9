import type { Scalar, Tensor, Variable } from "@tensorflow/tfjs-core";
import type { Shape } from "../engine/model/files.js";
import type { Random } from "../random.js";
import type { Batch } from "./batches.js";
import { type LayerState, lstmLayer } from "./lstm.js";
import type { Products } from "./products.js";
import type { Matrix, TensorFlow } from "./tensorflow.js";
import { INPUT_SCALE, NORM_EPSILON, type Weights } from "./weights.js";
import type { WordSample } from "./word-sample.js";

export type Matrices = Record<string, Matrix>;
export type Dropout = (values: Matrix) => Matrix;

/** Masks are cut from one pool at random offsets: drawing each afresh would slow training by a tenth. */
export function pooledDropout(tf: TensorFlow, rate: number, size: number, random: Random): Dropout {
  const pool = Float32Array.from({ length: 2 * size }, () => (random.chance(rate) ? 0 : 1 / (1 - rate)));
  return (values) => {
    const start = random.below(size);
    return tf.mul(values, tf.tensor2d(pool.subarray(start, start + values.size), values.shape));
  };
}

export function toMatrices(tf: TensorFlow, weights: Weights): Matrices {
  return Object.fromEntries(
    Object.entries(weights).map(([name, { values, shape }]) => [name, tf.tensor2d(values, shape)]),
  );
}

export function toWeights(tf: TensorFlow, matrices: Matrices): Weights {
  // Reading a copy keeps the backend from caching the values of the original.
  const read = (matrix: Matrix): Float32Array => {
    const copy = tf.tidy(() => tf.add(matrix, 0));
    const values = copy.dataSync<"float32">();
    copy.dispose();
    return values;
  };
  return Object.fromEntries(
    Object.entries(matrices).map(([name, it]) => [name, { shape: it.shape, values: read(it) }]),
  );
}

/** The backward language model: embeddings, residual LSTM layers, and an output tied to the embeddings. */
export class Network {
  readonly variables: Record<string, Variable & Matrix> = {};
  private readonly held: Tensor[] = [];

  constructor(
    private readonly tf: TensorFlow,
    private readonly products: Products,
    private readonly shape: Shape,
    weights: Weights,
  ) {
    for (const [name, { values, shape: size }] of Object.entries(weights)) {
      this.variables[name] = tf.tidy(() => tf.variable(tf.tensor2d(values, size)));
    }
  }

  assign(weights: Weights): void {
    const { tf } = this;
    for (const [name, { values, shape }] of Object.entries(weights))
      tf.tidy(() => this.variables[name].assign(tf.tensor2d(values.slice(), shape)));
  }

  startingState(rows: number): LayerState[] {
    const { width, cells, layers } = this.shape;
    return Array.from({ length: layers }, () => ({
      cell: this.tf.zeros([rows, cells]),
      output: this.tf.zeros([rows, width]),
    }));
  }

  /** The log-probability of every word in every slot: [steps × rows, vocabulary]. */
  predict(batch: Batch, state: LayerState[]): Matrix {
    const { tf } = this;
    const { embedding, wordBias } = this.variables;
    return this.scoped(() => {
      const logits = tf.matMul(
        this.read(batch, state, (values) => values),
        embedding,
        false,
        true,
      );
      return tf.logSoftmax(tf.add<Matrix>(logits, tf.reshape(wordBias, [1, -1])));
    });
  }

  /** The mean loss in nats per token, and its gradient for each named variable. */
  gradients(
    batch: Batch,
    state: LayerState[],
    sample: WordSample,
    dropout: Dropout,
    names: readonly string[] = Object.keys(this.variables),
  ): { loss: number; gradients: Matrices } {
    const { tf } = this;
    const { embedding, wordBias } = this.variables;
    const lossOf = (): Scalar => {
      const ids = tf.tensor1d(sample.ids, "int32");
      const logWeights = tf.tensor2d(sample.logWeights, [sample.ids.length, 1]);
      const columns = new Map(Array.from(sample.ids, (id, column) => [id, column]));
      const targets = batch.targets.map((id) => columns.get(id) ?? 0);
      const bias = tf.add<Matrix>(tf.gather(wordBias, ids), logWeights);
      return this.crossEntropy(this.read(batch, state, dropout), tf.gather(embedding, ids), bias, targets);
    };
    return this.scoped(() => {
      const { value, grads } = tf.variableGrads(
        lossOf,
        names.map((name) => this.variables[name]),
      );
      const named = names.map((name) => [name, grads[this.variables[name].name]]);
      return { loss: value.dataSync()[0], gradients: Object.fromEntries(named) };
    });
  }

  private scoped<T extends Matrix | { loss: number; gradients: Matrices }>(work: () => T): T {
    const result = this.tf.tidy(work);
    this.tf.dispose(this.held.splice(0));
    this.products.release();
    return result;
  }

  /** What each slot offers the output embeddings: [steps × rows, width]. */
  private read(batch: Batch, state: LayerState[], dropout: Dropout): Matrix {
    const { tf, variables } = this;
    const slots = batch.inputs.length;
    const given = tf.tensor2d(batch.contexts, [slots, batch.contexts.length / slots]);
    // A voice is learned as a shift of every context.
    const contexts = variables.contextShift ? tf.add<Matrix>(given, variables.contextShift) : given;
    const carried = tf.split<Matrix>(tf.tensor2d(batch.carried, [slots, 1]), batch.steps);
    this.held.push(...carried.map(tf.keep));
    const words = tf.mul<Matrix>(tf.gather(variables.embedding, tf.tensor1d(batch.inputs, "int32")), INPUT_SCALE);
    let stream = tf.add<Matrix>(dropout(words), this.dense(contexts, variables.inputContext));
    state.forEach((layerState, i) => {
      const layer = {
        input: this.normalize(stream),
        kernel: tf.concat<Matrix>([variables[`input${i}`], variables[`recurrent${i}`]]),
        bias: variables[`gateBias${i}`],
        projection: variables[`projection${i}`],
        carried,
      };
      stream = tf.add(stream, dropout(lstmLayer(tf, this.products, layer, layerState, this.held)));
    });
    return this.dense(this.normalize(tf.add(stream, this.dense(contexts, variables.outputContext))), variables.output);
  }

  private normalize(values: Matrix): Matrix {
    const { tf } = this;
    const meanProduct = (a: Tensor, b: Tensor): Tensor => tf.mul(tf.sum(tf.mul(a, b), 1, true), 1 / values.shape[1]);
    return tf.customGrad<Matrix>(() => {
      const scale = tf.rsqrt(tf.add(meanProduct(values, values), NORM_EPSILON));
      const value = tf.mul<Matrix>(values, scale);
      const unit = tf.clone(value);
      this.held.push(tf.keep(scale), tf.keep(unit));
      return { value, gradFunc: (dy: Tensor) => tf.mul(tf.sub(dy, tf.mul(unit, meanProduct(dy, unit))), scale) };
    })(values);
  }

  private dense(input: Matrix, weight: Matrix): Matrix {
    const { pack, multiply } = this.products;
    return this.tf.customGrad<Matrix>(() => {
      const [left, right] = [pack(input), pack(weight)];
      const gradFunc = (dy: Matrix): Tensor[] => {
        const packed = pack(dy);
        return [multiply(packed, right, "right"), multiply(left, packed, "left")];
      };
      return { value: multiply(left, right), gradFunc };
    })(input, weight);
  }

  /** @param targets Rows of `words` and `bias`. */
  private crossEntropy(outputs: Matrix, words: Matrix, bias: Matrix, targets: Int32Array): Scalar {
    const { tf } = this;
    const { pack, multiply } = this.products;
    const [slots, size] = [targets.length, words.shape[0]];
    return tf.customGrad(() => {
      const [left, right] = [pack(outputs), pack(words)];
      const probabilities = tf.softmax(tf.add<Matrix>(multiply(left, right, "right"), tf.reshape(bias, [1, size])));
      const places = tf.tensor1d(
        targets.map((column, slot) => slot * size + column),
        "int32",
      );
      const hits = tf.gather(tf.reshape(probabilities, [-1]), places);
      const errors = tf.sub<Matrix>(probabilities, tf.oneHot(tf.tensor1d(targets, "int32"), size, 1, 0, "float32"));
      const packed = pack(errors);
      const dBias = tf.keep(tf.reshape(tf.sum(errors, 0), [size, 1]));
      this.held.push(dBias);
      const gradFunc = (dy: Tensor): Tensor[] =>
        [multiply(packed, right), multiply(packed, left, "left"), dBias].map((part) => tf.mul(part, tf.div(dy, slots)));
      return { value: tf.neg(tf.mean<Scalar>(tf.log(tf.add(hits, 1e-12)))), gradFunc };
    })(outputs, words, bias);
  }
}
