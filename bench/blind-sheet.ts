// Shuffles poems into a sheet for blind rating: npx tsx bench/blind-sheet.ts quatrains|sonnets OUT_FOLDER POEMS.jsonl...
// Each row needs `lines`, and a sonnet its `topic`. Its source is its `system`, or else its file's name.
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Poem } from "../src/engine/poem.js";
import { Random } from "../src/random.js";
import { readPoems, wordsIn } from "./poem-files.js";

interface Kind {
  readonly preface: string;
  readonly scales: Readonly<Record<string, string>>;
  show(poem: Poem): string[];
}

const KINDS: Readonly<Record<string, Kind>> = {
  quatrains: {
    preface: "Capitals and punctuation were removed from these quatrains.",
    scales: {
      Grammar:
        "5 if all its clauses are well formed (poetic word order is allowed), 3 for one plain fault, 1 for word salad.",
      Sense:
        "5 if it is a single thought or scene, 3 if its two couplets make sense but are unconnected, 1 if it makes none.",
      Appeal: "5 if you would be pleased to share it, 3 if it is passable but flat, 1 if it is embarrassing.",
    },
    show: ({ lines }) => lines.map((line) => wordsIn(line).join(" ")),
  },
  sonnets: {
    preface: "Each of these sonnets stands under the topic that was asked for.",
    scales: {
      Topic: "5 if it is about the topic throughout, 3 if about half of it is, 1 if it at most names the topic.",
      Whole:
        "5 if it holds together as one poem, 3 if its stanzas share a speaker and setting but no thought, 1 if its lines are unrelated.",
    },
    show: ({ topic, lines }) => [`Topic: ${topic}`, ...lines],
  },
};

const [kind, folder, ...files] = process.argv.slice(2);
const { preface, scales, show } = KINDS[kind];
const random = new Random("sheet", basename(folder));
const poems = readPoems(files)
  .map((poem) => ({ ...poem, order: random.next() }))
  .sort((a, b) => a.order - b.order);

const instructions = [
  `${preface} Rate each from 1 to 5, in whole numbers, on these scales.`,
  ...Object.entries(scales).map(([name, meaning]) => `${name}: ${meaning}`),
  "Answer with one line per poem: its number and its ratings in that order, separated by spaces.",
].join("\n");
const entries = poems.map((poem, i) => [i + 1, ...show(poem)].join("\n"));
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "sheet.txt"), `${[instructions, ...entries].join("\n\n")}\n`);
const key = { scales: Object.keys(scales), systems: poems.map(({ system }) => system) };
writeFileSync(join(folder, "key.json"), JSON.stringify(key));
