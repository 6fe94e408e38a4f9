import { messageOf } from "../errors.js";
import type { Log } from "./log.js";
import { HOUR, SECOND } from "./time.js";

const QUIET_MS: number = 6 * HOUR;

/** Tells the operator what only they can mend, in the log and at their webhook. */
export class Alerts {
  /** In memory, since the store may be what is wrong. */
  private readonly raisedAt = new Map<string, number>();

  constructor(
    private readonly log: Log,
    private readonly hideSecrets: (text: string) => string,
    private readonly webhook?: string,
  ) {}

  /** The same alert goes out at most once in six hours. Never rejects. */
  async raise(subject: string, message: string): Promise<void> {
    const text = this.hideSecrets(`Sonneteer, ${subject}: ${message}`);
    for (const [old, at] of this.raisedAt) if (Date.now() - at >= QUIET_MS) this.raisedAt.delete(old);
    if (this.raisedAt.has(text)) return;
    this.raisedAt.set(text, Date.now());
    this.log.error({ alert: subject }, message);
    if (!this.webhook) return;
    try {
      const response = await fetch(this.webhook, {
        method: "POST",
        headers: { "content-type": "application/json" },
        // Discord's webhooks read `content`, and Slack's read `text`.
        body: JSON.stringify({ content: text.slice(0, 2000), text, allowed_mentions: { parse: [] } }),
        signal: AbortSignal.timeout(5 * SECOND),
      });
      await response.body?.cancel();
      if (!response.ok) throw new Error(`status ${response.status}`);
    } catch (error) {
      this.log.error(`SONNETEER_ALERT_WEBHOOK did not take the alert: ${messageOf(error)}`);
    }
  }
}
