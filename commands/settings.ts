import { type APIApplicationCommandBasicOption, ApplicationCommandOptionType, ChannelType } from "discord.js";
import { type Command, type ManagerCall, tell } from "../src/adapters/discord/command.js";
import { postingProblem } from "../src/adapters/discord/permissions.js";
import type { ServerSettings } from "../src/adapters/discord/records.js";
import { findVoice } from "../src/engine/voices.js";
import { UserError } from "../src/errors.js";
import { choiceOption, excerpt, listOf, subcommand, textOption, voiceOption } from "./options.js";

const MOST_BLOCKED_WORDS = 500;
const MOST_CHANNELS = 25;

const CHANNEL: APIApplicationCommandBasicOption = {
  type: ApplicationCommandOptionType.Channel,
  name: "channel",
  description: "The channel to add or remove; this one by default",
  channel_types: [ChannelType.GuildText, ChannelType.GuildAnnouncement, ChannelType.GuildForum, ChannelType.GuildVoice],
};
const WORDS: APIApplicationCommandBasicOption = textOption("words", "With commas between them", {
  longest: 2000,
  required: true,
});

function mentionChannels({ options, channelId }: ManagerCall, channels?: readonly string[]): string[] | undefined {
  const where = options.getString("where", true);
  if (where === "everywhere") return undefined;
  if (where === "nowhere") return [];
  if (where === "remove" && !channels)
    throw new UserError("I answer everywhere now. Add the channels that you want instead, and I will keep to those.");
  const chosen = options.getChannel("channel")?.id ?? channelId;
  const others = (channels ?? []).filter((id) => id !== chosen);
  if (others.length >= MOST_CHANNELS) throw new UserError(`The list holds ${MOST_CHANNELS} channels at most.`);
  return where === "add" ? [...others, chosen] : others;
}

function changeOf(interaction: ManagerCall, server: ServerSettings): ServerSettings {
  const action = interaction.options.getSubcommand();
  if (action === "voice") return { voice: voiceOption(interaction) };
  if (action === "mentions") return { mentionChannels: mentionChannels(interaction, server.mentionChannels) };
  const words = listOf(interaction.options.getString("words", true).toLowerCase());
  const others = (server.blockedWords ?? []).filter((word) => !words.includes(word));
  const blockedWords = action === "block" ? [...others, ...words] : others;
  if (blockedWords.length > MOST_BLOCKED_WORDS)
    throw new UserError(`A server can block ${MOST_BLOCKED_WORDS} words at most.`);
  return { blockedWords };
}

function describe(
  { guild, channelId }: ManagerCall,
  { voice, mentionChannels, blockedWords = [] }: ServerSettings,
): string {
  const places = mentionChannels ? mentionChannels.map((id) => `<#${id}>`).join(", ") || "nowhere" : "everywhere";
  const problem = (mentionChannels ?? [channelId])
    .flatMap((id) => guild.channels.cache.get(id) ?? [])
    .map(postingProblem)
    .find(Boolean);
  return [
    `**Default voice:** ${findVoice(voice).label}`,
    `**Mentions are answered:** ${places}${problem ? `\n${problem}` : ""}`,
    `**Extra blocked words:** ${excerpt(blockedWords, 1000) || "none"}`,
  ].join("\n");
}

export const settings: Command<ManagerCall> = {
  definition: {
    name: "settings",
    description: "How I behave in this server",
    options: [
      subcommand("show", "Show this server's settings"),
      subcommand(
        "voice",
        "Set the default voice",
        textOption("voice", "Used when none is asked for", { required: true }),
      ),
      subcommand(
        "mentions",
        "Choose where I answer mentions",
        choiceOption(
          "where",
          "Everywhere, nowhere, or only in a list of channels",
          {
            everywhere: "Everywhere",
            nowhere: "Nowhere",
            add: "Add a channel to the list",
            remove: "Remove a channel from the list",
          },
          true,
        ),
        CHANNEL,
      ),
      subcommand("block", "Keep words out of topics and poems", WORDS),
      subcommand("unblock", "Allow words that you blocked", WORDS),
    ],
  },
  forManagers: true,
  isPrivate: true,
  async run(interaction, { records }) {
    const server =
      interaction.options.getSubcommand() === "show"
        ? await records.settingsOf(interaction.guildId)
        : await records.change(interaction.guildId, (stored) => changeOf(interaction, stored));
    return tell(interaction, describe(interaction, server));
  },
};
