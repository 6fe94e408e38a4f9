import { randomUUID } from "node:crypto";
import { type Backend, TRANSIENT } from "./backend.js";
import { guarded } from "./guard.js";

const PREFIX = `${TRANSIENT}leases:`;

/** Names that one process at a time may hold. For Redis only: it ends them by its own clock, so machines may differ. */
export class Leases {
  /** Names this process. */
  readonly holder: string = randomUUID();

  constructor(private readonly backend: Backend) {}

  /** Takes a free lease or renews this process's own, and says whether it has it. */
  take(name: string, ms: number): Promise<boolean> {
    const { backend, holder } = this;
    const swapFrom = (expected?: string): Promise<boolean> => backend.swap(PREFIX + name, expected, holder, ms);
    return guarded(backend, async () => (await swapFrom(holder)) || swapFrom(undefined));
  }

  async release(name: string): Promise<void> {
    await guarded(this.backend, () => this.backend.swap(PREFIX + name, this.holder, undefined));
  }

  /** The leases that any process holds now. */
  async held(namePrefix = ""): Promise<string[]> {
    const entries = await guarded(this.backend, () => this.backend.entries(PREFIX + namePrefix));
    return entries.map(([key]) => key.slice(PREFIX.length));
  }
}
