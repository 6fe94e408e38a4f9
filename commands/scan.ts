import { ComponentType, TextInputStyle } from "discord.js";
import type { Command } from "../src/adapters/discord/command.js";
import { replyWithScan } from "../src/adapters/discord/scan-reply.js";

export const scan: Command = {
  definition: { name: "scan", description: "Show the meter and rhyme scheme of a poem" },
  run: (interaction) =>
    interaction.showModal({
      custom_id: "scan",
      title: "Scan a poem",
      components: [
        {
          type: ComponentType.Label,
          label: "The poem",
          component: {
            type: ComponentType.TextInput,
            custom_id: "poem",
            style: TextInputStyle.Paragraph,
            max_length: 4000,
          },
        },
      ],
    }),
  submit: (interaction, context) => replyWithScan(interaction, context, interaction.fields.getTextInputValue("poem")),
};
