import fc from "fast-check";
import { expect, it } from "vitest";
import { findForm } from "../../src/engine/forms.js";
import { findSettings, settingsFor } from "../../src/engine/settings.js";
import { Variety } from "../../src/engine/variety.js";
import { Random } from "../../src/random.js";

const SMALL_WORDS = 100;
const TOPIC = 500;
const tokens = Int32Array.from({ length: 3000 }, (_, token) => token);
const contentTokens = Uint8Array.from(tokens, (token) => Number(token >= SMALL_WORDS));
const shares = { withheld: 0.2, withheldInLastLine: 0.5, withheldRhymes: 0.8, rhymeNoise: 0 };
const varietyOf = (seed, settings = shares) => new Variety({ contentTokens }, [TOPIC], settings, new Random(seed));
const withheld = (variety, slot, endsSentence) => {
  const bonuses = variety.bonusesFor({ tokens, ...slot }, endsSentence);
  return [...tokens].filter((token) => bonuses[token] < 0);
};
const extras = new Float32Array(tokens.length);

it.each([
  ["inside a line", {}, false, 0.2],
  ["inside a sentence's last line", {}, true, 0.5],
  ["that open a rhyme", { extras, opensRhyme: true }, false, 0.8],
  ["that close a rhyme", { extras }, true, 0],
])("withholds its share of the words %s, but no small word nor the topic", (_, slot, endsSentence, share) => {
  const holds = (seed) => {
    const words = withheld(varietyOf(seed), slot, endsSentence);
    expect(words.length / (tokens.length - SMALL_WORDS)).toBeCloseTo(share, 1);
    expect(words.filter((token) => token < SMALL_WORDS || token === TOPIC)).toEqual([]);
  };
  fc.assert(fc.property(fc.nat(), holds), { seed: 3, numRuns: 10 });
});

it("withholds other words for another seed", () => {
  expect(withheld(varietyOf(1), {}, false)).toEqual(withheld(varietyOf(1), {}, false));
  expect(withheld(varietyOf(1), {}, false)).not.toEqual(withheld(varietyOf(2), {}, false));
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
