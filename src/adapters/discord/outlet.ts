import { setTimeout as sleep } from "node:timers/promises";
import {
  type APIMessage,
  type APITextChannel,
  MessageFlags,
  type REST,
  type RESTPostAPIChannelMessageJSONBody,
  Routes,
  SnowflakeUtil,
} from "discord.js";
import type { Attempt, Content, Delivery, Outlet, Part } from "../../bot/delivery.js";
import { PlatformError } from "../../bot/platform-error.js";
import { MINUTE, SECOND } from "../../bot/time.js";
import { callDiscord } from "./errors.js";
import { asPlainText, buttonsFor, poemContent } from "./poem-message.js";
import { type Address, poemKey, type Records } from "./records.js";
import { fractionOf, type Shards } from "./shards.js";

/** Allows for this machine's clock running ahead of Discord's. */
const CLOCK_SLACK_MS: number = MINUTE;
/** Leaves most of the 50 requests a second to commands, whose answers would otherwise wait behind daily posts. */
const DAILY_SPACING_MS = 65;
const PAGE_SIZE = 100;
const MOST_PAGES = 10;

/** Sends replies and daily posts to channels. */
export class ChannelOutlet implements Outlet<Address> {
  /** Discord remembers a nonce for "a few minutes", and discord.js may spend one of them on its own retries. */
  readonly repeatSafeMs: number = 90 * SECOND;
  private nextDailyAt = 0;

  constructor(
    private readonly rest: () => REST,
    private readonly records: Records,
    private readonly shards?: Shards,
  ) {}

  parts(content: Content, { address }: Delivery<Address>): Part[] {
    if ("notice" in content) return [{ text: asPlainText(content.notice) }];
    return [{ text: `${address.roleId ? `<@&${address.roleId}>\n` : ""}${poemContent(content.poem)}` }];
  }

  async pace({ kind }: Delivery<Address>): Promise<void> {
    if (kind !== "daily") return;
    const waitMs = Math.max(0, this.nextDailyAt - performance.now());
    this.nextDailyAt = performance.now() + waitMs + DAILY_SPACING_MS / fractionOf(this.shards);
    await sleep(waitMs);
  }

  async send({ delivery, content, part, key }: Attempt<Address>): Promise<string> {
    const { channelId, serverId, replyTo, roleId } = delivery.address;
    const body: RESTPostAPIChannelMessageJSONBody = {
      content: part.text,
      allowed_mentions: { parse: [], roles: roleId ? [roleId] : [], replied_user: false },
      message_reference: replyTo ? { message_id: replyTo, fail_if_not_exists: false } : undefined,
      flags: MessageFlags.SuppressEmbeds,
      nonce: key,
      enforce_nonce: true,
    };
    if ("poem" in content) {
      const stored = poemKey({ serverId, userId: delivery.authorId }, key);
      await this.records.poems.set(stored, content.poem);
      body.components = buttonsFor(stored);
    }
    try {
      return (await callDiscord<APIMessage>(this.rest().post(Routes.channelMessages(channelId), { body }))).id;
    } catch (error) {
      // discord.js tries several times and reports only the last, so an earlier try may have got through.
      throw error instanceof PlatformError && error.kind === "later"
        ? new PlatformError("unsure", error.message)
        : error;
    }
  }

  async find({ delivery, part, firstTriedAt }: Attempt<Address>): Promise<string | undefined> {
    const { channelId, replyTo } = delivery.address;
    const channel = await callDiscord<APITextChannel>(this.rest().get(Routes.channel(channelId)));
    let after = SnowflakeUtil.generate({ timestamp: firstTriedAt - CLOCK_SLACK_MS });
    if (BigInt(channel.last_message_id ?? 0) <= after) return undefined;

    for (let page = 0; page < MOST_PAGES; page++) {
      const query = new URLSearchParams({ after: String(after), limit: String(PAGE_SIZE) });
      const messages = await callDiscord<APIMessage[]>(this.rest().get(Routes.channelMessages(channelId), { query }));
      // Without Read Message History the list is empty, whatever the channel holds.
      if (page === 0 && messages.length === 0) break;
      const found = messages.find(
        ({ author, content, message_reference }) =>
          author.bot && content === part.text && (message_reference?.message_id ?? replyTo) === replyTo,
      );
      if (found || messages.length < PAGE_SIZE) return found?.id;
      for (const { id } of messages) if (BigInt(id) > after) after = BigInt(id);
    }
    throw new PlatformError(
      "refused",
      "Discord did not confirm the post, and I could not find it in the channel's history.",
    );
  }

  async failed({ kind, address }: Delivery<Address>, error: PlatformError): Promise<void> {
    if (kind === "daily" && error.kind === "gone" && address.serverId)
      await this.records.switchOffSchedule(address.serverId, error.message, address.channelId);
  }
}
