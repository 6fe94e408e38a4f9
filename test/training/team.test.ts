import fc from "fast-check";
import { expect, it } from "vitest";
import { Team } from "../../src/training/team.js";
import { folderWith } from "../folders.js";

const weightsOf = (value) => ({ only: { shape: [1, 1], values: Float32Array.of(value) } });

it("brings every member to the same weights and count, in whatever order they exchange", () => {
  const of = 4;
  const holds = (turns) => {
    const folder = folderWith();
    const members = Array.from({ length: of }, (_, number) => ({
      team: new Team({ number, of, folder }, weightsOf(10)),
      value: 10,
      tokens: 0,
    }));
    const exchange = (member, change, tokens) => {
      const merged = member.team.exchange(weightsOf(member.value + change), tokens);
      member.value = merged.weights.only.values[0];
      member.tokens += tokens + merged.tokens;
    };
    for (const [number, change] of turns) exchange(members[number], change, 7);
    for (const member of members) exchange(member, 0, 0);
    const value = 10 + turns.reduce((sum, [, change]) => sum + change, 0) / 2;
    for (const member of members) expect(member).toMatchObject({ value, tokens: 7 * turns.length });
  };
  fc.assert(fc.property(fc.array(fc.tuple(fc.nat(of - 1), fc.integer({ min: -9, max: 9 }))), holds), {
    seed: 2,
    numRuns: 20,
  });
});
