import type { Matrix, TensorFlow } from "./tensorflow.js";

/** Matrix products. An operand is packed once, however many products use it. */
export interface Products<Packed = unknown> {
  pack(matrix: Matrix): Packed;
  multiply(left: Packed, right: Packed, transpose?: "left" | "right"): Matrix;
  /** Frees everything packed so far. */
  release(): void;
}

export function float32Products(tf: TensorFlow): Products<Matrix> {
  const held: Matrix[] = [];
  return {
    pack: (matrix) => held[held.push(tf.keep(tf.clone(matrix))) - 1],
    multiply: (left, right, transpose) => tf.matMul(left, right, transpose === "left", transpose === "right"),
    release: () => tf.dispose(held.splice(0)),
  };
}

interface NativeTensor {
  id: number;
}
interface NativeBackend {
  binding: {
    TF_ATTR_TYPE: number;
    TF_ATTR_BOOL: number;
    executeOp(name: string, attributes: object[], inputs: number[], outputs: number): NativeTensor[];
    deleteTensor(id: number): void;
  };
  getInputTensorIds(tensors: Matrix[]): number[];
  createOutputTensor(tensor: NativeTensor): Matrix;
}

// TensorFlow's DataType numbers.
const FLOAT32 = 1;
const BFLOAT16 = 14;

/** Twice as fast on processors with AVX-512 BF16. tfjs has no such type, so this calls its binding. */
export function bfloat16Products(tf: TensorFlow): Products<number> {
  const backend = tf.backend() as unknown as NativeBackend;
  const { binding } = backend;
  const run = (name: string, attributes: Record<string, number | boolean>, inputs: number[]): NativeTensor => {
    const typed = Object.entries(attributes).map(([key, value]) => ({
      name: key,
      type: typeof value === "boolean" ? binding.TF_ATTR_BOOL : binding.TF_ATTR_TYPE,
      value,
    }));
    return binding.executeOp(name, typed, inputs, 1)[0];
  };
  const held: number[] = [];
  return {
    pack(matrix: Matrix): number {
      const { id } = run("Cast", { SrcT: FLOAT32, DstT: BFLOAT16 }, backend.getInputTensorIds([matrix]));
      held.push(id);
      return id;
    },
    multiply(left: number, right: number, transpose?: "left" | "right"): Matrix {
      const options = { T: BFLOAT16, transpose_a: transpose === "left", transpose_b: transpose === "right" };
      const { id } = run("MatMul", options, [left, right]);
      const product = run("Cast", { SrcT: BFLOAT16, DstT: FLOAT32 }, [id]);
      binding.deleteTensor(id);
      return backend.createOutputTensor(product);
    },
    release(): void {
      for (const id of held.splice(0)) binding.deleteTensor(id);
    },
  };
}
