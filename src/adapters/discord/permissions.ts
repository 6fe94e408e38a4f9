import { type GuildBasedChannel, PermissionFlagsBits as Permission } from "discord.js";

/** What the invite link asks for. */
export const WANTED_PERMISSIONS: bigint =
  Permission.ViewChannel |
  Permission.SendMessages |
  Permission.SendMessagesInThreads |
  Permission.ReadMessageHistory |
  Permission.AttachFiles;

export function botMay(channel: GuildBasedChannel, permission: bigint): boolean {
  const me = channel.guild.members.me;
  return (me && channel.permissionsFor(me)?.has(permission)) ?? false;
}

export function sendPermission(channel: { isThread(): boolean } | null): bigint {
  return channel?.isThread() ? Permission.SendMessagesInThreads : Permission.SendMessages;
}

/** Why the bot cannot post in a channel, if it cannot. */
export function postingProblem(channel: GuildBasedChannel | undefined): string | undefined {
  if (!channel) return "I cannot find that channel.";
  const missing = [
    ...(botMay(channel, Permission.ViewChannel) ? [] : ["View Channel"]),
    ...(botMay(channel, sendPermission(channel)) ? [] : [`Send Messages${channel.isThread() ? " in Threads" : ""}`]),
  ];
  return missing.length > 0 ? `I cannot post in <#${channel.id}>. Give me ${missing.join(" and ")} there.` : undefined;
}
