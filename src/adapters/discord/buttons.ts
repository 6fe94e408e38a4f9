import { randomInt } from "node:crypto";
import { type ButtonInteraction, PermissionFlagsBits } from "discord.js";
import type { Poem } from "../../engine/poem.js";
import { listVoices, RANDOM_VOICE } from "../../engine/voices.js";
import { UserError } from "../../errors.js";
import { type Context, callerOf, ticketOf } from "./command.js";
import { buttonsFor } from "./poem-message.js";
import { inTime, keyFor, mustBePrivate, replyWithPoem } from "./poem-reply.js";
import { requesterOf } from "./records.js";

function anotherVoice(voice: string): string {
  const others = listVoices().filter(({ name }) => name !== voice && name !== RANDOM_VOICE);
  return others.length > 0 ? others[randomInt(others.length)].name : voice;
}

async function remove(interaction: ButtonInteraction, { records }: Context, key: string): Promise<void> {
  if (
    interaction.user.id !== requesterOf(key) &&
    !interaction.memberPermissions?.has(PermissionFlagsBits.ManageMessages)
  )
    throw new UserError("Only the person who asked for this poem, or a moderator, can remove it.");
  await interaction.deferUpdate();
  await interaction.deleteReply();
  await records.poems.delete(key);
}

async function sendCard(interaction: ButtonInteraction, { bot, deferrals }: Context, poem: Poem): Promise<void> {
  const ticket = ticketOf(interaction);
  bot.queue.checkRoom(ticket);
  await bot.gate.takeTurn(callerOf(interaction));
  await deferrals.defer(interaction, mustBePrivate(interaction));
  const { renderCard } = await import("../../render/card.js");
  const { png, alt } = await bot.queue.run(ticket, () => renderCard(poem));
  await interaction.editReply({
    files: [{ attachment: png, name: "poem.png", description: alt }],
    components: buttonsFor(keyFor(interaction), ["remove"]),
  });
}

export async function pressButton(interaction: ButtonInteraction, context: Context): Promise<void> {
  const [action, ...keyParts] = interaction.customId.split(":");
  const key = keyParts.join(":");
  if (action === "remove") return remove(interaction, context, key);
  const poem = await inTime(context.records.poems.get(key));
  if (!poem) throw new UserError("I no longer have that poem. Ask for a new one with /sonnet.");
  if (action === "card") return sendCard(interaction, context, poem);
  const voice = action === "voice" ? anotherVoice(poem.voice) : poem.voice;
  const { topic, form, mood, wording } = poem;
  return replyWithPoem(interaction, context, { topic, form, voice, mood, wording });
}
