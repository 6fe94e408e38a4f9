// Shuffles poems into a sheet for blind rating: npx tsx bench/blind-sheet.ts OUT_FOLDER POEMS.jsonl...
// Each row needs `lines`. Its source is its `system`, or else its file's name.
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Random } from "../src/random.js";
import { readPoems, wordsIn } from "./poem-files.js";

const INSTRUCTIONS = `Rate each quatrain from 1 to 5, in whole numbers, on three scales. Capitals and punctuation were removed.
Grammar: 5 if all its clauses are well formed (poetic word order is allowed), 3 for one plain fault, 1 for word salad.
Sense: 5 if it is a single thought or scene, 3 if its two couplets make sense but are unconnected, 1 if it makes none.
Appeal: 5 if you would be pleased to share it, 3 if it is passable but flat, 1 if it is embarrassing.
Answer with one line per quatrain: its number, grammar, sense and appeal, separated by spaces.`;

const [folder, ...files] = process.argv.slice(2);
const random = new Random("sheet", basename(folder));
const poems = readPoems(files)
  .map((poem) => ({ ...poem, order: random.next() }))
  .sort((a, b) => a.order - b.order);

const bare = (line: string): string => wordsIn(line).join(" ");
const entries = poems.map(({ lines }, i) => `${i + 1}\n${lines.map(bare).join("\n")}`);
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "sheet.txt"), `${[INSTRUCTIONS, ...entries].join("\n\n")}\n`);
writeFileSync(join(folder, "key.json"), JSON.stringify(poems.map(({ system }) => system)));
