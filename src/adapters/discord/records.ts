import type { Bot } from "../../bot/bot.js";
import type { DailyPlan, DailyTarget } from "../../bot/daily.js";
import type { Table } from "../../bot/store/store.js";
import { DAY } from "../../bot/time.js";
import type { Poem } from "../../engine/poem.js";
import { DISCORD } from "./kind.js";
import { hasServer, type Shards } from "./shards.js";

export interface Address {
  readonly channelId: string;
  readonly serverId?: string;
  /** The message that is being answered. */
  readonly replyTo?: string;
  /** The one role to ping. */
  readonly roleId?: string;
}

export interface Schedule extends Omit<DailyPlan, "blockedWords"> {
  readonly channelId: string;
  readonly roleId?: string;
  /** Why it is switched off, if it is. */
  readonly off?: string;
}

export interface ServerSettings {
  readonly voice?: string;
  /** Where mentions are answered. Everywhere if unset. */
  readonly mentionChannels?: readonly string[];
  readonly blockedWords?: readonly string[];
  readonly schedule?: Schedule;
}

const NOBODY = "0";

/** A poem's key names its server and requester, so that either's poems can be found, and so that Remove outlasts it. */
export function poemKey(
  { serverId = NOBODY, userId = NOBODY }: { serverId?: string; userId?: string },
  id: string,
): string {
  return `${serverId}:${userId}:${id}`;
}

export function requesterOf(key: string): string {
  return key.split(":")[1];
}

export function dailyTarget(serverId: string, schedule: Schedule, server: ServerSettings): DailyTarget<Address> {
  // Field by field: a spread takes ten times as long, and this runs for every server every minute.
  const { channelId, roleId, minutes, timeZone, hemisphere, form, voice = server.voice, ownThemes } = schedule;
  const [address, { blockedWords }] = [{ channelId, serverId, roleId }, server];
  return {
    platform: DISCORD,
    id: serverId,
    address,
    minutes,
    timeZone,
    hemisphere,
    form,
    voice,
    ownThemes,
    blockedWords,
  };
}

/** All that is stored about Discord's servers and people. docs/privacy.md must list the same. */
export class Records {
  readonly servers: Table<ServerSettings>;
  readonly poems: Table<Poem>;
  /** By person: where and when they last wrote to the bot alone. */
  readonly conversations: Table<{ readonly channelId: string; readonly at: number }>;
  /** The id of the bot that is in each server. */
  private readonly memberships: Table<string>;

  constructor(private readonly bot: Bot) {
    this.servers = bot.store.table("discord-servers");
    this.poems = bot.store.table("discord-poems", 90 * DAY);
    this.conversations = bot.store.table("discord-conversations", 30 * DAY);
    this.memberships = bot.store.table("discord-memberships");
  }

  async settingsOf(serverId?: string): Promise<ServerSettings> {
    return (serverId && (await this.servers.get(serverId))) || {};
  }

  change(serverId: string, change: (server: ServerSettings) => ServerSettings): Promise<ServerSettings> {
    return this.servers.update(serverId, (server = {}) => ({ ...server, ...change(server) }));
  }

  async switchOffSchedule(serverId: string, reason: string, channelId?: string): Promise<void> {
    await this.servers.update(serverId, (server) =>
      server?.schedule && (channelId ?? server.schedule.channelId) === server.schedule.channelId
        ? { ...server, schedule: { ...server.schedule, off: reason } }
        : server,
    );
  }

  /** Says how many poems and unsent replies there were. */
  async forgetUser(userId: string): Promise<number> {
    await this.conversations.delete(userId);
    const unsent = await this.bot.courier.cancel(DISCORD, ({ authorId }) => authorId === userId);
    return unsent + (await this.poems.deleteAll("", (key) => requesterOf(key) === userId));
  }

  /**
   * Notes the servers that the bot is in, and deletes the data of those that it has left. Another
   * bot's servers are spared, so that one start with the wrong token loses nothing. So are other gateways'.
   */
  async reconcile(botId: string, present: Pick<ReadonlySet<string>, "has" | "keys">, shards?: Shards): Promise<void> {
    const known = await this.memberships.entries();
    for (const serverId of present.keys()) if (known.get(serverId) !== botId) await this.join(botId, serverId);
    for (const [serverId, member] of known)
      if (member === botId && !present.has(serverId) && hasServer(shards, serverId)) await this.leave(serverId);
  }

  join(botId: string, serverId: string): Promise<void> {
    return this.memberships.set(serverId, botId);
  }

  async leave(serverId: string): Promise<void> {
    await this.servers.delete(serverId);
    await this.bot.courier.cancel(DISCORD, ({ address }) => (address as Address).serverId === serverId);
    await this.bot.daily.forget(DISCORD, serverId);
    await this.poems.deleteAll(`${serverId}:`);
    // Last, so that an interrupted clean-up is finished later.
    await this.memberships.delete(serverId);
  }
}
