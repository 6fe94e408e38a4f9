import { writeFileSync } from "node:fs";
import { format, parse } from "node:path";
import { Command, Option } from "commander";
import type { Poem, PoemRequest } from "../engine/poem.js";
import type { WriterOptions } from "../engine/writer.js";
import { messageOf, UserError } from "../errors.js";
import { modelOption, wholeNumber } from "./arguments.js";

interface WriteOptions
  extends WriterOptions,
    Pick<PoemRequest, "form" | "voice" | "mood" | "wording" | "seed" | "preset"> {
  readonly topics?: string;
  readonly image?: string;
  readonly json?: boolean;
}

interface Order {
  readonly topic: string;
  /** Where a topic from a file stood, to put before its error. */
  readonly source?: string;
}

async function readOrders(path: string): Promise<Order[]> {
  const { readTextInput } = await import("./text-input.js");
  const lines = (await readTextInput(path, TOPICS_FILE_BYTES)).split(/\r\n?|\n/);
  const orders = lines
    .map((line, i) => ({ topic: line.trim(), source: `${path}, line ${i + 1}` }))
    .filter(({ topic }) => topic !== "");
  if (orders.length === 0) throw new UserError(`${path} has no topics. Put one on each line.`);
  return orders;
}

const TOPICS_FILE_BYTES = 1_000_000;

/** Several poems get numbered cards: card-1.png, card-2.png. */
async function saveCard(poem: Poem, path: string, number?: number): Promise<void> {
  const { renderCard } = await import("../render/card.js");
  const { dir, name, ext } = parse(path);
  const { png } = await renderCard(poem);
  try {
    writeFileSync(number === undefined ? path : format({ dir, name: `${name}-${number}`, ext }), png);
  } catch (error) {
    throw new UserError(`Cannot save the image (${messageOf(error)}). Give --image a file in a folder that exists.`);
  }
}

async function write(words: string[], options: WriteOptions): Promise<void> {
  const [{ Writer }, { findForm }, { findVoice }, { findSettings }, { SafeWriter }, { randomTheme }, { poemText }] =
    await Promise.all([
      import("../engine/writer.js"),
      import("../engine/forms.js"),
      import("../engine/voices.js"),
      import("../engine/settings.js"),
      import("../bot/safety/safe-writer.js"),
      import("../bot/themes.js"),
      import("../render/text.js"),
    ]);
  const { findMood, findWording } = await import("../engine/controls.js");
  const { form, voice, mood, wording, seed, preset } = options;
  if (options.topics !== undefined && words.length > 0) throw new UserError("Give a topic or --topics, not both.");
  // A wrong name is one error, not one for each topic.
  findForm(form);
  findVoice(voice);
  findMood(mood);
  findWording(wording);
  findSettings(preset);
  const orders =
    options.topics === undefined
      ? [{ topic: words.length > 0 ? words.join(" ") : randomTheme() }]
      : await readOrders(options.topics);

  const engine = await Writer.open(options);
  const writer = new SafeWriter(engine, engine.table);
  const timesAsked = new Map<string, number>();
  for (const [index, { topic, source }] of (orders as Order[]).entries()) {
    // A topic listed again moves on to the next seed, or it would get the same poem.
    const repeats = timesAsked.get(topic) ?? 0;
    timesAsked.set(topic, repeats + 1);
    let poem: Poem;
    try {
      poem = await writer.write({
        topic,
        form,
        voice,
        mood,
        wording,
        preset,
        seed: seed === undefined ? undefined : seed + repeats,
      });
    } catch (error) {
      if (!(error instanceof UserError) || source === undefined) throw error;
      console.error(`${source}: ${error.message}`);
      process.exitCode = 1;
      continue;
    }
    console.log(options.json ? JSON.stringify({ ...poem, topic }) : `${index > 0 ? "\n\n" : ""}${poemText(poem)}`);
    if (!options.json) console.error(`\n(${poem.form}, ${poem.voice} voice, seed ${poem.seed})`);
    if (options.image !== undefined) await saveCard(poem, options.image, orders.length > 1 ? index + 1 : undefined);
  }
  await engine.close();
}

export function writeCommand(): Command {
  return new Command("write")
    .description("write a poem")
    .argument("[topic...]", "what it is about; a theme is picked if there is none")
    .option("--form <form>", "sonnet (the default), quatrain, couplet, petrarchan or spenserian")
    .option("--voice <voice>", "house (the default), random, or a writer such as keats or austen")
    .option("--mood <mood>", "happy, sad, funny, tender, calm or dark; by default the topic decides")
    .option("--wording <wording>", "how adventurous the words are: plain, usual (the default) or bold")
    .option("--seed <number>", "the same seed gives the same poem", wholeNumber)
    .option("--topics <file>", "write one poem for each line of a file")
    .option("--preset <name>", '"paper" runs the published algorithm')
    .option("--image <file>", "also save the poem as a PNG card")
    .option("--json", "print one JSON object per poem")
    .addOption(modelOption())
    .addOption(new Option("--runtime <runtime>", "how to run the model").choices(["native", "wasm"]))
    .action(write);
}
