import { MessageFlags, type RepliableInteraction } from "discord.js";
import { StoreError } from "../../bot/store/store.js";
import { randomTheme } from "../../bot/themes.js";
import { withTimeout } from "../../bot/time.js";
import type { PoemRequest } from "../../engine/poem.js";
import { type Context, callerOf, ticketOf } from "./command.js";
import { sendPermission } from "./permissions.js";
import { poemKey } from "./records.js";

/** Two such reads, the cooldown and the record of the call leave time to answer within Discord's three seconds. */
const READ_TIMEOUT_MS = 800;
const UNDEFERRED_WAIT_MS = 2000;

/** For a read that must come before the first response. */
export function inTime<T>(read: Promise<T>): Promise<T> {
  return withTimeout(read, READ_TIMEOUT_MS);
}

/** Someone who may not post in a channel does not get to do so through a button. */
export function mustBePrivate(interaction: RepliableInteraction): boolean {
  return (
    interaction.memberPermissions?.has(sendPermission(interaction.channel)) === false ||
    (interaction.isButton() && interaction.message.flags.has(MessageFlags.Ephemeral))
  );
}

export function keyFor(interaction: RepliableInteraction): string {
  return poemKey({ serverId: interaction.guild?.id, userId: interaction.user.id }, interaction.id);
}

/** Refuses privately if it must, since a reply cannot be made private once it is deferred. */
export async function replyWithPoem(
  interaction: RepliableInteraction,
  { bot, records, deferrals }: Context,
  { topic = randomTheme(), form, voice, mood, wording }: Partial<PoemRequest>,
): Promise<void> {
  const server = await inTime(records.settingsOf(interaction.guildId ?? undefined));
  const order = { topic, form, voice: voice ?? server.voice, mood, wording, blockedWords: server.blockedWords };
  const ticket = ticketOf(interaction);
  const key = keyFor(interaction);
  await bot.admit(callerOf(interaction), order, ticket);
  // The place in the queue is checked and taken at once, or a burst would all pass the check for room.
  bot.queue.checkRoom(ticket);
  const writing = bot.write(order, ticket);
  const isPrivate = mustBePrivate(interaction);
  const deferring = deferrals.defer(interaction, isPrivate, { order, ticket, key });
  const answering = writing.then((poem) => deferrals.answerWith(poem, key));
  const settled = Promise.allSettled([deferring, answering]);
  if (
    await deferring.then(
      () => false,
      (error) => error instanceof StoreError,
    )
  ) {
    // With no record, a crash would leave it "thinking" for ever. So the poem has to be the first response.
    const flags = MessageFlags.SuppressEmbeds | (isPrivate ? MessageFlags.Ephemeral : 0);
    await interaction.reply({ ...(await withTimeout(answering, UNDEFERRED_WAIT_MS)), flags });
    return;
  }
  await settled;
  await deferring;
  await interaction.editReply({ ...(await answering), flags: MessageFlags.SuppressEmbeds });
}
