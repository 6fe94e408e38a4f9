import { type Command, callerOf, tell } from "../src/adapters/discord/command.js";

export const forget: Command = {
  definition: { name: "forget", description: "Delete what I have stored about you" },
  isPrivate: true,
  async run(interaction, { bot, records }) {
    const count = await records.forgetUser(interaction.user.id);
    const deleted =
      count === 0
        ? "I had no poems of yours stored."
        : `I deleted what I had stored of your poems (${count}). Their messages stay until you press Remove on them.`;
    const hasStopped = await bot.gate.hasStopped(callerOf(interaction));
    return tell(
      interaction,
      hasStopped ? `${deleted} I kept your "stop", so that I still do not reply to you.` : deleted,
    );
  },
};
