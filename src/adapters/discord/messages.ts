import { type Message, PermissionFlagsBits } from "discord.js";
import type { Request } from "../../bot/request.js";
import { DISCORD } from "./kind.js";
import { botMay, postingProblem } from "./permissions.js";
import type { Address, Records } from "./records.js";

const ROLE_HINT =
  "That mentioned my role, so Discord hides the words from me. Pick my name under Members instead, or use /sonnet.";

function namesOwnRole({ guild, client, mentions }: Message): boolean {
  const roleId = guild?.roles.botRoleFor(client.user)?.id;
  return roleId !== undefined && mentions.roles.has(roleId);
}

export function isForBot(message: Message): boolean {
  // `mentions.has` would also be true for @everyone, and for any role that the bot holds.
  const isPinged = message.mentions.users.has(message.client.user.id);
  return !message.system && (isPinged || namesOwnRole(message) || !message.inGuild());
}

/** The request in a message that is meant for the bot, if it may be answered where it is. */
export async function requestOf(message: Message, records: Records): Promise<Request<Address> | undefined> {
  const me = message.client.user;
  const namesRole = namesOwnRole(message);
  const serverId = message.guildId ?? undefined;
  const { voice, blockedWords, mentionChannels } = await records.settingsOf(serverId);
  let replyTo: string | undefined = message.id;
  if (message.inGuild()) {
    const { channel } = message;
    const homes = [channel.id, channel.isThread() && channel.parentId];
    if (mentionChannels?.some((id) => homes.includes(id)) === false || postingProblem(channel)) return undefined;
    if (!botMay(channel, PermissionFlagsBits.ReadMessageHistory)) replyTo = undefined;
  }
  return {
    platform: DISCORD,
    id: message.id,
    authorId: message.author.id,
    text: message.content,
    sentAt: message.createdTimestamp,
    fromBot: message.author.bot || message.author.id === me.id || message.webhookId !== null,
    // A reply to the bot pings it too, without naming it.
    addressed: !serverId || namesRole || new RegExp(`<@!?${me.id}>`).test(message.content),
    address: { channelId: message.channelId, serverId, replyTo },
    groupId: serverId,
    defaults: { voice, blockedWords },
    hint: namesRole && message.content === "" ? ROLE_HINT : undefined,
  };
}
