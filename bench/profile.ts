// Where a sonnet's time goes: npx tsx bench/profile.ts [TOPIC...]
// The runtime's own profiler times the graph's operations. It slows the calls, so a plain run gives the totals.
import "../src/engine/model/no-telemetry.js";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InferenceSession } from "onnxruntime-node";
import { Writer } from "sonneteer";

const topics = process.argv.length > 2 ? process.argv.slice(2) : ["lantern", "my bicycle", "doubt", "soup", "harbor"];
const folder = mkdtempSync(join(tmpdir(), "sonneteer-profile-"));
const create = InferenceSession.create.bind(InferenceSession);

/** Milliseconds per sonnet, in all and inside the runtime. */
async function time(extra: InferenceSession.SessionOptions): Promise<{ total: number; inRuntime: number }> {
  let inRuntime = 0;
  const sessions: InferenceSession[] = [];
  const timed = async (graph: Uint8Array, options: InferenceSession.SessionOptions): Promise<InferenceSession> => {
    const session = await create(graph, {
      ...options,
      ...extra,
      profileFilePrefix: join(folder, `${sessions.length}`),
    });
    const run = session.run.bind(session);
    session.run = async (feeds: InferenceSession.FeedsType): Promise<InferenceSession.ReturnType> => {
      const started = performance.now();
      const output = await run(feeds);
      inRuntime += performance.now() - started;
      return output;
    };
    sessions.push(session);
    return session;
  };
  Object.assign(InferenceSession, { create: timed });
  const writer = await Writer.open({ runtime: "native" });
  if (!extra.enableProfiling) for (const topic of ["morning", "night"]) await writer.write({ topic });
  inRuntime = 0;
  const started = performance.now();
  for (const topic of topics) await writer.write({ topic, seed: 1 });
  const total = performance.now() - started;
  if (extra.enableProfiling) for (const session of sessions) session.endProfiling();
  return { total: total / topics.length, inRuntime: inRuntime / topics.length };
}

const { total, inRuntime } = await time({});
await time({ enableProfiling: true });
const events: { cat: string; dur: number; args: { op_name?: string } }[] = readdirSync(folder).flatMap((file) =>
  JSON.parse(readFileSync(join(folder, file), "utf8")),
);
rmSync(folder, { recursive: true });
const inOperations = (names: RegExp): number =>
  events.reduce((sum, { cat, dur, args }) => sum + (cat === "Node" && names.test(args.op_name ?? "") ? dur : 0), 0) /
  1000 /
  topics.length;

const [products, softmax] = [inOperations(/MatMul|Gemm/), inOperations(/Softmax/)];
console.log("| Part | ms | Share |\n|---|---|---|");
for (const [part, ms] of Object.entries({
  "Matrix products": products,
  Softmax: softmax,
  "The rest of the runtime": inRuntime - products - softmax,
  "The search, in TypeScript": total - inRuntime,
  "One sonnet": total,
}))
  console.log(`| ${part} | ${ms.toFixed(0)} | ${((100 * ms) / total).toFixed(0)}% |`);
