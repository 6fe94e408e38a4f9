// Rebuilds the table of rhymes that poets use: npx tsx tools/learn-rhymes.ts CORPUS [OUT]
import { writeFileSync } from "node:fs";
import { fitBest } from "../src/discovery/best.js";
import { rhymedLines } from "../src/discovery/rhyme-pairs.js";
import { endWord, type Stanza } from "../src/discovery/stanzas.js";
import { encodeLearnedRhymes, LEARNED_RHYMES_PATH } from "../src/prosody/learned-rhymes.js";
import { rhymeGroups } from "../src/prosody/scheme.js";
import { modernSpelling } from "../src/prosody/spelling.js";
import { readCorpusFiles } from "../src/training/corpus-files.js";

/** Below this share of rhymed lines a stanza is blank verse, whose rhymes are mostly accidents. */
const LEAST_RHYMED_SHARE: number = 0.5;

const [corpusFolder, outPath = LEARNED_RHYMES_PATH] = process.argv.slice(2);
const stanzas: Stanza[] = [];
for (const { path, isProse, works } of readCorpusFiles(corpusFolder)) {
  if (isProse) continue;
  for (const [poem, work] of works.entries()) {
    for (const lines of work) stanzas.push({ words: lines.map(endWord), file: path, poem });
  }
}

const counts = new Map<string, Map<string, number>>();

function note(word: string, partner: string): void {
  const partners = counts.get(word) ?? new Map<string, number>();
  counts.set(word, partners.set(partner, (partners.get(partner) ?? 0) + 1));
}

const findings = fitBest(stanzas, { onRound: (round) => console.error(`round ${round}`) });
for (const [index, { scheme }] of findings.entries()) {
  const rhymed = rhymeGroups(scheme).filter((lines) => lines.length > 1);
  if (rhymed.flat().length < LEAST_RHYMED_SHARE * scheme.length) continue;
  const words = stanzas[index].words.map((word) => modernSpelling(word.slice(word.lastIndexOf("-") + 1)));
  for (const lines of rhymedLines(scheme)) {
    const [a, b] = lines.map((line) => words[line]);
    if (a === b || !/^[a-z']+ [a-z']+$/.test(`${a} ${b}`)) continue;
    note(a, b);
    note(b, a);
  }
}
writeFileSync(outPath, encodeLearnedRhymes(counts));
console.log(
  `${[...counts.values()].reduce((sum, partners) => sum + partners.size, 0) / 2} pairs of ${counts.size} words`,
);
