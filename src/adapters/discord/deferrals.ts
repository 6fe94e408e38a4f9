import {
  type APIMessage,
  MessageFlags,
  type REST,
  type RESTPatchAPIWebhookWithTokenMessageJSONBody,
  type RepliableInteraction,
  Routes,
} from "discord.js";
import type { Bot } from "../../bot/bot.js";
import type { Order } from "../../bot/delivery.js";
import { PlatformError } from "../../bot/platform-error.js";
import type { Ticket } from "../../bot/queue.js";
import { StoreError, type Table } from "../../bot/store/store.js";
import { DAY, withTimeout } from "../../bot/time.js";
import type { Poem } from "../../engine/poem.js";
import { UserError } from "../../errors.js";
import { discordError, isSpent } from "./errors.js";
import { DISCORD } from "./kind.js";
import { asPlainText, buttonsFor, poemContent } from "./poem-message.js";
import type { Records } from "./records.js";
import { hasServer, type Shards } from "./shards.js";

export const APOLOGY = "Something went wrong on my side. Please try again in a little while.";
/** A slow store must not cost the acknowledgement. */
const RECORD_WAIT_MS = 400;

export interface OwedPoem {
  readonly order: Order;
  readonly ticket: Ticket;
  /** Where it is stored for its buttons. */
  readonly key: string;
}

interface Deferral {
  readonly applicationId: string;
  readonly token: string;
  readonly serverId?: string;
  readonly poem?: OwedPoem;
}

type Answer = RESTPatchAPIWebhookWithTokenMessageJSONBody;

/** Sees that no reply is left "thinking": each is on record from before it is deferred until it is filled in. */
export class Deferrals {
  private readonly stored: Table<Deferral>;
  private readonly inHand = new Map<string, Deferral>();

  constructor(
    private readonly bot: Bot,
    private readonly records: Records,
    private readonly rest: () => REST,
    private readonly shards?: Shards,
  ) {
    // Past the token's 15 minutes, so that a miss is still counted.
    this.stored = bot.store.transientTable("discord-deferrals", DAY);
  }

  /** Rejects with a `StoreError`, and does not defer, if the store refuses the record. A slow store is not waited for. */
  async defer(interaction: RepliableInteraction, isPrivate: boolean, poem?: OwedPoem): Promise<void> {
    const { id, applicationId, token, guildId } = interaction;
    const deferral = { applicationId, token, serverId: guildId ?? undefined, poem };
    this.inHand.set(id, deferral);
    await withTimeout(this.stored.set(id, deferral), RECORD_WAIT_MS).catch((error) => {
      this.report(error);
      if (!(error instanceof StoreError)) return;
      this.inHand.delete(id);
      throw error;
    });
    await interaction.deferReply({ flags: isPrivate ? MessageFlags.Ephemeral : undefined });
  }

  /** Stores the poem for its buttons, and lays it out. If a stand-in has answered meanwhile, its poem stays. */
  async answerWith(
    written: Poem,
    key: string,
  ): Promise<{ content: string; components: ReturnType<typeof buttonsFor> }> {
    const poem = await this.records.poems
      .update(key, (known) => known ?? written)
      .catch((error) => {
        // A poem with dead buttons is better than none.
        this.report(error);
        return written;
      });
    return { content: poemContent(poem), components: buttonsFor(key) };
  }

  has(id: string): boolean {
    return this.inHand.has(id);
  }

  /** Drops a call's record, after filling in its reply unless that is over and done with. Never rejects. */
  async settle(id: string, isOver: boolean, deferral = this.inHand.get(id)): Promise<void> {
    if (!deferral) return;
    this.inHand.set(id, deferral);
    try {
      if (!isOver) await this.fillIn(id, deferral);
      await this.stored.delete(id);
    } catch (error) {
      this.report(error);
    } finally {
      this.inHand.delete(id);
    }
  }

  /** Takes up the calls that a crash or an outage left. */
  async resume(): Promise<void> {
    const left = [...(await this.stored.entries())].filter(
      ([id, { serverId }]) => !this.has(id) && hasServer(this.shards, serverId),
    );
    await Promise.all(left.map(([id, deferral]) => this.settle(id, false, deferral)));
  }

  private async fillIn(id: string, { applicationId, token, poem }: Deferral): Promise<void> {
    const route = Routes.webhookMessage(applicationId, token);
    const isThinking = async (): Promise<boolean> => {
      const { flags = 0 } = (await this.rest().get(route, { auth: false })) as APIMessage;
      return Boolean(flags & MessageFlags.Loading);
    };
    try {
      if (!(await isThinking())) return;
      const answer = poem ? await this.write(poem) : { content: APOLOGY };
      // Writing can take long enough for a stand-in to answer, and its poem must not give way to an apology.
      if (poem && !answer.components && !(await isThinking())) return;
      const body = { ...answer, flags: MessageFlags.SuppressEmbeds, allowed_mentions: { parse: [] } };
      await this.rest().patch(route, { auth: false, body });
      this.bot.metrics.posts.inc({ platform: DISCORD, kind: "command" });
    } catch (thrown) {
      const { kind, message } = discordError(thrown);
      if (isSpent(thrown) || kind === "refused" || kind === "gone")
        return this.bot.health.missed(DISCORD, "command", "A command can no longer be answered.", { id });
      // The token is the call's own, so its failure must not rest the whole platform.
      throw new PlatformError("later", message);
    }
  }

  private async write({ order, ticket, key }: OwedPoem): Promise<Answer> {
    try {
      return await this.answerWith((await this.records.poems.get(key)) ?? (await this.bot.write(order, ticket)), key);
    } catch (error) {
      if (error instanceof UserError) return { content: asPlainText(error.message) };
      this.report(error);
      return { content: APOLOGY };
    }
  }

  private report(error: unknown): void {
    this.bot.health.report(DISCORD, error);
  }
}
