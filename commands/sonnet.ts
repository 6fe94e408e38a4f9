import type { Command } from "../src/adapters/discord/command.js";
import { replyWithPoem } from "../src/adapters/discord/poem-reply.js";
import { FORM, poemOptions, TOPIC, VOICE } from "./options.js";

export const sonnet: Command = {
  definition: { name: "sonnet", description: "Write a sonnet", options: [TOPIC, FORM, VOICE] },
  run: (interaction, context) => replyWithPoem(interaction, context, poemOptions(interaction)),
};
