import { type CommandInteraction, type Interaction, PermissionFlagsBits, type RepliableInteraction } from "discord.js";
import { COMMANDS } from "../../../commands/index.js";
import { suggest } from "../../../commands/options.js";
import { SECOND } from "../../bot/time.js";
import { UserError } from "../../errors.js";
import { pressButton } from "./buttons.js";
import { type Command, type Context, tell } from "./command.js";
import { APOLOGY } from "./deferrals.js";
import { isLate, isSpent } from "./errors.js";
import { DISCORD } from "./kind.js";
import { asPlainText } from "./poem-message.js";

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
  if (command.isPrivate) await context.deferrals.defer(interaction, true);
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
  const { bot, deferrals } = context;
  const labels = { platform: DISCORD, kind: "command" };
  try {
    await route(interaction, context).catch((error) =>
      error instanceof UserError ? tell(interaction, asPlainText(error.message)) : Promise.reject(error),
    );
    bot.metrics.posts.inc(labels);
    bot.metrics.deliverySeconds.observe(labels, (Date.now() - interaction.createdTimestamp) / SECOND);
    return deferrals.settle(interaction.id, true);
  } catch (error) {
    bot.health.report(DISCORD, error);
    if (isLate(error))
      bot.health.missed(DISCORD, "command", "A command was not acknowledged in time.", { id: interaction.id });
    if (deferrals.has(interaction.id)) return deferrals.settle(interaction.id, isLate(error));
    // After a deferred update, the "reply" is the poem's own message.
    return isSpent(error) || interaction.deferred ? undefined : tell(interaction, APOLOGY);
  }
}
