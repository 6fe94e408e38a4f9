import { ApplicationCommandOptionType, ChannelType } from "discord.js";
import {
  type Command,
  type Context,
  callerOf,
  type ManagerCall,
  tell,
  ticketOf,
} from "../src/adapters/discord/command.js";
import { DISCORD } from "../src/adapters/discord/kind.js";
import { postingProblem } from "../src/adapters/discord/permissions.js";
import { asPlainText, poemContent } from "../src/adapters/discord/poem-message.js";
import { dailyTarget, type Schedule, type ServerSettings } from "../src/adapters/discord/records.js";
import type { Poet } from "../src/bot/bot.js";
import type { Order, Outcome } from "../src/bot/delivery.js";
import { formatTimeOfDay } from "../src/bot/local-time.js";
import { findForm } from "../src/engine/forms.js";
import { findVoice } from "../src/engine/voices.js";
import { UserError } from "../src/errors.js";
import { readSchedule, scheduleProblem } from "./daily-schedule.js";
import { choiceOption, excerpt, FORM, subcommand, textOption, VOICE } from "./options.js";

const OUTCOMES: Record<Outcome["status"], string> = {
  sent: "posted.",
  skipped: "called off.",
  waiting: "on its way.",
  failed: "failed.",
  doubtful: "may not have been posted.",
};

function describeOutcome({ status, problem = "" }: Outcome): string {
  return `${OUTCOMES[status]} ${asPlainText(problem.slice(0, 300))}`.trim();
}

function describeTheme({ topic, blockedWords }: Order, poet: Poet): string {
  try {
    return `on ${poet.shown(topic, blockedWords)}`;
  } catch (error) {
    if (error instanceof UserError) return `but its theme cannot be used. ${error.message}`;
    throw error;
  }
}

async function describe(
  { guild }: ManagerCall,
  { bot }: Context,
  schedule: Schedule,
  server: ServerSettings,
): Promise<string> {
  const target = dailyTarget(guild.id, schedule, server);
  const { date, order, last } = await bot.daily.status(target);
  return [
    `**Daily poem** in <#${schedule.channelId}> at ${formatTimeOfDay(target.minutes)}, ${asPlainText(target.timeZone)} time`,
    `**Form and voice:** ${findForm(target.form).label}, ${findVoice(target.voice).label}`,
    `**Themes:** ${target.ownThemes ? excerpt(target.ownThemes, 900) : `the calendar's, for the ${target.hemisphere ?? "north"}ern hemisphere`}`,
    schedule.roleId && `**Pings:** <@&${schedule.roleId}>`,
    `**Next:** ${date}, ${asPlainText(describeTheme(order, bot.poet))}`,
    last && `**Last:** ${last.date}, ${describeOutcome(last)}`,
    scheduleProblem(guild, schedule),
  ]
    .filter(Boolean)
    .join("\n");
}

async function set(interaction: ManagerCall, context: Context, server: ServerSettings): Promise<string> {
  const { guild } = interaction;
  const schedule = await readSchedule(interaction, context.bot.poet, server);
  const problem = scheduleProblem(guild, schedule);
  if (problem) return `${problem} Nothing was changed.`;
  if (!server.schedule || server.schedule.off) await context.bot.daily.enrol(dailyTarget(guild.id, schedule, server));
  await context.records.change(guild.id, () => ({ schedule }));
  return describe(interaction, context, schedule, server);
}

async function answer(interaction: ManagerCall, context: Context): Promise<string> {
  const { bot, records } = context;
  const { guild } = interaction;
  const action = interaction.options.getSubcommand();
  const server = await records.settingsOf(guild.id);
  if (action === "set") return set(interaction, context, server);
  const { schedule } = server;
  if (!schedule) return "This server has no daily poem yet. Start one with `/daily set`.";
  if (schedule.off) return `The daily poem is off. ${schedule.off} \`/daily set\` starts it again.`;
  if (action === "show") return describe(interaction, context, schedule, server);
  if (action === "off") {
    await records.switchOffSchedule(guild.id, "A manager switched it off.");
    await bot.daily.cancel(DISCORD, guild.id);
    return "The daily poem is off. `/daily set` starts it again as it was.";
  }

  const target = dailyTarget(guild.id, schedule, server);
  if (action === "preview") {
    const { date, order } = await bot.daily.status(target);
    await bot.admit(callerOf(interaction), order, ticketOf(interaction));
    return `For ${date}:\n\n${poemContent(await bot.write(order, ticketOf(interaction)))}`;
  }
  const problem = postingProblem(guild.channels.cache.get(schedule.channelId));
  if (problem) return problem;
  await bot.gate.takeTurn(callerOf(interaction));
  const outcome = await bot.daily.postNow(target);
  return outcome
    ? `Today's poem for <#${schedule.channelId}>: ${describeOutcome(outcome)}`
    : "Today's poem has gone out already, or is on its way. `/sonnet` writes another.";
}

export const daily: Command<ManagerCall> = {
  definition: {
    name: "daily",
    description: "A themed poem every day",
    options: [
      subcommand(
        "set",
        "Start the daily poem, or change part of it",
        textOption("time", "Local time, such as 09:00 or 6pm"),
        textOption("timezone", "Type a city, such as London"),
        {
          type: ApplicationCommandOptionType.Channel,
          name: "channel",
          description: "Where to post; this channel by default",
          channel_types: [ChannelType.GuildText, ChannelType.GuildAnnouncement],
        },
        FORM,
        VOICE,
        textOption("themes", "Your own, with commas between them; they take turns", { longest: 4000 }),
        { type: ApplicationCommandOptionType.Role, name: "role", description: "One role to ping" },
        choiceOption("hemisphere", "For the seasons", { north: "Northern", south: "Southern" }),
        choiceOption("clear", "Take back an earlier choice", { themes: "Own themes", role: "Role", voice: "Voice" }),
      ),
      subcommand("show", "Show the schedule, and how the last post went"),
      subcommand("preview", "Show the next poem to you alone"),
      subcommand("now", "Post today's poem now, instead of at its time"),
      subcommand("off", "Stop the daily poem"),
    ],
  },
  forManagers: true,
  isPrivate: true,
  run: async (interaction, context) => tell(interaction, await answer(interaction, context)),
};
