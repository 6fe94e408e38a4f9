import { expect, it } from "vitest";
import { findFacets, leaningTopics } from "../../src/engine/facets.js";
import { findForm } from "../../src/engine/forms.js";
import { dot } from "../../src/engine/model/word-table.js";
import { planPoem } from "../../src/engine/plan.js";
import { findSettings } from "../../src/engine/settings.js";
import { accented } from "../../src/engine/speaker.js";
import { understandTopic } from "../../src/engine/topic.js";
import { readTopic } from "../../src/engine/topic-words.js";
import { findVoice } from "../../src/engine/voices.js";
import { Writer } from "../../src/index.js";
import { Random } from "../../src/random.js";

const writer = await Writer.open();
const { lexicon, table, manifest } = writer;
const winter = understandTopic(readTopic("winter", table), lexicon, table);
const facets = await findFacets(winter, { style: "modern" }, writer);
const isFacet = (word) => facets.some((facet) => dot(facet, table.vector(word)) > 0.98);

it("finds a topic's sides, and neither its rival nor itself", () => {
  expect(["snow", "frost", "sleet", "snows", "ice"].some(isFacet)).toBe(true);
  expect(["summer", "winter", "pizza"].filter(isFacet)).toEqual([]);
});

it("leans each stanza towards another side, and stands upright when they run out", () => {
  const next = leaningTopics(winter, facets.slice(0, 2), 0.7, new Random(1));
  const [first, second, third] = [next(), next(), next()];
  expect(dot(first, second)).toBeLessThan(0.999);
  for (const leaning of [first, second]) expect(dot(leaning, winter.vector)).toBeGreaterThan(0.8);
  expect(dot(third, winter.vector)).toBeCloseTo(1, 3);
});

it.each([
  ["sonnet", [9]],
  ["petrarchan", [9]],
  ["spenserian", [9]],
  ["quatrain", []],
])("plans the turn of a %s", (form, lines) => {
  const plan = planPoem(findForm(form), () => ({}), [], findSettings(), new Random(1));
  expect(plan.flatMap(({ turns }, i) => (turns ? i + 1 : []))).toEqual(lines);
});

it("knows which rhymes still wait for an earlier line", () => {
  const plan = planPoem(findForm("quatrain"), () => ({}), [], findSettings(), new Random(1));
  expect(plan.map(({ openRhymes }) => openRhymes)).toEqual([[], [0], [0, 1], [1]]);
});

it("turns at the ninth line, and does not begin in the middle of a thought", async () => {
  const settings = findSettings();
  const insistent = { ...settings, longForms: { width: 12 }, weights: { ...settings.weights, turn: 30 } };
  const { lines } = await writer.write({ topic: "harvest", seed: 1 }, insistent);
  expect(lines[8]).toMatch(/^(But|Yet|Still|Though|Although)\b/);
  expect(lines[0]).not.toMatch(/^(And|Or|But|Yet)\b/);
});

it("gives the house voice accents that the model knows, and leaves a poet's voice alone", () => {
  const house = findVoice();
  expect(house.accents.filter((author) => !manifest.authors.includes(author))).toEqual([]);
  const blends = [1, 2, 3, 4, 5].map((seed) => accented(house, 0.5, new Random(seed)).blend);
  for (const blend of blends) expect(blend).toMatchObject(house.blend);
  expect(new Set(blends.map((blend) => Object.keys(blend).join())).size).toBeGreaterThan(1);
  expect(accented(findVoice("keats"), 0.5, new Random(1))).toEqual(findVoice("keats"));
});
