import {
  ApplicationIntegrationType,
  type ChatInputCommandInteraction,
  type CommandInteraction,
  InteractionContextType,
  type InteractionEditReplyOptions,
  MessageFlags,
  type ModalSubmitInteraction,
  PermissionFlagsBits,
  type RESTPostAPIApplicationCommandsJSONBody,
  type RepliableInteraction,
} from "discord.js";
import type { Bot } from "../../bot/bot.js";
import type { Person } from "../../bot/gate.js";
import type { Ticket } from "../../bot/queue.js";
import type { Deferrals } from "./deferrals.js";
import { DISCORD } from "./kind.js";
import type { Records } from "./records.js";

export interface Context {
  readonly bot: Bot;
  readonly records: Records;
  readonly deferrals: Deferrals;
  readonly privacyUrl?: string;
}

/** A `UserError` thrown by a handler is shown to the caller: privately, unless the reply is public already. */
export interface Command<Call extends CommandInteraction = ChatInputCommandInteraction> {
  readonly definition: RESTPostAPIApplicationCommandsJSONBody;
  /** Only for those who manage a server that the bot is in. Others work wherever the app is installed. */
  readonly forManagers?: boolean;
  /** The reply is deferred, for the caller's eyes alone, before `run`. */
  readonly isPrivate?: boolean;
  run(interaction: Call, context: Context): Promise<unknown>;
  /** Takes the modal whose id is the command's name. */
  submit?(interaction: ModalSubmitInteraction, context: Context): Promise<unknown>;
}

export type ManagerCall = ChatInputCommandInteraction<"cached">;

export function registrationOf({
  definition,
  forManagers,
}: Command<CommandInteraction>): RESTPostAPIApplicationCommandsJSONBody {
  const { GuildInstall, UserInstall } = ApplicationIntegrationType;
  const { Guild, BotDM, PrivateChannel } = InteractionContextType;
  return {
    ...definition,
    integration_types: forManagers ? [GuildInstall] : [GuildInstall, UserInstall],
    contexts: forManagers ? [Guild] : [Guild, BotDM, PrivateChannel],
    default_member_permissions: forManagers ? String(PermissionFlagsBits.ManageGuild) : null,
  };
}

export function callerOf({ user }: RepliableInteraction): Person {
  return { platform: DISCORD, authorId: user.id };
}

export function ticketOf({ guildId, user }: RepliableInteraction): Ticket {
  return { lane: "command", group: `${DISCORD}:${guildId ?? user.id}` };
}

/** Fills in a deferred reply, or else answers privately. */
export function tell(
  interaction: RepliableInteraction,
  content: string,
  files?: InteractionEditReplyOptions["files"],
): Promise<unknown> {
  return interaction.deferred
    ? interaction.editReply({ content, files, flags: MessageFlags.SuppressEmbeds })
    : interaction.reply({ content, files, flags: [MessageFlags.Ephemeral, MessageFlags.SuppressEmbeds] });
}
