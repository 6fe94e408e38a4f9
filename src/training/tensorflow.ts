import { createRequire } from "node:module";
import { resolve } from "node:path";
import util from "node:util";
import type * as Core from "@tensorflow/tfjs-core";
import { messageOf, UserError } from "../errors.js";

export type TensorFlow = typeof Core;
export type Matrix = Core.Tensor2D;

/** @param folder Where tfjs-node is installed, if not beside this package. */
export function loadTensorFlow(folder?: string): TensorFlow {
  // tfjs-node still calls these, which Node 23 removed.
  Object.assign(util, { isNullOrUndefined: (value: unknown) => value == null, isArray: Array.isArray });
  try {
    return createRequire(folder ? resolve(folder, "package.json") : import.meta.url)("@tensorflow/tfjs-node");
  } catch (error) {
    throw new UserError(
      `Training needs @tensorflow/tfjs-node (${messageOf(error).split("\n")[0]}). ` +
        "Install it, or set SONNETEER_TFJS to a folder that has it; docs/training.md shows how.",
    );
  }
}
