import { messageOf } from "../../errors.js";
import type { Bot } from "../bot.js";
import type { DailyTarget } from "../daily.js";
import { formatTimeOfDay } from "../local-time.js";
import type { Platform } from "../platform.js";
import { PlatformError } from "../platform-error.js";
import { MINUTE, pause, SECOND } from "../time.js";
import type { FeedAddress, Network } from "./network.js";
import { FeedOutlet } from "./outlet.js";
import { Poller } from "./poller.js";
import type { FeedSettings } from "./settings.js";

const FAILING_BEFORE_ALERT_MS: number = 30 * MINUTE;

/** An account that posts on its own timeline and polls for mentions: X, Bluesky or Mastodon. */
export class FeedPlatform<Target> implements Platform<FeedAddress<Target>> {
  readonly outlet: FeedOutlet<Target>;
  private readonly poller: Poller<Target>;
  private stopping = new AbortController();
  private polling?: Promise<void>;
  private notBefore = 0;
  private failingSince?: number;

  constructor(
    private readonly bot: Bot,
    private readonly network: Network<Target>,
    private readonly settings: FeedSettings,
  ) {
    this.outlet = new FeedOutlet(bot, network, settings.layout);
    this.poller = new Poller(bot, settings.name, network);
  }

  async start(): Promise<void> {
    const { name, pollMs } = this.settings;
    if (this.stopping.signal.aborted) this.stopping = new AbortController();
    const { signal } = this.stopping;
    try {
      const { handle } = await this.network.signIn();
      this.bot.log.info({ platform: name }, `Signed in as @${handle}: ${this.duties()}`);
    } catch (error) {
      // An empty balance is mended without a restart, unlike a wrong token.
      if (!(error instanceof PlatformError && error.kind === "operator" && error.retryAt)) throw error;
      this.bot.health.report(name, error);
    }
    if (pollMs === undefined || this.polling || signal.aborted) return;
    const first = this.poll();
    this.polling = first.then(() => this.pollEvery(pollMs, signal));
    await first;
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.polling;
    this.polling = undefined;
  }

  /** Reads and answers new mentions, unless the platform is resting. Never rejects. */
  async poll(): Promise<void> {
    const { name } = this.settings;
    if (this.bot.health.isPaused(name) || Date.now() < this.notBefore) return;
    try {
      await this.poller.poll(this.stopping.signal);
      this.failingSince = undefined;
    } catch (error) {
      this.bot.health.report(name, error);
      if (error instanceof PlatformError && (error.retryAt || error.kind === "operator")) {
        this.notBefore = error.retryAt ?? 0;
        return;
      }
      this.failingSince ??= Date.now();
      if (Date.now() - this.failingSince >= FAILING_BEFORE_ALERT_MS)
        await this.bot.alerts.raise(name, `Mentions have been unreadable for a while: ${messageOf(error)}`);
    }
  }

  async check(): Promise<string> {
    const { handle } = await this.network.signIn();
    return [`@${handle}: ${this.duties()}`, ...(await this.network.inspect())].join("; ");
  }

  async dailyTargets(): Promise<DailyTarget<FeedAddress<Target>>[]> {
    const { daily, name } = this.settings;
    return daily ? [{ ...daily, platform: name, id: "account", address: {} }] : [];
  }

  manualAddress(): FeedAddress<Target> {
    return {};
  }

  private duties(): string {
    const { pollMs, daily } = this.settings;
    return [
      pollMs === undefined ? "replies are off" : `reads mentions every ${pollMs / SECOND} s`,
      daily ? `posts daily at ${formatTimeOfDay(daily.minutes)} ${daily.timeZone}` : "no DAILY_TIME is set",
    ].join(", ");
  }

  private async pollEvery(ms: number, signal: AbortSignal): Promise<void> {
    while (await pause(ms, signal)) await this.poll();
  }
}
