import {
  type APIApplicationCommandBasicOption,
  type APIApplicationCommandSubcommandOption,
  type ApplicationCommandOptionChoiceData,
  ApplicationCommandOptionType,
  type ChatInputCommandInteraction,
} from "discord.js";
import { asPlainText } from "../src/adapters/discord/poem-message.js";
import { parseRequestText } from "../src/bot/request-text.js";
import { searchTimeZones } from "../src/bot/time-zones.js";
import { listControls } from "../src/engine/controls.js";
import { findForm, listForms } from "../src/engine/forms.js";
import type { PoemRequest } from "../src/engine/poem.js";
import { findVoice, listVoices } from "../src/engine/voices.js";

const MOST_CHOICES = 25;
const COMPLETED: readonly string[] = ["form", "voice", "timezone"];

interface Labelled {
  readonly name: string;
  readonly label: string;
}

export function textOption(
  name: string,
  description: string,
  { longest = 100, required = false } = {},
): APIApplicationCommandBasicOption {
  const type = ApplicationCommandOptionType.String;
  return {
    type,
    name,
    description,
    required,
    max_length: longest,
    autocomplete: COMPLETED.includes(name),
  } as APIApplicationCommandBasicOption;
}

/** `choices` gives each value's label. */
export function choiceOption(
  name: string,
  description: string,
  choices: Record<string, string>,
  required = false,
): APIApplicationCommandBasicOption {
  const listed = Object.entries(choices).map(([value, label]) => ({ name: label, value }));
  return { type: ApplicationCommandOptionType.String, name, description, required, choices: listed };
}

export function subcommand(
  name: string,
  description: string,
  ...options: APIApplicationCommandBasicOption[]
): APIApplicationCommandSubcommandOption {
  return { type: ApplicationCommandOptionType.Subcommand, name, description, options };
}

export const TOPIC: APIApplicationCommandBasicOption = textOption(
  "topic",
  "What it is about; I pick a theme if you don't",
  { longest: 200 },
);
export const FORM: APIApplicationCommandBasicOption = textOption("form", "A kind of sonnet, a quatrain or a couplet");
export const VOICE: APIApplicationCommandBasicOption = textOption("voice", "Whose manner to write in");

const labelsOf = (options: readonly Labelled[]): Record<string, string> =>
  Object.fromEntries(options.map(({ name, label }) => [name, label]));
export const CONTROLS: readonly APIApplicationCommandBasicOption[] = [
  choiceOption("mood", "How it should feel; the topic decides if you don't", labelsOf(listControls().moods)),
  choiceOption("wording", "How adventurous its words are", labelsOf(listControls().wordings)),
];

export function suggest({ name, value }: { name: string; value: string }): ApplicationCommandOptionChoiceData[] {
  const typed = value.trim().toLowerCase();
  const options: readonly Labelled[] =
    name === "timezone"
      ? searchTimeZones(typed).map((zone) => ({ name: zone, label: zone }))
      : (name === "form" ? listForms() : listVoices()).filter((it) =>
          `${it.name} ${it.label}`.toLowerCase().includes(typed),
        );
  return options.slice(0, MOST_CHOICES).map((it) => ({ name: it.label, value: it.name }));
}

/** Discord sends a suggestion's label, not its value, once the person has edited the line. */
function named(
  typed: string | null,
  options: readonly Labelled[],
  find: (name: string) => Labelled,
): string | undefined {
  if (!typed?.trim()) return undefined;
  return (options.find(({ label }) => label.toLowerCase() === typed.trim().toLowerCase()) ?? find(typed)).name;
}

export function formOption({ options }: ChatInputCommandInteraction): string | undefined {
  return named(options.getString("form"), listForms(), findForm);
}

export function voiceOption({ options }: ChatInputCommandInteraction): string | undefined {
  return named(options.getString("voice"), listVoices(), findVoice);
}

/** The topic box may hold a whole request, such as "the sea like Keats". "Help" there is only a topic. */
export function poemOptions(interaction: ChatInputCommandInteraction): Partial<PoemRequest> {
  const topic = interaction.options.getString("topic")?.trim() || undefined;
  const parsed = parseRequestText(topic ?? "");
  const asked: Partial<PoemRequest> = parsed.kind === "poem" && parsed.explicit && parsed.topic ? parsed : { topic };
  return {
    topic: asked.topic,
    form: formOption(interaction) ?? asked.form,
    voice: voiceOption(interaction) ?? asked.voice,
    mood: interaction.options.getString("mood") ?? asked.mood,
    wording: interaction.options.getString("wording") ?? undefined,
  };
}

/** The entries of a list as people type one, each once. */
export function listOf(text: string): string[] {
  return [...new Set(text.split(/[,;\n]/).map((entry) => entry.trim().replace(/\s+/g, " ")))].filter(Boolean);
}

/** As much of a list as fits in `longest` characters, as plain text. */
export function excerpt(entries: readonly string[], longest: number): string {
  const text = asPlainText(entries.join(", "));
  return text.length <= longest ? text : `${text.slice(0, longest)} … (${entries.length} in all)`;
}
