import { Command } from "commander";
import { SHIPPED_MODEL } from "../engine/model/files.js";
import { ownVoices, saveOwnVoice } from "../engine/own-voices.js";
import { listVoices } from "../engine/voices.js";
import { UserError } from "../errors.js";
import { modelOption, tfjsOption } from "./arguments.js";

const NAME = /^\p{Script=Latin}[\p{Script=Latin}\d .'’-]{1,23}$/u;
/** More would not fit in Discord's help message. */
const MOST_OWN_VOICES = 30;
const MOST_BYTES = 20_000_000;

function nameFor(label: string): string {
  if (!NAME.test(label))
    throw new UserError('A voice\'s name is 2 to 24 Latin letters, digits or spaces, such as "Aunt Ada".');
  return label
    .toLowerCase()
    .replace(/[ .'’-]+/g, "-")
    .replace(/-$/, "");
}

async function readTexts(files: readonly string[]): Promise<string[]> {
  const { readTextInput } = await import("./text-input.js");
  const texts: string[] = [];
  let length = 0;
  for (const file of files) {
    texts.push(await readTextInput(file, MOST_BYTES));
    length += texts[texts.length - 1].length;
    if (length > MOST_BYTES) throw new UserError(`The files hold over ${MOST_BYTES / 1e6} MB in all. Leave some out.`);
  }
  return texts;
}

async function add(
  typed: string,
  files: string[],
  options: { replace?: boolean; model?: string; tfjs?: string },
): Promise<void> {
  const [{ loadTensorFlow }, { learnVoice }] = await Promise.all([
    import("../training/tensorflow.js"),
    import("../training/voice.js"),
  ]);
  const label = typed.normalize().trim().replace(/\s+/g, " ");
  const name = nameFor(label);
  const earlier = ownVoices().get(name);
  const isNew = earlier === undefined || earlier === "removed";
  if (!isNew && !options.replace)
    throw new UserError(`There is a voice "${name}" already. Add --replace to learn it anew.`);
  if (isNew && listVoices().some((voice) => voice.name === name || voice.aliases.includes(label.toLowerCase())))
    throw new UserError(`"${name}" is one of the shipped voices. Choose another name.`);
  if (isNew && [...ownVoices().values()].filter((voice) => voice !== "removed").length >= MOST_OWN_VOICES)
    throw new UserError(`The limit is ${MOST_OWN_VOICES} voices of your own. Remove one first.`);

  const texts = await readTexts(files);
  const tf = loadTensorFlow(options.tfjs);
  console.log(`Learning the voice of ${label}. This takes about a minute.`);
  const path = saveOwnVoice(name, await learnVoice(tf, { label, texts, model: options.model ?? SHIPPED_MODEL }));
  console.log(`Saved as ${path}. Try it: sonneteer write sea --voice ${name}`);
}

function list(): void {
  for (const { name, label } of listVoices())
    console.log(`${name.padEnd(25)} ${label}${ownVoices().has(name) ? " (your own)" : ""}`);
  for (const [name, voice] of ownVoices())
    if (voice === "damaged") console.log(`${name.padEnd(25)} Its file is damaged or comes from a newer release.`);
}

function remove(typed: string): void {
  const name = nameFor(typed.normalize().trim());
  if ((ownVoices().get(name) ?? "removed") === "removed")
    throw new UserError(`You have no voice "${name}" of your own. "sonneteer voice list" shows those that there are.`);
  saveOwnVoice(name, null);
  console.log(`Removed ${name}. Settings that name it now get the house voice.`);
}

export function voiceCommand(): Command {
  const voice = new Command("voice").description("learn, list and remove voices");
  voice
    .command("add")
    .description("learn a voice from someone's prose or verse (needs @tensorflow/tfjs-node)")
    .argument("<name>", "what people will call it")
    .argument("<files...>", "UTF-8 text, at least 300 words in all")
    .option("--replace", "learn it anew if there is a voice of this name")
    .addOption(modelOption())
    .addOption(tfjsOption())
    .action(add);
  voice.command("list").description("show every voice").action(list);
  voice.command("remove").description("forget a voice of your own").argument("<name>").action(remove);
  return voice;
}
