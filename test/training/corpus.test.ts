import fc from "fast-check";
import { expect, it } from "vitest";
import { tokenize } from "../../src/engine/model/tokens.js";
import { loadWordTable } from "../../src/engine/model/word-table.js";
import { Random } from "../../src/random.js";
import { readCorpus } from "../../src/training/corpus.js";
import { splitWorks } from "../../src/training/corpus-files.js";
import { Passages } from "../../src/training/passages.js";
import { learningRateAt, readTrainingPreset } from "../../src/training/preset.js";
import { folderWith } from "../folders.js";
import { STANZA } from "./fixtures.js";

const texts = (line) => tokenize(line).map(({ text }) => text);

it("tokenizes old spellings, quotes and runs of marks", () => {
  expect(texts("“Belov’d!”—said Mr. Gray, to-day (o’er rose-red hills)...")).toEqual(
    "beloved ! said mr gray , today , o'er rose - red hills .".split(" "),
  );
});

it("never gives a leading mark or two marks in a row", () => {
  const holds = (text) => tokenize(text).every((token, i, all) => token.isWord || all[i - 1]?.isWord);
  fc.assert(fc.property(fc.string({ unit: fc.constantFrom(..."ab .,;!?’'-—(é1\n") }), holds), {
    seed: 3,
    numRuns: 500,
  });
});

it("splits poems and stanzas alike whatever the line ends and indents", () => {
  const clean = "a\nb\n\nc\n\n\nd\n";
  expect(splitWorks(clean, false)).toEqual([[["a", "b"], ["c"]], [["d"]]]);
  expect(splitWorks(`\uFEFF\n${clean.replaceAll("\n", " \r\n  ")}\n\n`, false)).toEqual(splitWorks(clean, false));
});

it("describes each token by its place in the line, the sentence and the poem", () => {
  const corpus = readCorpus(folderWith({ "verse/someone/poem.txt": STANZA }));
  const vocabulary = corpus.spellings.chooseVocabulary(100);
  const passages = new Passages(corpus, { vocabulary, authors: ["someone"] }, loadWordTable());
  const random = new Random(1);
  const drawn = Array.from({ length: 20 }, () => passages.draw(readTrainingPreset("tiny").firstMix, random));
  const passage = drawn.find(([{ context }]) => context.sentenceSyllable && context.poemLinesBefore);
  const described = passage.map(({ token, context }) => ({ text: vocabulary[token][0], ...context }));
  expect(described.slice(0, 3)).toMatchObject([
    { text: ".", syllable: 10, sentenceSyllable: 20, poemLinesBefore: 3, poemLinesAfter: 0, regular: true },
    { text: "still", syllable: 10, lineLength: 10 },
    { text: "is", syllable: 9, sentenceSyllable: 19 },
  ]);
  expect(described.find(({ text }) => text === "<name>")).toMatchObject({ syllable: 7, poemLinesBefore: 0 });
});

it("holds out whole poems, and never trains on them", () => {
  const words = loadWordTable().words.slice(400, 800);
  const poems = words.map((word) => `The ${word} is here.\n\n${STANZA}`);
  const corpus = readCorpus(folderWith({ "verse/someone/poems.txt": poems.join("\n\n\n") }));
  const vocabulary = corpus.spellings.chooseVocabulary(1000);
  const passages = new Passages(corpus, { vocabulary, authors: [] }, loadWordTable());
  const textOf = (passage) => passage.map(({ token }) => token).join(" ");
  const heldOut = passages
    .heldOut()
    .filter((passage) => passage.at(-2).token > 2)
    .map(textOf);
  expect(heldOut.length).toBeGreaterThan(0);
  const random = new Random(2);
  const { firstMix } = readTrainingPreset("tiny");
  for (let i = 0; i < 2000; i++) expect(heldOut).not.toContain(textOf(passages.draw(firstMix, random)));
});

it("says what is wrong with a corpus", () => {
  expect(() => readCorpus(folderWith({ "notes.txt": STANZA }))).toThrow(/verse\/AUTHOR\/TITLE.txt/);
  expect(() => readCorpus(folderWith({ "verse/a/b.txt": Buffer.from("café", "latin1") }))).toThrow(
    /b.txt is not UTF-8/,
  );
});

it("follows the paper's cosine schedule with restarts", () => {
  const rates = [0, 10_000, 20_000].map((step) => learningRateAt(readTrainingPreset("paper"), step, 0));
  expect(rates).toEqual([0.0002, 0.0001, 0.00002].map((rate) => expect.closeTo(rate, 9)));
});
