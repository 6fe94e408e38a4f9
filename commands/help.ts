import { type Command, tell } from "../src/adapters/discord/command.js";
import { listForms } from "../src/engine/forms.js";
import { listVoices } from "../src/engine/voices.js";

export const help: Command = {
  definition: { name: "help", description: "What I can do" },
  run: (interaction, { privacyUrl }) =>
    tell(
      interaction,
      [
        "I write poems that scan and rhyme.",
        "- `/sonnet` and `/quatrain` write one on your topic, in a mood and wording of your choice.",
        '- Or mention me, or message me: "a sad quatrain about the sea like Keats". Say "stop" and I will not reply again.',
        "- `/scan` shows the meter and rhyme of your own poem.",
        "- On any message, under Apps: scan it, or have a poem written about it.",
        "- `/daily` and `/settings` are for server managers.",
        `- \`/forget\` deletes what I have stored about you.${privacyUrl ? ` [Privacy](<${privacyUrl}>)` : ""}`,
        "",
        `**Forms:** ${listForms()
          .map(({ name }) => name)
          .join(", ")}`,
        `**Voices:** ${listVoices()
          .map(({ name }) => name)
          .join(", ")}`,
      ].join("\n"),
    ),
};
