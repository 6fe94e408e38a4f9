import { MessageFlags, type RepliableInteraction } from "discord.js";
import { randomTheme } from "../../bot/themes.js";
import { SECOND, withTimeout } from "../../bot/time.js";
import type { PoemRequest } from "../../engine/poem.js";
import { type Context, callerOf, ticketOf } from "./command.js";
import { sendPermission } from "./permissions.js";
import { buttonsFor, poemContent } from "./poem-message.js";
import { poemKey } from "./records.js";

/** Two such reads leave time to answer within Discord's three seconds. */
const READ_TIMEOUT_MS: number = SECOND;

/** For a read that must come before the first response. */
export function inTime<T>(read: Promise<T>): Promise<T> {
  return withTimeout(read, READ_TIMEOUT_MS);
}

/** Someone who may not post in a channel does not get to do so through a button. */
export function deferVisibly(interaction: RepliableInteraction): Promise<unknown> {
  const isPrivate =
    interaction.memberPermissions?.has(sendPermission(interaction.channel)) === false ||
    (interaction.isButton() && interaction.message.flags.has(MessageFlags.Ephemeral));
  return interaction.deferReply({ flags: isPrivate ? MessageFlags.Ephemeral : undefined });
}

export function keyFor(interaction: RepliableInteraction): string {
  return poemKey({ serverId: interaction.guild?.id, userId: interaction.user.id }, interaction.id);
}

/** Refuses privately if it must, since a reply cannot be made private once it is deferred. */
export async function replyWithPoem(
  interaction: RepliableInteraction,
  { bot, records }: Context,
  { topic = randomTheme(), form, voice }: Partial<PoemRequest>,
): Promise<void> {
  const server = await inTime(records.settingsOf(interaction.guildId ?? undefined));
  const order = { topic, form, voice: voice ?? server.voice, blockedWords: server.blockedWords };
  const ticket = ticketOf(interaction);
  bot.admit(callerOf(interaction), order, ticket);
  // The place in the queue is taken at once, or a burst would all pass the check for room.
  const deferring = deferVisibly(interaction);
  const writing = bot.write(order, ticket);
  await Promise.allSettled([deferring, writing]);
  await deferring;
  const poem = await writing;

  const key = keyFor(interaction);
  // A poem with dead buttons is better than none.
  await records.poems.set(key, poem).catch((error) => bot.health.report("discord", error));
  await interaction.editReply({
    content: poemContent(poem),
    components: buttonsFor(key),
    flags: MessageFlags.SuppressEmbeds,
  });
}
