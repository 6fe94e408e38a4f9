import fc from "fast-check";
import { expect, it } from "vitest";
import { Shortlist } from "../../src/engine/shortlist.js";

const naming = {};
const line = { openRhymes: [0], naming };
const hypothesis = (score, token, said = naming) => ({ score, tokens: [token], rhymes: [[{ token }]], said });
const kept = (candidates, width, mustBeNamed) => {
  const list = new Shortlist(line, width, mustBeNamed);
  for (const candidate of candidates) list.add(candidate);
  return list.best();
};
const scoresOf = (hypotheses) => hypotheses.map(({ score }) => score);

it("keeps the best of hypotheses that all differ, in whatever order they come", () => {
  const holds = (scores, width) => {
    const all = scores.map((score, token) => hypothesis(score, token));
    expect(scoresOf(kept(all, width))).toEqual(scores.toSorted((a, b) => b - a).slice(0, width));
  };
  fc.assert(fc.property(fc.array(fc.integer(), { size: "large" }), fc.integer({ min: 1, max: 20 }), holds), {
    seed: 6,
  });
});

it("prefers a worse hypothesis to a third with the same last words", () => {
  const all = [9, 8, 7, 6].map((score) => hypothesis(score, 1));
  expect(scoresOf(kept([...all, hypothesis(1, 2)], 4))).toEqual([9, 8, 1]);
});

it("holds half of its places for those that have named the topic, and all when no room is left to name it", () => {
  const unnamed = Array.from({ length: 30 }, (_, i) => hypothesis(100 + i, i, null));
  const all = [...unnamed, ...[1, 2, 3].map((score) => hypothesis(score, 50 + score))];
  expect(scoresOf(kept(all, 4))).toEqual([3, 2, 129, 128]);
  expect(scoresOf(kept(all, 4, true))).toEqual([3, 2, 1]);
});
