import type { Command } from "../src/adapters/discord/command.js";
import { replyWithPoem } from "../src/adapters/discord/poem-reply.js";
import { CONTROLS, FORM, poemOptions, TOPIC, VOICE } from "./options.js";

export const sonnet: Command = {
  definition: { name: "sonnet", description: "Write a sonnet", options: [TOPIC, FORM, VOICE, ...CONTROLS] },
  run: (interaction, context) => replyWithPoem(interaction, context, poemOptions(interaction)),
};
