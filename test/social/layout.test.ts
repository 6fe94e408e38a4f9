import fc from "fast-check";
import twitterText from "twitter-text";
import { expect, test } from "vitest";
import { inert, LONGEST_THREAD, layOut } from "../../src/bot/feeds/layout.js";
import { comparePositions } from "../../src/bot/feeds/network.js";
import type { Poem } from "../../src/engine/poem.js";
import { poemText } from "../../src/render/text.js";

const options = { seed: 1, numRuns: 500 };
const pieces = [
  "love",
  "me",
  "So",
  "com",
  "co",
  "t",
  "é",
  "भारत",
  "2",
  "🌊",
  "https",
  "://",
  "/",
  ".",
  ".",
  " ",
  "@",
  "＠",
  "#",
  "$",
  "…",
];
const risky = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 14 }).map((parts) => parts.join(""));
const words = (text: string) => text.match(/[\p{L}\d]/gu)?.join("");

test("X finds no link, handle, hashtag or cashtag in inert text", () => {
  fc.assert(
    fc.property(risky, (text) => {
      expect(twitterText.extractEntitiesWithIndices(inert(text))).toEqual([]);
      expect(words(inert(text))).toBe(words(text));
    }),
    { ...options, numRuns: 5000 },
  );
});

test("ordinary verse is left as it is", () => {
  const verse = "The U.S.A. at 9.30\n\nIt cost $5: the end. So be it; love's o'er…";
  expect(inert(verse)).toBe(verse);
});

test("every part fits, and the poem is whole in the text or else on one card", () => {
  const lines = fc.array(
    risky.map((text) => `A ${text}`),
    { minLength: 14, maxLength: 14 },
  );
  const layouts = fc.constantFrom("card" as const, "thread" as const);
  fc.assert(
    fc.property(risky, lines, layouts, fc.integer({ min: 20, max: 500 }), (title, lines, layout, limit) => {
      const poem = { title: `On ${title}`, lines, stanzas: [4, 4, 4, 2] } as Poem;
      const parts = layOut({ poem }, layout, (text) => text.length <= limit);
      for (const { text } of parts) expect(text.length).toBeLessThanOrEqual(limit);
      const hasCard = parts.some(({ card }) => card);
      expect(parts.length).toBeLessThanOrEqual(hasCard || layout === "card" ? 1 : LONGEST_THREAD);
      if (!hasCard) expect(words(parts.map(({ text }) => text).join())).toBe(words(poemText(poem)));
    }),
    options,
  );
});

test("positions sort as the numbers that they spell", () => {
  const id = fc.bigInt({ min: 0n, max: 10n ** 19n });
  fc.assert(
    fc.property(id, id, (a, b) => Math.sign(comparePositions(String(a), String(b))) === Math.sign(Number(a - b))),
    options,
  );
});
