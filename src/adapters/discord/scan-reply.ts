import type { RepliableInteraction } from "discord.js";
import { UserError } from "../../errors.js";
import { type Context, callerOf, tell } from "./command.js";
import { LONGEST_CONTENT } from "./poem-message.js";

/** Always private: the report quotes the text, and must not carry it past a server's moderation. */
export async function replyWithScan(
  interaction: RepliableInteraction,
  { bot, deferrals }: Context,
  text: string,
): Promise<unknown> {
  if (!/\p{L}/u.test(text)) throw new UserError("There are no words there to scan.");
  await bot.gate.takeTurn(callerOf(interaction));
  await deferrals.defer(interaction, true);
  const [{ scanPoems }, { scanReport }] = await Promise.all([
    import("../../prosody/scan.js"),
    import("../../render/scan-report.js"),
  ]);
  const report = scanPoems(text)
    .map((poem) => scanReport(poem))
    .join("\n\n");
  const block = `\`\`\`\n${report.replaceAll("`", "'")}\n\`\`\``;
  if (block.length <= LONGEST_CONTENT) return tell(interaction, block);
  return tell(interaction, "The scansion is in this file.", [
    { attachment: Buffer.from(report), name: "scansion.txt" },
  ]);
}
