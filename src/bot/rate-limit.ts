/** Allows each key so many uses in any window of time. It lives in memory, and forgets keys that fall idle. */
export class RateLimit {
  /** In order of last use. */
  private readonly uses = new Map<string, number[]>();

  constructor(
    private readonly most: number,
    private readonly windowMs: number,
  ) {}

  /** Counts a use and returns 0, or counts nothing and returns the milliseconds to wait. */
  take(key: string, at: number = Date.now()): number {
    for (const [idle, times] of this.uses) {
      if (Math.max(...times) + this.windowMs > at) break;
      this.uses.delete(idle);
    }
    const recent = (this.uses.get(key) ?? []).filter((time) => Math.abs(at - time) < this.windowMs);
    if (recent.length >= this.most) return Math.min(...recent) + this.windowMs - at;
    this.uses.delete(key);
    this.uses.set(key, [...recent, at]);
    return 0;
  }
}
