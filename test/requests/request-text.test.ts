import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseRequestText } from "../../src/bot/request-text.js";
import { listForms } from "../../src/engine/forms.js";
import { listVoices } from "../../src/engine/voices.js";

describe("a request", () => {
  test.each([
    ["write me a quatrain about the sea like Keats", { topic: "the sea", form: "quatrain", voice: "keats" }],
    ["sonnet on Monday mornings pls", { topic: "Monday mornings", form: "sonnet" }],
    ["WRITE A SONNET ABOUT RAIN!!", { topic: "RAIN", form: "sonnet" }],
    [
      "Hey @bot, can you write a short love poem for Anna in the style of Emily Dickinson? thanks",
      { topic: "love for Anna", voice: "dickinson" },
    ],
    ["I’d like a sonnet about “my dog”, please", { topic: "my dog", form: "sonnet" }],
    ["write a sonnet like Keats about the sea", { topic: "the sea", form: "sonnet", voice: "keats" }],
    ["a Shakespearean sonnet about love", { topic: "love", form: "sonnet" }],
    ["an italian sonnet\r\nabout snow", { topic: "snow", form: "petrarchan" }],
    ["keats sonnet about autumn", { topic: "autumn", form: "sonnet", voice: "keats" }],
    ["a sonnet about frost", { topic: "frost", form: "sonnet" }],
    ["a poem about the pope by Frost", { topic: "the pope", voice: "frost" }],
    ["write a sonnet about Keats", { topic: "Keats", form: "sonnet" }],
    ["write a poem about a quatrain", { topic: "a quatrain" }],
    ["quatrain: rain", { topic: "rain", form: "quatrain" }],
    ["rain as a couplet", { topic: "rain", form: "couplet" }],
    ["sonet abt owls", { topic: "owls", form: "sonnet" }],
    ["thanks! now one about cats", { topic: "cats" }],
    ["that was beautiful, write one about dogs", { topic: "dogs" }],
    ["write a poem about thanks", { topic: "thanks" }],
    ["poem about help", { topic: "help" }],
    ["a poem for @ada about cats", { topic: "cats" }],
    ["write about tea with <@42>", { topic: "tea" }],
    ["a sad poem", { topic: "sad", mood: "sad" }],
    ["write a short, Funny poem about my cat", { topic: "my cat", mood: "funny" }],
    ["a spooky quatrain about the attic", { topic: "the attic", form: "quatrain", mood: "dark" }],
    ["a poem about dark chocolate", { topic: "dark chocolate" }],
    ["sonnet please", { form: "sonnet" }],
    ["write a poem about anything", {}],
    ["another", {}],
  ])("%j asks clearly", (text, expected) => {
    expect(parseRequestText(text)).toEqual({ kind: "poem", explicit: true, ...expected });
  });

  test.each([
    "sad",
    "frost",
    "love",
    "🌊",
    "stop signs",
    "bus stop",
    "power lines",
    "poetry",
    "a beautiful day",
    "don't talk to strangers",
  ])("%j is a bare topic", (topic) => {
    expect(parseRequestText(`@bot ${topic}`)).toEqual({ kind: "poem", topic, explicit: false });
  });

  test("a mention alone leaves the topic to the bot", () => {
    expect(parseRequestText("<@123>")).toEqual({ kind: "poem", explicit: false });
  });

  test("every form and voice can be asked for by its label", () => {
    for (const form of listForms()) {
      for (const voice of listVoices()) {
        const parsed = parseRequestText(`write a ${form.label} about rain in the voice of ${voice.label}`);
        expect(parsed).toEqual({ kind: "poem", topic: "rain", form: form.name, voice: voice.name, explicit: true });
      }
    }
  });
});

test.each([
  [
    "chatter",
    [
      "Thanks!",
      "thank you so much ❤️",
      "👍🏽",
      "lol",
      "love it",
      "nice poem",
      "terrible poem",
      "great poem about cats!",
      "what a lovely sonnet",
      "this sounds like Keats",
      "your sonnet about cats was bad",
      "thanks for the poem about rain",
    ],
  ],
  ["help", ["help", "@bot Help!", "/help", "what can you do?", "hey, how does this work"]],
  [
    "stop",
    [
      "STOP",
      "@bot stop.",
      "please stop",
      "stop 🙏",
      "stop replying to me",
      "unsubscribe",
      "don’t reply to me again",
      "leave me alone",
    ],
  ],
  ["resume", ["start", "resume please", "opt in"]],
])("these are %s", (kind, texts) => {
  expect(texts.filter((text) => parseRequestText(text).kind !== kind)).toEqual([]);
});

test("mentions, links and custom emoji never survive", () => {
  const address = fc.constantFrom(
    "<@77>",
    "<@!77>",
    "<@&77>",
    "<#77>",
    "@zork",
    "＠zork",
    "@zork@zork.social",
    "@zork.bsky.social",
    "https://zork.example/a?b=77",
    "www.zork.net",
    "zork.com",
    "zork.gg/77",
    "<:zork:77>",
    "<a:zork:77>",
    ":zork:",
    "@\u200Bzork",
    "zork@zork.org",
  );
  fc.assert(
    fc.property(address, address, (first, second) => {
      expect(parseRequestText(`${first} sonnet about ${second} the sea ${first}`)).toMatchObject({ topic: "the sea" });
    }),
    { seed: 1 },
  );
});

test("no text leaves markup or a dotted name in the topic", () => {
  const piece = fc.constantFrom(
    "@",
    "<",
    ">",
    "#",
    "everyone",
    ".",
    "me",
    "://",
    "http",
    " ",
    "12",
    "`",
    "&",
    "\u200B",
    "sonnet about ",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => {
      const parsed = parseRequestText(pieces.join(""));
      expect((parsed.kind === "poem" && parsed.topic) || "").not.toMatch(/[@<>#`]|\w\.[a-z]{2}|[a-z]:\/\/\w/);
    }),
    { seed: 1, numRuns: 500 },
  );
});
