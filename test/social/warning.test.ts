import { expect, test } from "vitest";
import { warningFor } from "../../src/adapters/mastodon/warning.js";
import { createPoet } from "../../src/bot/poet.js";
import { loadWordTable } from "../../src/engine/model/word-table.js";

// The real screening, which needs no writer.
const poet = createPoet({ write: () => Promise.reject() }, loadWordTable());
const PADDING = "rain, snow, hail, wind, fog, mist, thunder, storms, clouds, rivers, floods, ice, cold, mud,";

test.each([
  "re: death, suicide mention",
  "Suicide",
  "uspol",
  "ukpol, Brexit",
  "mh (-)",
  "food, ec",
  "selfie, eye contact",
  "mention of death",
  "talk of surgery",
  "Trump, US politics",
  "spoilers for Dune",
  "Doctor Who spoilers",
  "religion, Christianity",
  "transphobia",
  "grief, my mum's funeral",
  "2 spiders 🕷️",
  `${PADDING} spiders, blood, needles`,
])("the harmless warning %j is kept", (warning) => {
  expect(warningFor(warning, poet)).toBe(warning);
});

test.each([
  "Greg still lives in his mom's basement",
  "Greg, basement, no job",
  "food, Greg still lives in his mom's basement spoilers",
  `${PADDING} Greg still lives in his mom's basement`,
  `${"🌧️".repeat(25)} Greg still lives in his mom's basement`,
  "Mexicans, stealing jobs",
  "nobody will ever love you",
  "you are a zorblat",
  "Bob should try suicide",
  "Greg: rape",
  "rain, дурак",
])("the warning %j is not repeated, but the reply still has one", (warning) => {
  expect(warningFor(warning, poet)).toBe("Content warning");
});
