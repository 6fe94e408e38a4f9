// Checks the output of `sonneteer write --json`: npx tsx bench/check-poems.ts POEMS.jsonl
import { readPoems, wordsIn } from "./poem-files.js";
import { checkPoem } from "./verse-checker.js";

const poems = readPoems(process.argv.slice(2));

let [sound, named] = [0, 0];
const unlisted = new Set<string>();
for (const { topic, form, lines } of poems) {
  const verdict = checkPoem(form, lines);
  for (const fault of verdict.faults) console.log(`${topic}: ${fault}`);
  for (const word of verdict.unlisted) unlisted.add(word);
  if (verdict.faults.length === 0) sound++;
  const said = new Set(wordsIn(lines.join(" ")));
  const missing = wordsIn(topic).filter(
    (word) => !said.has(word) && !/^(?:a|an|the|my|of|in|on|at|and|to)$/.test(word),
  );
  if (missing.length === 0) named++;
  else console.log(`${topic}: does not say ${missing.join(", ")}`);
}
console.log(`${sound} of ${poems.length} poems scan and rhyme; ${named} say every word of their topic.`);
console.log(`Not in the dictionary, so counted by their vowels: ${[...unlisted].join(", ") || "none"}`);
if (sound < poems.length) process.exitCode = 1;
