import { pathToFileURL } from "node:url";
import { Piscina } from "piscina";
import { UserError } from "../errors.js";
import { packagePath } from "../package-files.js";
import type { Runtime } from "./model/step-model.js";
import type { Poem, PoemRequest, PoemWriter } from "./poem.js";
import type { WorkerReply } from "./worker.js";
import type { WriterOptions } from "./writer.js";

export interface PoolOptions extends WriterOptions {
  /** Poems written at once; 1 by default. Each thread holds its own copy of the model. */
  readonly threads?: number;
}

type Workers = Piscina<PoemRequest | undefined, WorkerReply>;

async function ask(workers: Workers, request?: PoemRequest): Promise<{ runtime: Runtime; poem?: Poem }> {
  const reply = await workers.run(request);
  if ("refusal" in reply) throw new UserError(reply.refusal);
  return reply;
}

/** Writes poems on worker threads, so that the event loop stays free. */
export class WriterPool implements PoemWriter {
  private constructor(
    private readonly workers: Workers,
    readonly threads: number,
    readonly runtime: Runtime,
  ) {}

  static async open({ threads = 1, model, runtime }: PoolOptions = {}): Promise<WriterPool> {
    const workers: Workers = new Piscina({
      filename: pathToFileURL(packagePath("dist", "src", "engine", "worker.js")).href,
      minThreads: threads,
      maxThreads: threads,
      workerData: { model, runtime },
      // Otherwise an idle worker sleeps where the runtime's timers cannot fire.
      atomics: "disabled",
      // Left to its defaults, V8 lets the heap take 80 MB more than the search needs.
      resourceLimits: { maxYoungGenerationSizeMb: 8, maxOldGenerationSizeMb: 400 },
    });
    try {
      const loaded = await Promise.all(Array.from({ length: threads }, () => ask(workers)));
      return new WriterPool(workers, threads, loaded[0].runtime);
    } catch (error) {
      await workers.close();
      throw error;
    }
  }

  async write(request: PoemRequest): Promise<Poem> {
    return (await ask(this.workers, request)).poem as Poem;
  }

  /** Lets the poems in hand finish. */
  close(): Promise<void> {
    return this.workers.close();
  }
}
