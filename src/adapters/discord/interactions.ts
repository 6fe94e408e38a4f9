import {
  RESTJSONErrorCodes as Code,
  type CommandInteraction,
  DiscordAPIError,
  type Interaction,
  PermissionFlagsBits,
  type RepliableInteraction,
} from "discord.js";
import { COMMANDS } from "../../../commands/index.js";
import { suggest } from "../../../commands/options.js";
import { UserError } from "../../errors.js";
import { pressButton } from "./buttons.js";
import { type Command, type Context, deferPrivately, tell } from "./command.js";
import { DISCORD } from "./kind.js";
import { asPlainText } from "./poem-message.js";

/** After these, the interaction takes no answer, or has one already. */
const SPENT: ReadonlySet<unknown> = new Set([
  Code.UnknownInteraction,
  Code.InteractionHasAlreadyBeenAcknowledged,
  Code.UnknownWebhook,
  Code.InvalidWebhookToken,
  Code.UnknownMessage,
]);

function findCommand(name: string): Command<CommandInteraction> {
  const command = COMMANDS.find(({ definition }) => definition.name === name);
  if (!command) throw new UserError("I no longer have that command. /help lists mine.");
  return command;
}

async function runCommand(interaction: CommandInteraction & RepliableInteraction, context: Context): Promise<unknown> {
  const command = findCommand(interaction.commandName);
  if (command.forManagers && !interaction.inCachedGuild())
    throw new UserError("This only works in a server that I have been added to.");
  if (command.forManagers && !interaction.memberPermissions?.has(PermissionFlagsBits.ManageGuild))
    throw new UserError("This needs the Manage Server permission.");
  if (command.isPrivate) await deferPrivately(interaction);
  return command.run(interaction, context);
}

/** A ban takes away neither the right to be forgotten nor that to remove a poem. */
function isBarred(interaction: RepliableInteraction, { bot }: Context): boolean {
  if (interaction.isCommand() && interaction.commandName === "forget") return false;
  if (interaction.isButton() && interaction.customId.startsWith("remove:")) return false;
  return [interaction.user.id, interaction.guildId].some((id) => id && bot.gate.isBanned(DISCORD, id));
}

async function route(interaction: RepliableInteraction, context: Context): Promise<unknown> {
  if (isBarred(interaction, context)) throw new UserError("I cannot take this request.");
  if (interaction.isButton()) return pressButton(interaction, context);
  if (interaction.isModalSubmit()) return findCommand(interaction.customId).submit?.(interaction, context);
  return interaction.isCommand() ? runCommand(interaction, context) : undefined;
}

/** The one handler of every command, button, modal and autocompletion. */
export async function handleInteraction(interaction: Interaction, context: Context): Promise<unknown> {
  if (interaction.isAutocomplete()) return interaction.respond(suggest(interaction.options.getFocused(true)));
  try {
    return await route(interaction, context);
  } catch (error) {
    if (error instanceof UserError) return tell(interaction, asPlainText(error.message));
    context.bot.health.report(DISCORD, error);
    if (error instanceof DiscordAPIError && SPENT.has(error.code)) return undefined;
    // After a deferred update, the "reply" is the poem's own message.
    if (interaction.deferred && interaction.ephemeral === null) return undefined;
    return tell(interaction, "Something went wrong on my side. Please try again in a little while.");
  }
}
