import { messageOf } from "../errors.js";
import type { Log } from "./log.js";
import { RateLimit } from "./rate-limit.js";
import { HOUR, SECOND } from "./time.js";

/** Tells the operator what only they can mend, in the log and at their webhook. */
export class Alerts {
  private readonly repeats = new RateLimit(1, 6 * HOUR);

  constructor(
    private readonly log: Log,
    private readonly hideSecrets: (text: string) => string,
    private readonly webhook?: string,
  ) {}

  /** The same alert goes out at most once in six hours. Never rejects. */
  async raise(subject: string, message: string): Promise<void> {
    const text = this.hideSecrets(`Sonneteer, ${subject}: ${message}`);
    if (this.repeats.take(text) > 0) return;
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
