import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inDictionary } from "../../src/prosody/dictionary.js";
import { guessReading } from "../../src/prosody/guess.js";
import { encodeLearnedRhymes, LearnedRhymes, loadLearnedRhymes } from "../../src/prosody/learned-rhymes.js";
import { spellNumber } from "../../src/prosody/numerals.js";

test.each([
  ["glimber", "10"],
  ["smartphone", "12"],
  ["doomscrolling", "120"],
  ["unbless'd", "01"],
  ["mak'st", "1"],
  ["viewest", "10"],
  ["vape", "1"],
  ["flowerbed", "102"],
  ["sunbed", "12"],
  ["blurbed", "1"],
  ["xkcd", "2221"],
])("%s is guessed as %s", (word, stress) => {
  expect(guessReading(word).stress).toBe(stress);
});

test("every guess has exactly one primary stress", () => {
  const words = fc.oneof(fc.stringMatching(/^[a-z'-]{1,14}$/), fc.string({ unit: "grapheme" }));
  fc.assert(
    fc.property(words, (word) => /^[02]*1[02]*$/.test(guessReading(word).stress)),
    { seed: 5, numRuns: 300 },
  );
});

test.each([
  ["0", "zero"],
  ["115", "one hundred fifteen"],
  ["1984", "nineteen eighty four"],
  ["1905", "nineteen oh five"],
  ["1900", "nineteen hundred"],
  ["2001", "two thousand one"],
  ["1,984", "one thousand nine hundred eighty four"],
  ["3000000", "three million"],
  ["21st", "twenty first"],
  ["40th", "fortieth"],
  ["1960s", "nineteen sixties"],
  ["3.14", "three point one four"],
  ["7:05", "seven oh five"],
  ["007", "zero zero seven"],
])("%s is read %s", (digits, words) => {
  expect(spellNumber(digits).join(" ")).toBe(words);
});

test("every number is spelled in dictionary words", () => {
  fc.assert(
    fc.property(fc.stringMatching(/^\d{1,20}$/), (digits) => spellNumber(digits).every(inDictionary)),
    { seed: 6 },
  );
});

test("a table of rhymes reads back as written", () => {
  const word = fc.stringMatching(/^[a-c']{1,4}$/);
  const partners = fc
    .array(fc.tuple(word, fc.integer({ min: 1, max: 999 })), { minLength: 1 })
    .map((it) => new Map(it));
  fc.assert(
    fc.property(fc.array(fc.tuple(word, partners)), word, (rows, asked) => {
      const counts = new Map(rows);
      const table = new LearnedRhymes(encodeLearnedRhymes(counts));
      for (const key of [asked, ...counts.keys()]) expect(table.partners(key)).toEqual(counts.get(key) ?? new Map());
    }),
    { seed: 7 },
  );
});

test("a table in a later format is refused", () => {
  expect(() => new LearnedRhymes(gzipSync("sonneteer-rhymes\t2\n"))).toThrow(/format/);
});

test("the shipped table tells worn rhymes from rare ones", () => {
  const learned = loadLearnedRhymes();
  expect(learned.count("love", "above")).toBe(learned.count("above", "love"));
  expect(learned.count("love", "above")).toBeGreaterThan(10 * learned.count("love", "glove"));
  expect(learned.count("love", "glove")).toBeGreaterThan(0);
  expect(learned.count("love", "table")).toBe(0);
});
