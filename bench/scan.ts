// How well scan tells verse from prose: npx tsx bench/scan.ts CORPUS [--tune] [--misses]
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { endWord } from "../src/discovery/stanzas.js";
import { pronounce } from "../src/prosody/dictionary.js";
import { LEARNED_RHYMES_PATH, LearnedRhymes } from "../src/prosody/learned-rhymes.js";
import { type ScannedLine, type ScannedPoem, scanPoems } from "../src/prosody/scan.js";
import { modernSpelling } from "../src/prosody/spelling.js";
import { Random } from "../src/random.js";
import { readCorpusFiles } from "../src/training/corpus-files.js";

const SAMPLES: number = 700;
const ENGLISH_SONNET: string = "ABABCDCDEFEFGG";
/** Sonnet 99 has fifteen lines, and 126 is six couplets. */
const OTHER_SCHEMES: Readonly<Record<number, string>> = { 99: "ABABACDCDEFEFGG", 126: "AABBCCDDEEFF" };
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { tune: { type: "boolean" }, misses: { type: "boolean" } },
});
const files = [...readCorpusFiles(positionals[0])];
const random: Random = new Random("scan", flags.tune ? "tune" : "report");

function scan(lines: readonly string[], learned?: LearnedRhymes): ScannedPoem {
  return scanPoems(`Title\n\n${lines.join("\n")}`, learned)[0];
}

function report<T>(name: string, items: readonly T[], passes: (item: T, index: number) => boolean): void {
  const count = items.filter(passes).length;
  console.log(`${name}: ${count} of ${items.length}, ${((100 * count) / items.length).toFixed(1)}%`);
}

function isPentameter({ meter }: ScannedLine): boolean {
  return meter === "iambic pentameter";
}

function alone(line: string): ScannedLine {
  return scanPoems(line)[0].lines[0];
}

/** A sentence's opening words, if they come to ten syllables by the dictionary. */
function tenSyllables(sentence: string): string | undefined {
  const words = sentence.split(/\s+/);
  for (let i = 0, count = 0; i < words.length && count < 10; i++) {
    count += /[\d—-]/.test(words[i]) ? 11 : (pronounce(words[i])[0]?.stress.length ?? 11);
    if (count === 10) return words.slice(0, i + 1).join(" ");
  }
  return undefined;
}

const shakespeare: string[][] =
  files.find(({ path }) => path.endsWith("william-shakespeare/poetry.txt"))?.works.flat() ?? [];
const first: number = shakespeare.findIndex(([line]) => line.startsWith("From fairest creatures"));
// The costs and tolerances were set on the narrative poems, which stand before the sonnets.
const texts: string[][] = flags.tune
  ? shakespeare.slice(0, first).filter(({ length }) => length === 6 || length === 7)
  : shakespeare.slice(first, first + 154);

/** The shipped table less every pair of end words in the poems under test, since it was learned from them too. */
class RhymesFromElsewhere extends LearnedRhymes {
  private readonly ends: string[][] = texts.map((text) =>
    text.map((line) => modernSpelling(endWord(line).replace(/.*-/, ""))),
  );
  private readonly reduced: Map<string, Map<string, number>> = new Map();

  override partners(word: string): ReadonlyMap<string, number> {
    const cached = this.reduced.get(word);
    if (cached) return cached;
    const counts = new Map(super.partners(word));
    for (const other of this.ends.flatMap((words) => words.flatMap((it) => (it === word ? words : [])))) {
      const left = (counts.get(other) ?? 0) - 1;
      if (left > 0) counts.set(other, left);
      else counts.delete(other);
    }
    this.reduced.set(word, counts);
    return counts;
  }
}

const elsewhere: LearnedRhymes = new RhymesFromElsewhere(readFileSync(LEARNED_RHYMES_PATH));
const poems: ScannedPoem[] = texts.map((text) => scan(text));
const lines: ScannedLine[] = poems.flatMap((poem) => poem.lines);
const rightScheme = ({ scheme, lines: { length } }: ScannedPoem, index: number): boolean =>
  scheme === (flags.tune ? (length === 6 ? "ABABCC" : "ABABBCC") : (OTHER_SCHEMES[index + 1] ?? ENGLISH_SONNET));
report("Shakespeare's lines in iambic pentameter", lines, isPentameter);
report("  each line scanned alone", texts.flat().map(alone), isPentameter);
report("Poems with the right scheme", poems, rightScheme);
report(
  "  without the rhymes learned from these poems",
  texts.map((text) => scan(text, elsewhere)),
  rightScheme,
);
if (flags.misses) {
  for (const line of lines.filter((it) => !isPentameter(it))) console.log(line.text, "|", line.problems.join("; "));
  for (const poem of poems.filter((it, i) => !rightScheme(it, i)))
    console.log(poem.scheme, poem.lines.map(({ words }) => words.at(-1)?.text).join(" "));
}

const paragraphs: string[] = files.filter(({ isProse }) => isProse).flatMap(({ works }) => works.flat(2));
const prose: string[] = [];
while (prose.length < SAMPLES) {
  const opening = tenSyllables(random.pick(random.pick(paragraphs).split(/(?<=[.!?]) /)));
  if (opening) prose.push(opening);
}
const hosts: string[][] = prose.map(() => random.pick(texts));
report("Ten syllables of prose that pass, alone", prose.map(alone), isPentameter);
report(
  "  fourteen to a poem",
  Array.from({ length: SAMPLES / 14 }, (_, i) => scan(prose.slice(14 * i, 14 * i + 14)).lines).flat(),
  isPentameter,
);
report(
  "  put among Shakespeare's lines",
  prose.map((line, i) => scan(hosts[i].with(2, line)).lines[2]),
  isPentameter,
);
const spoiled: ScannedPoem[] = hosts.map((host) => scan(host.with(2, random.pick(random.pick(texts)))));
report(
  "A random line of his, put in a rhyme's place, given that rhyme",
  spoiled,
  ({ lines }) => lines[2].rhyme === lines[0].rhyme,
);
