import fc from "fast-check";
import { expect, it } from "vitest";
import { findForm } from "../../src/engine/forms.js";
import { BloomFilter } from "../../src/engine/model/bloom-filter.js";
import { planPoem } from "../../src/engine/plan.js";
import { scoreSentences } from "../../src/engine/sentence-scores.js";
import { findSettings } from "../../src/engine/settings.js";
import { Writer } from "../../src/index.js";
import { Random } from "../../src/random.js";

const { lexicon, model, memory } = await Writer.open();
const plan = planPoem(findForm("couplet"), () => ({ style: "modern" }), [], findSettings(), new Random(1));
const tokensOf = (word) => [lexicon.tokenOf(word)];
const placed = (couplet) =>
  couplet.split(" / ").flatMap((text, line) =>
    text.split(" ").map((word, i, all) => ({
      word: lexicon.wordsByToken[lexicon.tokenOf(word)][0],
      line,
      mark: line === 1 && i === all.length - 1 ? "." : undefined,
    })),
  );

it("scores sentences that share an ending as it scores each alone", async () => {
  const sentences = ["little boat", "empty ship", "little ship"].map((subject) =>
    placed(`the ${subject} is drifting on the sea / and no one knows the way to bring it home`),
  );
  const together = await scoreSentences(model, sentences, plan);
  for (const [i, sentence] of sentences.entries()) {
    const [alone] = await scoreSentences(model, [sentence], plan);
    // The 8-bit rounding of a batch depends on all its rows.
    expect(Math.abs(together[i].total - alone.total)).toBeLessThan(0.5);
  }
});

it("knows lines and pairs of the shipped model's corpus", () => {
  expect(memory.hasLine("shall i compare thee to a summer's day".split(" "))).toBe(true);
  expect(memory.hasLine("shall i compare thee to a parking lot".split(" "))).toBe(false);
  expect(memory.hasPair(tokensOf("hot"), tokensOf("coffee"))).toBe(true);
  expect(memory.hasPair(tokensOf("wolves"), tokensOf("sings"))).toBe(false);
});

it("has a filter that misses no member and lets few strangers in", () => {
  const holds = (start, count) => {
    const filter = BloomFilter.withRoomFor(count, 12);
    const keys = Array.from({ length: count + 2000 }, (_, i) => (start + i) | 0);
    const strangers = keys.splice(count);
    for (const key of keys) filter.add(key);
    return keys.every((key) => filter.has(key)) && strangers.filter((key) => filter.has(key)).length < 40;
  };
  fc.assert(fc.property(fc.integer(), fc.integer({ min: 0, max: 3000 }), holds), { seed: 1, numRuns: 50 });
});
