import "./model/no-telemetry.js";
import { pathToFileURL } from "node:url";
import pLimit, { type LimitFunction } from "p-limit";
import { Piscina } from "piscina";
import { UserError } from "../errors.js";
import { packagePath } from "../package-files.js";
import type { Runtime } from "./model/step-model.js";
import { ownVoicesData } from "./own-voices.js";
import type { Poem, PoemRequest, PoemWriter } from "./poem.js";
import type { WorkerReply } from "./worker.js";
import type { WriterOptions } from "./writer.js";

export interface PoolOptions extends WriterOptions {
  /** Poems written at once; 1 by default. Each thread holds its own copy of the model. */
  readonly threads?: number;
  /** A thread that takes longer than this over one poem counts as stuck; 30 seconds by default. */
  readonly patienceMs?: number;
}

type Workers = Piscina<PoemRequest | undefined, WorkerReply>;

function accepted(reply: WorkerReply): { runtime: Runtime; poem?: Poem } {
  if ("refusal" in reply) throw new UserError(reply.refusal);
  return reply;
}

/** Writes poems on worker threads. One that crashes or sticks is replaced, and its request is tried once more. */
export class WriterPool implements PoemWriter {
  /** Requests wait here and not among the workers, so that waiting is not taken for being stuck. */
  private readonly inTurn: LimitFunction;
  private readonly inHand = new Set<Promise<unknown>>();

  private constructor(
    private readonly workers: Workers,
    readonly threads: number,
    readonly runtime: Runtime,
    private readonly patienceMs: number,
  ) {
    this.inTurn = pLimit(threads);
  }

  static async open({ threads = 1, patienceMs = 30_000, model, runtime }: PoolOptions = {}): Promise<WriterPool> {
    const workers: Workers = new Piscina({
      filename: pathToFileURL(packagePath("dist", "src", "engine", "worker.js")).href,
      minThreads: threads,
      maxThreads: threads,
      workerData: { model, runtime, dataFolder: ownVoicesData() },
      // Otherwise an idle worker sleeps where the runtime's timers cannot fire.
      atomics: "disabled",
      // Left to its defaults, V8 lets the heap take 80 MB more than the search needs.
      resourceLimits: { maxYoungGenerationSizeMb: 8, maxOldGenerationSizeMb: 400 },
    });
    // A thread that dies while idle is replaced too, but its error would end the process if nothing listened.
    workers.on("error", () => {});
    try {
      const loaded = await Promise.all(Array.from({ length: threads }, () => workers.run(undefined).then(accepted)));
      return new WriterPool(workers, threads, loaded[0].runtime, patienceMs);
    } catch (error) {
      await workers.close();
      throw error;
    }
  }

  async write(request: PoemRequest): Promise<Poem> {
    const attempt = (): Promise<WorkerReply> =>
      this.workers.run(request, { signal: AbortSignal.timeout(this.patienceMs) });
    const reply = this.inTurn(() => attempt().catch(attempt));
    this.inHand.add(reply);
    return accepted(await reply.finally(() => this.inHand.delete(reply))).poem as Poem;
  }

  /** Lets the poems in hand finish. */
  async close(): Promise<void> {
    await Promise.allSettled(this.inHand);
    await this.workers.close();
  }
}
