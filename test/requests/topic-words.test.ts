import fc from "fast-check";
import { expect, test } from "vitest";
import { topicOfMessage } from "../../src/bot/topic-of-message.js";
import { dot, loadWordTable } from "../../src/engine/model/word-table.js";
import { topicConfig } from "../../src/engine/topic-config.js";
import { readTopic, TOPIC_LIMIT, topicText } from "../../src/engine/topic-words.js";
import { UserError } from "../../src/errors.js";

const table = loadWordTable();
const read = (text) => topicText(readTopic(text, table));

test.each(
  Object.entries({
    PIZZA: "pizza",
    "The Sea": "the sea",
    "paris on mondays": "Paris on Mondays",
    tiktok: "TikTok",
    "new york": "New York",
    "my cat Mittens": "my cat Mittens",
    Turkey: "Turkey",
    turkey: "turkey",
    independence: "independence",
    "grey skies": "grey skies",
    CAFÉ: "café",
    "cafe\u0301": "café",
    𝓈𝑒𝒶: "sea",
    "“love,death!”": "love death",
    "ice-cream e-mail": "ice cream email",
    "rock & roll": "rock and roll",
    "my 21st birthday": "my twenty first birthday",
    1984: "nineteen eighty four",
    "COVID-19": "COVID",
    "🌊🌊": "waves",
    "my 🐶": "my dog",
    "👩🏽‍🚀": "astronaut",
    "🇫🇷": "France",
    "I ❤️ cats": "I love cats",
    "birthday 🎉😂": "birthday",
    freind: "friend",
    seperate: "separate",
    elefant: "elephant",
    "wensday mornign": "Wednesday morning",
    loooove: "love",
    "#firstsnow": "first snow",
    "#MondayMotivation": "Monday motivation",
    "<@123> cats https://example.com/a @everyone": "cats",
    constructor: "constructor",
    you: "you",
  }),
)("%j reads as %j", (typed, expected) => {
  expect(read(typed)).toBe(expected);
});

test.each([
  "Priya",
  "Spurgeon",
  "firelight",
  "Zayn's birthday",
  "Marlee's birthday",
  "Jaxon at sea",
  "the quokka smiles",
])("%j is not mended into something else", (typed) => {
  expect(read(typed)).toBe(typed);
  expect(read(typed.toLowerCase()).toLowerCase()).toBe(typed.toLowerCase());
});

test("only words with a meaning have a vector", () => {
  const words = readTopic("the birthday of Zaraleth", table);
  expect(words.map(({ vector }) => vector !== undefined)).toEqual([false, true, false, false]);
});

test("a new word has its related words' meaning, and phones with any ending", () => {
  const [selfies] = readTopic("selfies", table);
  expect(selfies.phones).toBe("S EH1 L F IY0 Z");
  expect(dot(selfies.vector, table.vector("photo"))).toBeGreaterThan(0.5);
  expect(readTopic("tiktok’s", table)[0]).toMatchObject({ display: "TikTok's", phones: "T IH1 K T AA2 K S" });
  for (const word of topicConfig().newWords.keys()) expect(readTopic(word, table)[0].phones, word).toBeDefined();
});

test.each([
  ["sonder", /Did you mean .*"wonder"/],
  ["xqzt", /do not know that word/],
  ["море", /English word/],
  ["zqe ".repeat(6), /too many words/],
  ["?!", /Give me a topic/],
  ["of the", /with a subject/],
  ["sea ".repeat(30), /at most 100 characters/],
])("%j gets a reason", (typed, reason) => {
  expect(() => read(typed)).toThrow(reason);
});

test("any text gives a plain topic that can be asked for again, or a UserError", () => {
  const piece = fc.oneof(
    fc.constantFrom("sea", "Paris", "the", "9999999", "'s", "-", " ", "🌊", "é", "wifi"),
    fc.string({ unit: "grapheme", maxLength: 3 }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 6 }), fc.constantFrom("", " "), (pieces, gap) => {
      let shown: string;
      try {
        shown = read(pieces.join(gap));
      } catch (error) {
        expect(error).toBeInstanceOf(UserError);
        return;
      }
      expect(shown).toMatch(/^[\p{sc=Latin}' -]+$/u);
      expect(shown.length).toBeLessThanOrEqual(TOPIC_LIMIT);
      expect(readTopic(shown, table).some(({ vector }) => vector)).toBe(true);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each([
  ["the deploy failed because the database migration timed out, rolling back now", "database migration"],
  ["We buried my grandfather today. He taught me to fish on the lake every summer.", "grandfather"],
  ["<@1> look https://example.com/volcano ```let zebra``` ||dragon|| penguins", "penguins"],
  ["🌊🌊", "waves"],
])("the message %j is about %j", (message, topic) => {
  expect(topicOfMessage(message, table)).toBe(topic);
});

test("a message with no subject gets a reason", () => {
  expect(() => topicOfMessage("ok lol", table)).toThrow(/nothing to write about/);
});
