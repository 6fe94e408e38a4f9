import fc from "fast-check";
import { expect, test } from "vitest";
import { splitIntoPosts } from "../../src/render/posts.js";
import { poemText } from "../../src/render/text.js";

const poem = { title: "Title", lines: ["one one", "two two", "three three", "four four", "five"], stanzas: [2, 2, 1] };
const within = (limit) => (text) => text.length <= limit;

test("the text is the title, then the stanzas", () => {
  expect(poemText(poem)).toBe("Title\n\none one\ntwo two\n\nthree three\nfour four\n\nfive");
});

test("a thread is cut between stanzas", () => {
  expect(splitIntoPosts(poem, within(500))).toEqual([poemText(poem)]);
  expect(splitIntoPosts(poem, within(40))).toEqual(["Title\n\none one\ntwo two", "three three\nfour four\n\nfive"]);
});

test("only a stanza that is too long is cut between lines", () => {
  expect(splitIntoPosts(poem, within(17))).toEqual(["Title", "one one\ntwo two", "three three", "four four\n\nfive"]);
});

test("every post fits, and nothing is lost", () => {
  const line = fc
    .array(fc.stringMatching(/^[a-z]{1,12}$/), { minLength: 1, maxLength: 8 })
    .map((words) => words.join(" "));
  fc.assert(
    fc.property(
      fc.array(fc.array(line, { minLength: 1, maxLength: 6 }), { minLength: 1, maxLength: 4 }),
      fc.integer({ min: 1, max: 300 }),
      (stanzas, limit) => {
        const any = { title: "A Title", lines: stanzas.flat(), stanzas: stanzas.map((stanza) => stanza.length) };
        const posts = splitIntoPosts(any, within(limit));
        expect(posts.filter((post) => post.length > limit || post.trim() === "")).toEqual([]);
        expect(posts.join("").replace(/\s/g, "")).toBe(poemText(any).replace(/\s/g, ""));
      },
    ),
    { seed: 1 },
  );
});
