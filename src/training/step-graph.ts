import type { Shape } from "../engine/model/files.js";
import { ELEMENT, GraphBuilder, storedTensors } from "./onnx-format.js";
import { GATES, INPUT_SCALE, NORM_EPSILON, type Weight, type Weights } from "./weights.js";

const BYTE_RANGE = 127;

/** Words are the embedding's rows; every other matrix has one output per column. */
function scaleIndex(name: string, at: number, columns: number): number {
  return name === "embedding" ? Math.floor(at / columns) : at % columns;
}

function quantize(
  name: string,
  { shape: [rows, columns], values }: Weight,
): { bytes: Int8Array; scales: Float32Array } {
  const scales = new Float32Array(name === "embedding" ? rows : columns).fill(1e-12);
  values.forEach((value, at) => {
    const index = scaleIndex(name, at, columns);
    scales[index] = Math.max(scales[index], Math.abs(value) / BYTE_RANGE);
  });
  const bytes = new Int8Array(values.length).map((_, at) =>
    Math.round(values[at] / scales[scaleIndex(name, at, columns)]),
  );
  return { bytes, scales };
}

/** One step of `Network` as an ONNX graph with 8-bit weights. `StepModel` describes its inputs and outputs. */
export function exportStepGraph({ width, cells, layers }: Shape, weights: Weights): Uint8Array {
  const graph = new GraphBuilder();
  const op = graph.op.bind(graph);
  const float = (name: string): string => graph.constant(name, weights[name].shape, weights[name].values);
  const vector = (name: string): string => graph.constant(name, [weights[name].values.length], weights[name].values);
  const int8 = (name: string): [bytes: string, scales: string] => {
    const { bytes, scales } = quantize(name, weights[name]);
    return [
      graph.constant(name, weights[name].shape, bytes),
      graph.constant(`${name}.scales`, [scales.length], scales),
    ];
  };
  const product = (input: string, matrix: string[], bias?: string): string =>
    op("DynamicQuantizeMatMul", bias ? [input, ...matrix, "", bias] : [input, ...matrix]);
  const epsilon = graph.constant("graph.epsilon", [], Float32Array.of(NORM_EPSILON));
  const inputScale = graph.constant("graph.inputScale", [], Float32Array.of(INPUT_SCALE));
  const normalize = (values: string): string => {
    const meanSquare = op("ReduceMean", [op("Mul", [values, values])], { axes: [1] });
    return op("Div", [values, op("Sqrt", [op("Add", [meanSquare, epsilon])])]);
  };
  const withContext = (values: string, name: string): string =>
    op("Add", [values, op("MatMul", ["context", float(name)])]);

  const [embedding, embeddingScales] = int8("embedding");
  const rowScales = op("Unsqueeze", [op("Mul", [op("Gather", [embeddingScales, "words"]), inputScale])], { axes: [2] });
  const rows = op("Mul", [op("Cast", [op("Gather", [embedding, "words"])], { to: ELEMENT.float32 }), rowScales]);
  let stream = withContext(op("ReduceMean", [rows], { axes: [1], keepdims: 0 }), "inputContext");

  const state = graph.split("state", Array.from({ length: layers }, () => [cells, width]).flat());
  const nextState: string[] = [];
  for (let i = 0; i < layers; i++) {
    const [cell, earlierOutput] = state.slice(2 * i);
    const fromInput = product(normalize(stream), int8(`input${i}`), vector(`gateBias${i}`));
    const gates = op("Add", [fromInput, product(earlierOutput, int8(`recurrent${i}`))]);
    const [write, read, candidate] = graph.split(gates, new Array(GATES).fill(cells));
    const change = op("Mul", [op("Sigmoid", [write]), op("Sub", [op("Tanh", [candidate]), cell])]);
    const nextCell = op("Add", [cell, change]);
    const output = product(op("Mul", [op("Sigmoid", [read]), nextCell]), int8(`projection${i}`));
    nextState.push(nextCell, output);
    stream = op("Add", [stream, output]);
  }
  op("Concat", nextState, { axis: 1 }, "nextState");

  const output = op("MatMul", [normalize(withContext(stream, "outputContext")), float("output")]);
  const logits = product(output, [op("Transpose", [embedding]), embeddingScales], vector("wordBias"));
  op("LogSoftmax", [logits], { axis: 1 }, "scores");
  return graph.encode({ words: ELEMENT.int32, context: ELEMENT.float32, state: ELEMENT.float32 }, [
    "scores",
    "nextState",
  ]);
}

/** The weights of an exported graph, to within its rounding, so that training can go on from it. */
export function importStepGraph(file: Uint8Array): Weights {
  const tensors = new Map(storedTensors(file).map((tensor) => [tensor.name, tensor]));
  const floats = (name: string): Float32Array => new Float32Array(new Uint8Array(tensors.get(name)?.data ?? []).buffer);
  const weights: Weights = {};
  for (const { name, dims, type, data } of tensors.values()) {
    if (name.includes(".")) continue;
    const [rows, columns] = dims.length === 2 ? dims : name === "wordBias" ? [dims[0], 1] : [1, dims[0]];
    const scales = floats(`${name}.scales`);
    const values =
      type === ELEMENT.int8
        ? new Float32Array(new Int8Array(data)).map((byte, at) => byte * scales[scaleIndex(name, at, columns)])
        : floats(name);
    weights[name] = { shape: [rows, columns], values };
  }
  return weights;
}
