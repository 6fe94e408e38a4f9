import { createHash } from "node:crypto";
import type { Store, Table } from "./store/store.js";

export interface Use {
  /** The same use may be offered again, as after a crash, and is then not counted twice. */
  readonly id: string;
  readonly sentAt: number;
}

const digest = (text: string): string => createHash("sha256").update(text).digest("base64url").slice(0, 16);

/** Allows each key so many uses in any window of time, over all the processes on a store. */
export class RateLimit {
  /** Digests stand in for ids, so that nothing here names a person. */
  private readonly uses: Table<Use[]>;

  constructor(
    store: Store,
    name: string,
    private readonly most: number,
    private readonly windowMs: number,
  ) {
    this.uses = store.transientTable(name, windowMs);
  }

  /** Counts a use and returns 0, or counts nothing and returns the milliseconds to wait. */
  async take(key: string, { id: plainId, sentAt }: Use): Promise<number> {
    const { most, windowMs } = this;
    if (windowMs === 0) return 0;
    const id = digest(plainId);
    const isCounted = (uses: Use[]): boolean => uses.some((use) => use.id === id);
    const near = (uses: Use[]): Use[] => uses.filter((use) => Math.abs(sentAt - use.sentAt) < windowMs);
    const uses = await this.uses.update(digest(key), (known = []) => {
      if (isCounted(known) || near(known).length >= most) return known;
      // An old message that is read late must not wipe out the count of newer ones.
      const kept = known.filter((use) => sentAt - use.sentAt < windowMs);
      return [...kept, { id, sentAt }];
    });
    return isCounted(uses) ? 0 : Math.min(...near(uses).map((use) => use.sentAt)) + windowMs - sentAt;
  }
}
