import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { placeCommas } from "../../src/engine/commas.js";
import { findForm } from "../../src/engine/forms.js";
import { Grammar, readGrammarRules } from "../../src/engine/grammar.js";
import { Lexicon } from "../../src/engine/lexicon.js";
import { readManifest, SHIPPED_MODEL } from "../../src/engine/model/files.js";
import { StepModel } from "../../src/engine/model/step-model.js";
import { loadWordTable } from "../../src/engine/model/word-table.js";
import { planPoem } from "../../src/engine/plan.js";
import { RhymeBook } from "../../src/engine/rhyme-book.js";
import { drawRhymes } from "../../src/engine/rhyme-sampler.js";
import { findSettings } from "../../src/engine/settings.js";
import { stemOf } from "../../src/engine/stems.js";
import { understandTopic } from "../../src/engine/topic.js";
import { readTopic } from "../../src/engine/topic-words.js";
import { setLines, titleOf } from "../../src/engine/typeset.js";
import { rhymes } from "../../src/prosody/rhyme.js";
import { Random } from "../../src/random.js";

const manifest = readManifest(SHIPPED_MODEL);
const table = loadWordTable();
const rules = readGrammarRules();
const lexicon = new Lexicon(manifest.vocabulary, table, rules);
const grammar = new Grammar(rules, false);
const book = new RhymeBook(lexicon, grammar);
const word = (text) => lexicon.wordsByToken[lexicon.tokenOf(text)][0];
const placed = (...lines) =>
  lines.flatMap((text, line) =>
    text.split(" ").map((it) => ({ word: word(it.replace(/[,.]/, "")), line, mark: it.match(/[,.]/)?.[0] })),
  );

describe("grammar", () => {
  const allows = (pair, by = grammar) => by.allows(...pair.split(" ").map(word));
  it("has a rule entry for each of the 36 Penn tags", () => {
    expect(Object.keys(rules.forbidden).filter((tag) => tag !== "SUBJECT")).toHaveLength(36);
  });
  it.each(["he she", "the of", "my is", "a apple", "an tree", "any thing", "very very"])("forbids %s", (pair) =>
    expect(allows(pair)).toBe(false),
  );
  it.each(["the rose", "he rose", "an hour", "her love", "summer rain"])("allows %s", (pair) =>
    expect(allows(pair)).toBe(true),
  );
  it("gives a word one tag and stricter rules as the paper does", () => {
    expect(["the rose", "stone wall"].map((pair) => allows(pair, new Grammar(rules, true)))).toEqual([false, false]);
  });
  it("lets a heteronym rhyme only where the word before settles its reading", () => {
    const wind = book.words.filter(({ key }) => key === "wind");
    const soundsAfter = (left) => wind.filter((it) => grammar.allows(word(left), it)).map((it) => it.rhyme.sound);
    expect(["the", "bitter", "they", "and"].map(soundsAfter)).toEqual([["IH N D"], ["IH N D"], ["AY N D"], []]);
  });
});

it.each([
  ["mountain", "mountains"],
  ["sudden", "suddenly"],
  ["sad", "sadly"],
  ["sad", "sadness"],
  ["love", "lovers"],
  ["dream", "dreaming"],
  ["sky", "skies"],
  ["run", "running"],
  ["happy", "happiness"],
  ["die", "died"],
])("counts %s and %s as one stem", (a, b) => expect(stemOf(a)).toBe(stemOf(b)));

it.each([
  ["sourdough", 2],
  ["firepit", 2],
  ["wirecutter", 3],
  ["flourless", 2],
  ["flowerless", 3],
])("gives %s, which the dictionary lacks, the %i syllables that it has today", (word, syllables) => {
  const [name] = understandTopic([{ word, display: word, vector: table.vector("bread") }], lexicon, table).names;
  expect([...name.values()][0][0].reading.stress).toHaveLength(syllables);
});

describe("the rhyme sampler", () => {
  const { cosines } = understandTopic(readTopic("ocean", table), lexicon, table);
  const draw = (sizes, seed) =>
    drawRhymes(book, { sizes, cosines, isAllowed: () => true }, findSettings("paper"), new Random(seed));

  it("draws perfect rhymes of the sizes asked for, and no sound twice", () => {
    const holds = (sizes, seed) => {
      const groups = draw(sizes, seed);
      expect(groups.map((group) => group.length)).toEqual(sizes);
      expect(new Set(groups.map(([first]) => first.rhyme.sound)).size).toBe(sizes.length);
      for (const [first, ...others] of groups)
        for (const other of others) expect(rhymes(first.key, other.key)).toBe(true);
    };
    fc.assert(fc.property(fc.array(fc.integer({ min: 2, max: 4 }), { maxLength: 7 }), fc.nat(), holds), {
      seed: 5,
      numRuns: 15,
    });
  });

  it("draws words near the topic", () => {
    const nearest = draw([2, 2, 2, 2, 2, 2, 2], 1).map((pair) =>
      Math.max(...pair.map(({ tokens }) => cosines[tokens[0]])),
    );
    expect(nearest.filter((cosine) => cosine > 0.35).length).toBeGreaterThanOrEqual(4);
  });

  it("knows which rhymes poets use, and leaves out those that no longer rhyme", () => {
    const partners = book.partners(book.words.find(({ key }) => key === "love")).map((it) => it.word.key);
    expect(partners).toContain("above");
    expect(partners).not.toContain("prove");
  });
});

describe("the comma placer", async () => {
  const model = await StepModel.open(SHIPPED_MODEL, manifest);
  const settings = findSettings();
  const random = new Random(1);
  const plan = planPoem(findForm("couplet"), () => ({ style: "modern" }), [], settings, random);
  const punctuated = async (...lines) =>
    setLines(await placeCommas({ model, plan, grammar, settings, random }, placed(...lines)));

  it("adds a missing comma and drops a wrong one", async () => {
    expect(
      await punctuated("the day is done the birds have gone to sleep", "and all the little, stars begin to peep."),
    ).toEqual(["The day is done, the birds have gone to sleep,", "And all the little stars begin to peep."]);
  });

  it("ends a question with a question mark", async () => {
    const lines = await punctuated("why do you stand alone beside the sea,", "and will you never come again to me.");
    expect(lines[1]).toBe("And will you never come again to me?");
  });
});

it.each([
  ["sad", "I heard the same sad tale, and went away.", "The Same Sad Tale"],
  ["sad", "I heard the tale, and I was very sad.", "Sad"],
  ["the end of summer", "I heard the tale.", "The End of Summer"],
])("titles a poem on %s", (topic, line, title) => expect(titleOf(readTopic(topic, table), placed(line))).toBe(title));
