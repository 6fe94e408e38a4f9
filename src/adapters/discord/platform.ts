import {
  type APIGatewayBotInfo,
  type APIUser,
  type Client,
  Events,
  GatewayCloseCodes,
  GatewayDispatchEvents,
  type GatewayReadyDispatchData,
  type REST,
  Routes,
  Status,
} from "discord.js";
import { COMMANDS } from "../../../commands/index.js";
import type { Bot } from "../../bot/bot.js";
import type { DailyTarget } from "../../bot/daily.js";
import type { Platform, Share } from "../../bot/platform.js";
import { PlatformError } from "../../bot/platform-error.js";
import { UserError } from "../../errors.js";
import { createClient } from "./client.js";
import { type Context, registrationOf } from "./command.js";
import { Deferrals } from "./deferrals.js";
import { BAD_TOKEN, callDiscord, discordError } from "./errors.js";
import { Inbox } from "./inbox.js";
import { handleInteraction } from "./interactions.js";
import { DISCORD, type DiscordSettings, SNOWFLAKE } from "./kind.js";
import { ChannelOutlet } from "./outlet.js";
import { WANTED_PERMISSIONS } from "./permissions.js";
import { type Address, dailyTarget, Records } from "./records.js";
import { hasServer, nameOf } from "./shards.js";

/** Discord resets the token of a bot that uses up its logins for the day, as a crash loop would. */
const LOGINS_IN_RESERVE = 50;

