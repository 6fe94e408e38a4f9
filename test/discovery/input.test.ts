import { expect, test } from "vitest";
import { withLabels } from "../../src/discovery/labels.js";
import { endWord, readStanzas } from "../../src/discovery/stanzas.js";

test.each([
  ["And miles to go before I SLEEP.”  ", "sleep"],
  ["she whispered ‘stay’", "stay"],
  ["the storm is o’er—", "o'er"],
  ["and then--alas!", "alas"],
  ["a summer's day?   15", "day"],
  ["est passé ! »", "passé"],
  ["床前明月光，", "光"],
  ["蛙飛び込む", "む"],
  ["Я помню чудное мгновенье:", "мгновенье"],
  ["तुम्हारा नाम।", "नाम"],
  ["1914", "1914"],
])("the end word of %s is %s", (line, word) => {
  expect(endWord(line)).toBe(word);
});

const CLEAN = "night\nlight\n\nday\nway\n\n\ncafé\nthé\n";
const shape = (text: string) => readStanzas(text).map(({ words, poem }) => `${poem} ${words.join(" ")}`);

test.each([
  ["clean", CLEAN],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["CR", CLEAN.replaceAll("\n", "\r")],
  ["a byte-order mark and blank lines around", `\ufeff\n\n${CLEAN}\n\n`],
  ["indentation, on blank lines too", CLEAN.replace(/^/gm, " \t")],
  ["decomposed accents", CLEAN.normalize("NFD")],
  ["terminal colours", CLEAN.replace("day", "\u001b[31mday\u001b[0m")],
  ["a row of stars", CLEAN.replace("light\n\n", "light\n\n* * *\n\n")],
])("stanzas and poems are read from text with %s", (_, text) => {
  expect(shape(text)).toEqual(["1 night light", "1 day way", "2 café thé"]);
});

test("labels are matched by end words, as numbers or letters", () => {
  const labels = '{"words":["Night,","light"],"scheme":"bb"}\r\n\r\n{"words":["day","way"],"scheme":[1,2]}';
  expect(withLabels(readStanzas(CLEAN), labels, "f").map(({ label }) => label)).toEqual([[1, 1], [1, 2], undefined]);
});

test.each([
  ["aabb", /line 1: write a label like/],
  ['{"words":["day","way"],"scheme":[1]}', /2 words, but a scheme of 1/],
  ['{"words":["day","may"],"scheme":[1,1]}', /no stanza/],
  ['{"words":["day","way"],"scheme":"aa"}\n{"words":["day","way"],"scheme":"ab"}', /line 2: .*another scheme/],
  ["\n", /no labels/],
])("the label %s is refused", (labels, reason) => {
  expect(() => withLabels(readStanzas(CLEAN), labels, "f")).toThrow(reason);
});
