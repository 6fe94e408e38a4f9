import { ApplicationCommandType, type MessageContextMenuCommandInteraction } from "discord.js";
import type { Command } from "../src/adapters/discord/command.js";
import { replyWithPoem } from "../src/adapters/discord/poem-reply.js";

export const poemAboutMessage: Command<MessageContextMenuCommandInteraction> = {
  definition: { name: "Write a poem about this", type: ApplicationCommandType.Message },
  run: (interaction, context) =>
    replyWithPoem(interaction, context, { topic: context.bot.poet.topicOf(interaction.targetMessage.content) }),
};
