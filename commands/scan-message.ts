import { ApplicationCommandType, type MessageContextMenuCommandInteraction } from "discord.js";
import type { Command } from "../src/adapters/discord/command.js";
import { withoutMarkup } from "../src/adapters/discord/poem-message.js";
import { replyWithScan } from "../src/adapters/discord/scan-reply.js";

export const scanMessage: Command<MessageContextMenuCommandInteraction> = {
  definition: { name: "Scan this poem", type: ApplicationCommandType.Message },
  run: (interaction, context) => replyWithScan(interaction, context, withoutMarkup(interaction.targetMessage.content)),
};
