import { setImmediate as breathe } from "node:timers/promises";
import { type Guild, PermissionFlagsBits } from "discord.js";
import type { ManagerCall } from "../src/adapters/discord/command.js";
import { botMay, postingProblem } from "../src/adapters/discord/permissions.js";
import type { Schedule, ServerSettings } from "../src/adapters/discord/records.js";
import type { Poet } from "../src/bot/bot.js";
import { parseTimeOfDay } from "../src/bot/local-time.js";
import { findTimeZone } from "../src/bot/time-zones.js";
import { UserError } from "../src/errors.js";
import { formOption, listOf, voiceOption } from "./options.js";

const MOST_THEMES = 400;

/** The themes as the screening leaves them, so that what is stored is fit to show. */
async function readThemes(text: string, poet: Poet, blockedWords?: readonly string[]): Promise<string[]> {
  const themes = listOf(text);
  if (themes.length === 0 || themes.length > MOST_THEMES)
    throw new UserError(`Give from 1 to ${MOST_THEMES} themes, with commas between them.`);
  const shown = new Set<string>();
  for (const [index, theme] of themes.entries()) {
    try {
      shown.add(poet.shown(theme, blockedWords));
    } catch (error) {
      throw error instanceof UserError ? new UserError(`Theme ${index + 1} of your list: ${error.message}`) : error;
    }
    await breathe();
  }
  return [...shown];
}

/** The schedule that `/daily set` asks for. What it leaves out stays as it was. */
export async function readSchedule(interaction: ManagerCall, poet: Poet, server: ServerSettings): Promise<Schedule> {
  const { options } = interaction;
  const [time, zone, themes, clear] = ["time", "timezone", "themes", "clear"].map((name) => options.getString(name));
  const old = server.schedule;
  const minutes = time === null ? old?.minutes : parseTimeOfDay(time);
  if (minutes === undefined) throw new UserError("Give a time of day, such as 09:00 or 6pm.");
  const timeZone = zone === null ? old?.timeZone : findTimeZone(zone);
  if (timeZone === undefined)
    throw new UserError("Give a timezone: type a large city near you, and pick from the list.");

  const role = options.getRole("role");
  if (role?.id === interaction.guildId)
    throw new UserError("I never ping everyone. Choose a role that people can join.");
  if (role && !role.mentionable && !interaction.memberPermissions.has(PermissionFlagsBits.MentionEveryone))
    throw new UserError("You may not ping that role yourself, so I will not ping it for you.");
  const keptChannel = old && interaction.guild.channels.cache.get(old.channelId)?.id;
  const channelId = options.getChannel("channel")?.id ?? keptChannel ?? interaction.channelId;
  if (interaction.guild.channels.cache.get(channelId)?.isThread())
    throw new UserError("Choose a channel: a thread is put away when it goes quiet.");
  return {
    channelId,
    minutes,
    timeZone,
    form: formOption(interaction) ?? old?.form,
    voice: voiceOption(interaction) ?? (clear === "voice" ? undefined : old?.voice),
    roleId: role?.id ?? (clear === "role" ? undefined : old?.roleId),
    hemisphere: (options.getString("hemisphere") as Schedule["hemisphere"] | null) ?? old?.hemisphere,
    ownThemes: themes
      ? await readThemes(themes, poet, server.blockedWords)
      : clear === "themes"
        ? undefined
        : old?.ownThemes,
  };
}

/** What would keep the post from going out as it is set, if anything. */
export function scheduleProblem(guild: Guild, { channelId, roleId }: Schedule): string | undefined {
  const channel = guild.channels.cache.get(channelId);
  const problem = postingProblem(channel);
  if (problem || !channel || !roleId) return problem;
  const role = guild.roles.cache.get(roleId);
  if (!role) return "The role to ping no longer exists. Choose another, or clear it.";
  if (role.mentionable || botMay(channel, PermissionFlagsBits.MentionEveryone)) return undefined;
  return `I cannot ping <@&${roleId}>. Let anyone mention that role, or give me Mention All Roles in <#${channelId}>.`;
}
