import type { Command } from "../src/adapters/discord/command.js";
import { replyWithPoem } from "../src/adapters/discord/poem-reply.js";
import { CONTROLS, poemOptions, TOPIC, VOICE } from "./options.js";

export const quatrain: Command = {
  definition: { name: "quatrain", description: "Write a poem of four lines", options: [TOPIC, VOICE, ...CONTROLS] },
  run: (interaction, context) => replyWithPoem(interaction, context, { ...poemOptions(interaction), form: "quatrain" }),
};
