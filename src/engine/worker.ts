import { workerData } from "piscina";
import { UserError } from "../errors.js";
import type { Runtime } from "./model/step-model.js";
import { useOwnVoices } from "./own-voices.js";
import type { Poem, PoemRequest } from "./poem.js";
import { Writer } from "./writer.js";

/** An error's class does not cross between threads, so a refusal travels as a value. */
export type WorkerReply = { runtime: Runtime; poem?: Poem } | { refusal: string };

useOwnVoices(workerData.dataFolder);
let opening: Promise<Writer> | undefined;

/** With no request, it only loads the model. */
export default async function answer(request?: PoemRequest): Promise<WorkerReply> {
  try {
    opening ??= Writer.open(workerData);
    const writer = await opening;
    return { runtime: writer.runtime, poem: request && (await writer.write(request)) };
  } catch (error) {
    if (error instanceof UserError) return { refusal: error.message };
    throw error;
  }
}
