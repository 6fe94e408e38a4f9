import protobuf from "protobufjs";

// The few fields of the ONNX file format that the step graph uses.
const SCHEMA = `
  syntax = "proto2";
  message Model { optional int64 irVersion = 1; optional Graph graph = 7; repeated Opset opsets = 8; }
  message Opset { optional string domain = 1; optional int64 version = 2; }
  message Graph {
    repeated Node nodes = 1; optional string name = 2; repeated Tensor tensors = 5;
    repeated Port inputs = 11; repeated Port outputs = 12;
  }
  message Node {
    repeated string inputs = 1; repeated string outputs = 2; optional string op = 4;
    repeated Attribute attributes = 5; optional string domain = 7;
  }
  message Attribute { optional string name = 1; optional int64 int = 3; repeated int64 ints = 8; optional int32 type = 20; }
  message Tensor { repeated int64 dims = 1; optional int32 type = 2; optional string name = 8; optional bytes data = 9; }
  message Port { optional string name = 1; optional PortType type = 2; }
  message PortType { optional TensorType tensor = 1; }
  message TensorType { optional int32 type = 1; }
`;
const Model: protobuf.Type = protobuf.parse(SCHEMA).root.lookupType("Model");

export const ELEMENT = { float32: 1, int8: 3, int32: 6 } as const;
const ATTRIBUTE = { int: 2, ints: 7 } as const;
const RUNTIME_DOMAIN = "com.microsoft";

export interface StoredTensor {
  readonly name: string;
  readonly dims: readonly number[];
  readonly type: number;
  readonly data: Uint8Array;
}
type Attributes = Record<string, number | number[]>;

/** Collects the operations and constants of an ONNX graph. Values are known by their names. */
export class GraphBuilder {
  private readonly nodes: object[] = [];
  private readonly tensors: StoredTensor[] = [];

  constant(name: string, dims: readonly number[], values: Float32Array | Int8Array): string {
    const type = values instanceof Int8Array ? ELEMENT.int8 : ELEMENT.float32;
    this.tensors.push({ name, dims, type, data: new Uint8Array(values.buffer, values.byteOffset, values.byteLength) });
    return name;
  }

  op(op: string, inputs: string[], attributes: Attributes = {}, output = `${op}${this.nodes.length}`): string {
    return this.add(op, inputs, attributes, [output])[0];
  }

  /** Cuts a matrix's columns into pieces of the given sizes. */
  split(input: string, sizes: number[]): string[] {
    const outputs = sizes.map((_, i) => `Split${this.nodes.length}.${i}`);
    return this.add("Split", [input], { axis: 1, split: sizes }, outputs);
  }

  encode(inputs: Record<string, number>, outputs: string[]): Uint8Array {
    const port = (name: string, type: number): object => ({ name, type: { tensor: { type } } });
    const graph = {
      name: "step",
      nodes: this.nodes,
      tensors: this.tensors,
      inputs: Object.entries(inputs).map(([name, type]) => port(name, type)),
      outputs: outputs.map((name) => port(name, ELEMENT.float32)),
    };
    const opsets = [
      { domain: "", version: 12 },
      { domain: RUNTIME_DOMAIN, version: 1 },
    ];
    return Model.encode({ irVersion: 7, graph, opsets }).finish();
  }

  private add(op: string, inputs: string[], attributes: Attributes, outputs: string[]): string[] {
    const encoded = Object.entries(attributes).map(([name, value]) =>
      Array.isArray(value) ? { name, ints: value, type: ATTRIBUTE.ints } : { name, int: value, type: ATTRIBUTE.int },
    );
    const domain = op === "DynamicQuantizeMatMul" ? RUNTIME_DOMAIN : "";
    this.nodes.push({ op, domain, inputs, outputs, attributes: encoded });
    return outputs;
  }
}

export function storedTensors(file: Uint8Array): StoredTensor[] {
  return Model.toObject(Model.decode(file), { longs: Number, arrays: true }).graph.tensors;
}
