import {
  type APIGatewayBotInfo,
  type APIUser,
  type Client,
  Events,
  GatewayCloseCodes,
  GatewayDispatchEvents,
  type GatewayReadyDispatchData,
  Routes,
} from "discord.js";
import { COMMANDS } from "../../../commands/index.js";
import type { Bot } from "../../bot/bot.js";
import type { DailyTarget } from "../../bot/daily.js";
import type { Platform } from "../../bot/platform.js";
import { PlatformError } from "../../bot/platform-error.js";
import { UserError } from "../../errors.js";
import { createClient } from "./client.js";
import { type Context, registrationOf } from "./command.js";
import { BAD_TOKEN, callDiscord, discordError } from "./errors.js";
import { handleInteraction } from "./interactions.js";
import { DISCORD, type DiscordSettings, SNOWFLAKE } from "./kind.js";
import { requestOf } from "./messages.js";
import { ChannelOutlet } from "./outlet.js";
import { WANTED_PERMISSIONS } from "./permissions.js";
import { type Address, dailyTarget, Records } from "./records.js";

/** Discord resets the token of a bot that uses up its logins for the day, as a crash loop would. */
const LOGINS_IN_RESERVE = 50;

function inviteLink(applicationId: string): string {
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=bot+applications.commands&permissions=${WANTED_PERMISSIONS}`;
}

export class DiscordPlatform implements Platform<Address> {
  readonly outlet: ChannelOutlet;
  private readonly context: Context;
  private readonly handling = new Set<Promise<unknown>>();
  private client: Client;

  constructor(
    private readonly bot: Bot,
    private readonly settings: DiscordSettings,
  ) {
    this.context = { bot, records: new Records(bot), privacyUrl: settings.privacyUrl };
    this.client = createClient(bot, settings);
    this.outlet = new ChannelOutlet(() => this.client.rest, this.context.records);
  }

  async start(): Promise<void> {
    const client = this.client.isReady() ? this.client : await this.connect();
    const body = COMMANDS.map(registrationOf);
    await callDiscord(client.rest.put(Routes.applicationCommands(client.application.id), { body }));
    await this.context.records.reconcile(client.user.id, client.guilds.cache);
    this.bot.say(
      `Connected to Discord as ${client.user.tag}. Add it to a server: ${inviteLink(client.application.id)}`,
    );
  }

  async stop(): Promise<void> {
    await Promise.all(this.handling);
    await this.bot.courier.idle();
    await this.client.destroy();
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
      this.listen(client);
      const ready = new Promise<Client<true>>((resolve) => client.once(Events.ClientReady, resolve));
      await client.login(this.settings.token);
      return await ready;
    } catch (error) {
      // A client cannot be used again after a failed login.
      await client.destroy();
      this.client = createClient(this.bot, this.settings);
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
    client.on(Events.MessageCreate, (message) =>
      handle(requestOf(message, records).then((request) => request && bot.answer(request))),
    );
    client.on(Events.GuildCreate, (guild) => handle(records.join(guild.client.user.id, guild.id)));
    // An outage is another event, `GuildUnavailable`.
    client.on(Events.GuildDelete, (guild) => handle(records.leave(guild.id)));
    // After a lost connection, a new session's list is the only word of servers left or joined meanwhile.
    client.ws.on(GatewayDispatchEvents.Ready, ({ user, guilds }: GatewayReadyDispatchData, shardId: number) => {
      if (!client.isReady()) return;
      const listed = new Set(guilds.map(({ id }) => id));
      client.guilds.cache.sweep((guild) => guild.shardId === shardId && !listed.has(guild.id));
      handle(records.reconcile(user.id, new Set([...listed, ...client.guilds.cache.keys()])));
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
