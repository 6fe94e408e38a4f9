import { createInterface } from "node:readline";
import type { Poet } from "../bot/bot.js";
import { parseRequestText } from "../bot/request-text.js";
import { randomTheme } from "../bot/themes.js";
import { listControls } from "../engine/controls.js";
import { listForms } from "../engine/forms.js";
import type { PoemRequest } from "../engine/poem.js";
import { findVoice, listVoices } from "../engine/voices.js";
import { UserError } from "../errors.js";
import { poemText } from "../render/text.js";

const CONNECT =
  "To put Sonneteer on Discord, copy .env.example to .env, set DISCORD_TOKEN there and start again " +
  "(docs/discord.md has the steps).";
const INVITATION =
  'Type a topic, or ask in words: "a quatrain about the sea like Keats". "help" lists the choices; "quit" ends.';

export interface Terminal {
  readonly input: NodeJS.ReadableStream & { isTTY?: boolean };
  readonly output: NodeJS.WritableStream;
}

function help(): string {
  const names = (options: readonly { name: string }[]): string => options.map(({ name }) => name).join(", ");
  return `${INVITATION}\nForms: ${names(listForms())}\nVoices: ${names(listVoices())}\nMoods: ${names(listControls().moods)}`;
}

async function poemOrRefusal(poet: Poet, request: PoemRequest): Promise<string> {
  try {
    const poem = await poet.write(request);
    return `${poemText(poem)}\n\n(voice: ${findVoice(poem.voice).label})`;
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}

/** Writes a first poem, then one for each line of input, until that ends. */
export async function runTerminal(poet: Poet, { input, output }: Terminal): Promise<void> {
  const say = (text: string): void => void output.write(`${text}\n\n`);
  say(await poemOrRefusal(poet, { topic: randomTheme() }));
  say(`${CONNECT}\n${INVITATION}`);

  const lines = createInterface({ input, output: input.isTTY ? output : undefined, prompt: "topic> " });
  let isOpen = true;
  lines.once("close", () => {
    isOpen = false;
  });
  lines.prompt();
  for await (const line of lines) {
    if (/^\s*(?:quit|exit)\s*$/i.test(line)) break;
    if (line.trim() !== "") {
      const asked = parseRequestText(line);
      if (asked.kind === "stop") break;
      if (asked.kind === "poem") {
        const { topic = randomTheme(), form, voice, mood } = asked;
        say(await poemOrRefusal(poet, { topic, form, voice, mood }));
      } else say(asked.kind === "help" ? help() : INVITATION);
    }
    if (isOpen) lines.prompt();
  }
  lines.close();
}
