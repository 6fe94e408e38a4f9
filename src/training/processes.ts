import cluster from "node:cluster";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../errors.js";
import type { Member } from "./team.js";

/**
 * Runs this program again until there are `count` of it, and has each do its part. The others end with the first.
 * @param stop Aborted if one of the others dies, so that the first saves the work.
 */
export async function inProcesses(
  count: number,
  out: string,
  stop: AbortController,
  part: (member?: Member) => Promise<void>,
): Promise<void> {
  if (count === 1) return part();
  Object.assign(process.env, { TF_NUM_INTRAOP_THREADS: "1", TF_NUM_INTEROP_THREADS: "1", OMP_NUM_THREADS: "1" });
  const member = { number: cluster.worker?.id ?? 0, of: count, folder: join(out, "exchange.part") };
  if (cluster.isWorker) return part(member).finally(() => cluster.worker?.disconnect());

  const clear = (): void => rmSync(member.folder, { recursive: true, force: true });
  clear();
  const death = new UserError(
    "A training process died, perhaps for want of memory. Run it again to go on, with fewer.",
  );
  const others = Array.from({ length: count - 1 }, () => cluster.fork());
  const exits = others.map((other) => once(other, "exit").then(([code]) => code === 0 || stop.abort(death)));
  try {
    await part(member);
    if (stop.signal.reason === death) throw death;
  } finally {
    for (const other of others) other.process.kill("SIGKILL");
    await Promise.all(exits);
    clear();
  }
}
