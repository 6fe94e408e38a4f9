import fc from "fast-check";
import { expect, it } from "vitest";
import { findForm } from "../../src/engine/forms.js";
import { findSettings, settingsFor } from "../../src/engine/settings.js";
import { Variety } from "../../src/engine/variety.js";
import { Random } from "../../src/random.js";

const SMALL_WORDS = 100;
const tokens = Int32Array.from({ length: 3000 }, (_, token) => token);
const contentTokens = Uint8Array.from(tokens, (token) => Number(token >= SMALL_WORDS));
const shares = { withheld: 0.2, withheldInLastLine: 0.5, withheldRhymes: 0.8, withheldName: 0.6, rhymeNoise: 0 };
const varietyOf = (seed, settings = shares) => new Variety({ contentTokens }, settings, new Random(seed));
const withheld = (variety, slot, endsSentence, syllable = 4) => {
  const bonuses = variety.bonusesFor({ tokens, ...slot }, syllable, endsSentence);
  return [...tokens].filter((token) => bonuses[token] < 0);
};
const extras = new Float32Array(tokens.length);

it.each([
  ["inside a line", {}, false, 0.2, false],
  ["inside a sentence's last line", {}, true, 0.5, false],
  ["that open a rhyme", { extras, opensRhyme: true }, false, 0.8, true],
  ["that close a rhyme", { extras }, true, 0, false],
])("withholds its share of the words %s", (_, slot, endsSentence, share, smallWordsToo) => {
  const holds = (seed, syllable) => {
    const words = withheld(varietyOf(seed), slot, endsSentence, syllable);
    expect(words.length / (tokens.length - (smallWordsToo ? 0 : SMALL_WORDS))).toBeCloseTo(share, 1);
    expect(words.some((token) => token < SMALL_WORDS)).toBe(smallWordsToo);
  };
  fc.assert(fc.property(fc.nat(), fc.integer({ min: 1, max: 10 }), holds), { seed: 3, numRuns: 10 });
});

it("withholds unrelated words for another seed or syllable", () => {
  const first = withheld(varietyOf(1), {}, false);
  const shareInCommon = (words) => words.filter((token) => first.includes(token)).length / words.length;
  expect(withheld(varietyOf(1), {}, false)).toEqual(first);
  expect(shareInCommon(withheld(varietyOf(2), {}, false))).toBeCloseTo(shares.withheld, 1);
  expect(shareInCommon(withheld(varietyOf(1), {}, false, 5))).toBeCloseTo(shares.withheld, 1);
});

it("keeps the name from its share of the syllables, but never bars it", () => {
  const costs = Array.from({ length: 100 }, (_, seed) => varietyOf(seed)).flatMap((variety) =>
    Array.from({ length: 10 }, (_, i) => variety.costOfName(500, i + 1)),
  );
  expect(costs.filter((cost) => cost > 0).length / costs.length).toBeCloseTo(shares.withheldName, 1);
  expect(costs.every(Number.isFinite)).toBe(true);
});

it("puts noise only on words that open a rhyme", () => {
  const variety = varietyOf(1, { withheld: 0, withheldInLastLine: 0, withheldRhymes: 0, rhymeNoise: 2 });
  expect(withheld(variety, { extras, opensRhyme: true }, true).length / tokens.length).toBeCloseTo(0.5, 1);
  expect(withheld(variety, {}, true)).toEqual([]);
});

it("applies a preset's changes for long forms to them alone, and a wording's weights over both", () => {
  const longForms = { width: 3, strengths: { topic: 9 }, weights: { critic: 1, rarity: 2 } };
  const preset = { ...findSettings(), longForms };
  expect(settingsFor(preset, findForm("quatrain"))).toEqual(preset);
  expect(settingsFor(preset, findForm("sonnet"), { rarity: 5 })).toEqual({
    ...preset,
    width: 3,
    strengths: { ...preset.strengths, topic: 9 },
    weights: { ...preset.weights, critic: 1, rarity: 5 },
  });
});
