// Makes a sheet on which a blind rater guesses each poem's topic, voice, mood or wording:
// npx tsx bench/guess-sheet.ts topic|voice|mood|wording OUT_FOLDER POEMS.jsonl...
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stemOf } from "../src/engine/stems.js";
import { FUNCTION_WORDS } from "../src/engine/topic-text.js";
import { DEFAULT_VOICE, findVoice } from "../src/engine/voices.js";
import { Random } from "../src/random.js";
import { readPoems, wordsIn } from "./poem-files.js";

const TOPIC_CHOICES = 5;

const [field, folder, ...files] = process.argv.slice(2) as ["topic" | "voice" | "mood" | "wording", ...string[]];
const random = new Random("guesses", field);
const shuffled = <T>(items: readonly T[]): T[] =>
  items
    .map((item) => ({ item, order: random.next() }))
    .sort((a, b) => a.order - b.order)
    .map(({ item }) => item);

const poems = shuffled(readPoems(files));
const answers = poems.map((poem) => poem[field] ?? "");
const possible = [...new Set(answers)].sort();

/** Hides the topic's words in all their forms, each behind a blank of the same length. */
function masked(line: string, topic: string): string {
  const hidden = new Set(wordsIn(topic).flatMap((word) => (FUNCTION_WORDS.has(word) ? [] : stemOf(word))));
  return line.replace(/[\p{L}']+/gu, (word) => (hidden.has(stemOf(word.toLowerCase())) ? "____" : word));
}

function shown(answer: string): string {
  if (field !== "voice") return answer;
  return answer === DEFAULT_VOICE ? "a poet of today" : findVoice(answer).label;
}

const key: number[] = [];
const entries = poems.map(({ lines, topic }, i) => {
  const others = (): string[] => shuffled(possible.filter((it) => it !== topic)).slice(0, TOPIC_CHOICES - 1);
  const choices = field === "topic" ? shuffled([topic, ...others()]) : possible;
  key.push(choices.indexOf(answers[i]) + 1);
  const text = lines.map((line) => (field === "topic" ? masked(line, topic) : line)).join("\n");
  return `${i + 1}\n${text}\n${choices.map((choice, at) => `(${at + 1}) ${shown(choice)}`).join("  ")}`;
});
const instructions = `A program wrote each poem with one of the choices under it as its ${field}. Guess which.
Answer with one line per poem: its number and your choice's number, separated by a space.`;
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "sheet.txt"), `${[instructions, ...entries].join("\n\n")}\n`);
writeFileSync(join(folder, "key.json"), JSON.stringify(key.map((choice, i) => ({ choice, answer: answers[i] }))));