function inviteLink(applicationId: string): string {
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=bot+applications.commands&permissions=${WANTED_PERMISSIONS}`;
}

export class DiscordPlatform implements Platform<Address> {
  readonly outlet: ChannelOutlet;
  readonly share: Share<Address>;
  readonly chores: Record<string, () => Promise<void>> = {
    messages: () => this.catchUp(),
    commands: () => this.context.deferrals.resume(),
    // discord.js would keep one for each person who has ever written.
    cache: async () => void this.client.channels.cache.sweep((channel) => channel.isDMBased()),
  };
  private readonly inbox: Inbox;
  private readonly context: Context;
  private readonly handling = new Set<Promise<unknown>>();
  private client: Client;

  constructor(
    private readonly bot: Bot,
    private readonly settings: DiscordSettings,
  ) {
    const { shards, privacyUrl } = settings;
    const records = new Records(bot);
    const rest = (): REST => this.client.rest;
    this.context = { bot, records, privacyUrl, deferrals: new Deferrals(bot, records, rest, shards) };
    this.client = createClient(bot, settings);
    this.outlet = new ChannelOutlet(rest, records, shards);
    this.inbox = new Inbox(bot, records, shards);
    this.share = { name: `${DISCORD}:${nameOf(shards)}`, covers: ({ address }) => hasServer(shards, address.serverId) };
  }

  async start(): Promise<void> {
    const client = this.client.isReady() ? this.client : await this.connect();
    const body = COMMANDS.map(registrationOf);
    await callDiscord(client.rest.put(Routes.applicationCommands(client.application.id), { body }));
    await this.context.records.reconcile(client.user.id, client.guilds.cache, this.settings.shards);
    this.bot.say(
      `Connected to Discord as ${client.user.tag}. Add it to a server: ${inviteLink(client.application.id)}`,
    );
  }

  async stop(): Promise<void> {
    await this.replaceClient(this.client);
    await Promise.all(this.handling);
  }

  isConnected(): boolean {
    return this.client.isReady() && this.client.ws.shards.every(({ status }) => status === Status.Ready);
  }

  async check(): Promise<string> {
    const { username, id } = await callDiscord<APIUser>(this.client.rest.get(Routes.user()));
    return `the token is that of ${username}; invite it with ${inviteLink(id)}`;
  }

  async dailyTargets(): Promise<DailyTarget<Address>[]> {
    return [...(await this.context.records.servers.entries())].flatMap(([id, server]) => {
      // A server in an outage gets its post when it is back.
      const isPresent = this.client.guilds.cache.get(id)?.available && !this.bot.gate.isBanned(DISCORD, id);
      return isPresent && server.schedule && !server.schedule.off ? [dailyTarget(id, server.schedule, server)] : [];
    });
  }

  manualAddress({ channel = this.settings.channelId }: { channel?: string }): Address | undefined {
    if (channel === undefined) return undefined;
    if (!SNOWFLAKE.test(channel))
      throw new UserError("--channel must be the channel's id, in digits. Discord's Developer Mode lets you copy it.");
    return { channelId: channel };
  }

  private async catchUp(): Promise<void> {
    const { client } = this;
    await this.inbox.catchUp(client, () => client === this.client && this.isConnected());
  }

  /** A client cannot log in twice. Posts that are still to go out use the new one's REST. */
  private async replaceClient(client: Client): Promise<void> {
    if (client === this.client) this.client = createClient(this.bot, this.settings);
    await client.destroy();
  }

  private async connect(): Promise<Client<true>> {
    const { client } = this;
    try {
      const { session_start_limit: logins } = await callDiscord<APIGatewayBotInfo>(
        client.rest.get(Routes.gatewayBot()),
      );
      if (logins.remaining <= LOGINS_IN_RESERVE) {
        const reason = "The bot has logged in to Discord too often today, and is waiting for the limit to reset.";
        await this.bot.alerts.raise(DISCORD, reason);
        throw new PlatformError("later", reason, Date.now() + logins.reset_after);
      }
      if (client !== this.client) throw new PlatformError("later", "It was stopped while it connected.");
      this.listen(client);
      const ready = new Promise<Client<true>>((resolve) => client.once(Events.ClientReady, resolve));
      await client.login(this.settings.token);
      return await ready;
    } catch (error) {
      await this.replaceClient(client);
      throw discordError(error);
    }
  }

  private listen(client: Client): void {
    const { bot, context } = this;
    const { records } = context;
    const handle = (work: Promise<unknown>): void => {
      const handled = work
        .catch((error) => bot.health.report(DISCORD, error))
        .finally(() => this.handling.delete(handled));
      this.handling.add(handled);
    };
    client.on(Events.InteractionCreate, (interaction) => handle(handleInteraction(interaction, context)));
    client.on(Events.MessageCreate, (message) => handle(this.inbox.hear(message)));
    client.on(Events.ShardReady, () => this.inbox.noteGap());
    client.on(Events.GuildCreate, (guild) => handle(records.join(guild.client.user.id, guild.id)));
    // An outage is another event, `GuildUnavailable`.
    client.on(Events.GuildDelete, (guild) => handle(records.leave(guild.id)));
    // After a lost connection, a new session's list is the only word of servers left or joined meanwhile.
    client.ws.on(GatewayDispatchEvents.Ready, ({ user, guilds }: GatewayReadyDispatchData, shardId: number) => {
      if (!client.isReady()) return;
      const listed = new Set(guilds.map(({ id }) => id));
      client.guilds.cache.sweep((guild) => guild.shardId === shardId && !listed.has(guild.id));
      handle(records.reconcile(user.id, new Set([...listed, ...client.guilds.cache.keys()]), this.settings.shards));
    });
    client.on(Events.Error, (error) => bot.health.report(DISCORD, error));
    client.on(Events.ShardError, (error) => bot.health.report(DISCORD, error));
    // discord.js reconnects by itself after every close but these.
    client.on(Events.ShardDisconnect, ({ code }) => {
      const closed = `Discord closed the connection for good (${code}, ${GatewayCloseCodes[code]}). Restart the bot.`;
      const reason = code === GatewayCloseCodes.AuthenticationFailed ? BAD_TOKEN : closed;
      bot.health.report(DISCORD, new PlatformError("operator", reason));
    });
  }
}
