import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { discover } from "../../src/discovery/discover.js";
import { endingsOf } from "../../src/discovery/endings.js";
import { rejectedByDictionary } from "../../src/discovery/rejected-pairs.js";
import { rhymePairs } from "../../src/discovery/rhyme-pairs.js";
import { listedSchemes } from "../../src/discovery/scheme-list.js";
import { letterOverlap, overlapTotals } from "../../src/discovery/spelling-start.js";
import { schemeOfSteps, stepsOf } from "../../src/discovery/steps.js";
import { repeatScheme, schemeOf } from "../../src/prosody/scheme.js";
import { Random } from "../../src/random.js";
import { accuracy, corpusOf, FAMILIES, wordsFor } from "./corpus.js";

const stanzaOf = (words: string, poem = 1) => ({ words: words.split(" "), file: "", poem });

describe("the paper's models", () => {
  test.each([
    ["em", "spelling"],
    ["em", "uniform"],
    ["hmm", "spelling"],
    ["hmm", "uniform"],
  ] as const)("%s from a %s start learns rhymes that recur", (model, init) => {
    const stanzas = corpusOf(["ABAB", "AABB", "ABBA"], 900);
    expect(accuracy(stanzas, discover(stanzas, { model, init }))).toBeGreaterThan(0.95);
  });

  test("the spelling start divides shared letters by the longer length", () => {
    expect(letterOverlap("night", "alight")).toBeCloseTo(4 / 6 + 0.001);
  });

  test("its totals equal the sum over every pair", () => {
    const words = fc.uniqueArray(fc.stringMatching(/^[a-e]{1,6}$/), { minLength: 1 });
    fc.assert(
      fc.property(words, (all) => {
        for (const [i, total] of overlapTotals(all).entries()) {
          expect(total).toBeCloseTo(all.reduce((sum, other) => sum + letterOverlap(all[i], other), 0));
        }
      }),
      { seed: 1 },
    );
  });

  test("hmm letters terza rima across its stanzas, and starts again with each poem", () => {
    const random = new Random("terza rima");
    const poems = Array.from({ length: 40 }, () => wordsFor("ABABCBCDCDED", random));
    const stanzas = poems.flatMap((words, poem) =>
      [0, 3, 6, 9].map((at) => stanzaOf(words.slice(at, at + 3).join(" "), poem)),
    );
    const found = discover(stanzas, { model: "hmm" }).map(({ poemScheme }) => poemScheme?.join(""));
    const right = poems.filter((_, poem) => found.slice(4 * poem, 4 * poem + 4).join(" ") === "121 232 343 454");
    expect(right.length).toBeGreaterThanOrEqual(36);
  });

  test("hmm does not link stanzas that stand alone", () => {
    const findings = discover(corpusOf(["ABAB"], 200), { model: "hmm" });
    expect(findings.filter(({ poemScheme }, i) => Math.min(...(poemScheme ?? [])) <= 2 * (i % 5)).length).toBeLessThan(
      20,
    );
  });
});

describe("the best model", () => {
  test("handles rhymes of three and four lines, and unrhymed lines", () => {
    const stanzas = corpusOf(["ABABBCBCC", "ABCB", "AAA", "ABBAABBACDECDE"], 300);
    expect(accuracy(stanzas, discover(stanzas))).toBeGreaterThan(0.97);
  });

  test.each(["ABCDDCBA", "ABCDEABCDE", "ABCDEFGABCDEFG", "ABCACBDEFDFEA"])("finds %s, which is on no list", (odd) => {
    expect(listedSchemes()).not.toContainEqual(schemeOf(odd));
    const stanzas = [...corpusOf(["ABAB", "AABB"], 200), ...corpusOf([odd], 15).map((it) => ({ ...it, file: "odd" }))];
    expect(accuracy(stanzas.slice(200), discover(stanzas).slice(200))).toBeGreaterThan(0.9);
  });

  test("is not swayed by copies of a stanza", () => {
    const stanzas = corpusOf(["ABAB", "ABCB"], 20);
    const once = discover(stanzas);
    expect(discover([...stanzas, ...stanzas])).toEqual([...once, ...once]);
  });

  test("labels a stanza of a thousand lines", () => {
    const random = new Random("long");
    const words = Array.from({ length: 50 }, () => wordsFor(repeatScheme([1, 1], 20), random)).flat();
    const [{ scheme }] = discover([{ words, file: "", poem: 1 }]);
    const asCouplets = scheme.filter((label, line) => (label === scheme[line - 1]) === (line % 2 === 1));
    expect(asCouplets.length).toBeGreaterThan(990);
  });

  test.each(["spelling", "uniform"] as const)("learns characters that show no sound, from a %s start", (init) => {
    const families = FAMILIES.map((family, i) => family.map((_, j) => String.fromCodePoint(0x4e00 + 6 * i + j)));
    const stanzas = corpusOf(["AABA", "ABCB"], 600, families);
    expect(accuracy(stanzas, discover(stanzas, { init }))).toBeGreaterThan(0.95);
  });

  test("rhymes two words that never met, through the partners they share", () => {
    const meets = ({ words }) => words.includes("eye") && words.includes("high");
    const stanzas = [...corpusOf(["ABAB", "ABCB"], 400).filter((it) => !meets(it)), stanzaOf("eye gold high told", 99)];
    expect(discover(stanzas).at(-1)?.scheme).toEqual([1, 2, 1, 2]);
  });

  test.each([
    ["night day light way", "ABAB"],
    ["звезда окно всегда давно", "ABAB"],
    ["herz schmerz liebe triebe", "AABB"],
  ])("goes by spelling when one stanza is all there is: %s", (words, letters) => {
    expect(discover([stanzaOf(words)])[0].scheme).toEqual(schemeOf(letters));
  });

  test.each([
    ["speake", "speak"],
    ["lov'd", "loued"],
    ["sunne", "sun"],
    ["tyme", "time"],
  ])("takes %s and %s for one word", (old, modern) => {
    expect(endingsOf(old).word).toBe(endingsOf(modern).word);
  });
});

describe.each(["em", "hmm", "best"] as const)("%s", (model) => {
  test("keeps a label, and learns from it", () => {
    const labelled = Array.from({ length: 6 }, (_, i) => ({ ...stanzaOf("一 二 三 四", i), label: [1, 2, 2, 1] }));
    const findings = discover([...labelled, stanzaOf("二 一 三 四", 9)], { model });
    expect(findings[0].scheme).toEqual([1, 2, 2, 1]);
    expect(findings.at(-1)?.scheme).toEqual([1, 2, 1, 2]);
  });

  test("gives any stanza a well-formed scheme, the same each time", () => {
    const words = fc.array(fc.constantFrom(...FAMILIES.flat(), "月", "é", "7"), { minLength: 1, maxLength: 45 });
    fc.assert(
      fc.property(fc.array(words, { minLength: 1, maxLength: 5 }), (all) => {
        const stanzas = all.map((it) => stanzaOf(it.join(" ")));
        const findings = discover(stanzas, { model });
        for (const [i, { scheme, confidence }] of findings.entries()) {
          expect(scheme).toHaveLength(all[i].length);
          expect(scheme).toEqual(schemeOf(scheme));
          expect(confidence).toBeGreaterThan(0);
        }
        expect(discover(stanzas, { model })).toEqual(findings);
      }),
      { seed: 2, numRuns: 20 },
    );
  });
});

test("a scheme survives being written as steps", () => {
  const schemes = fc.array(fc.nat(4), { maxLength: 11 }).map(schemeOf);
  fc.assert(
    fc.property(schemes, (scheme) => schemeOfSteps(stepsOf(scheme)).join() === scheme.join()),
    { seed: 3 },
  );
});

test("pairs carry counts and strengths, and the dictionary rejects the old ones", () => {
  const stanzas = ["love day prove way", "prove wrong love tongue", "love glimb prove slimb", "day love way night"].map(
    (it) => stanzaOf(it),
  );
  const pairs = rhymePairs(
    stanzas,
    [
      [1, 2, 1, 2],
      [1, 2, 1, 2],
      [1, 2, 1, 2],
      [1, 2, 3, 4],
    ].map((scheme) => ({ scheme, confidence: 1 })),
  );
  expect(pairs[0]).toEqual({ words: ["love", "prove"], count: 3, strength: 3 / 4 });
  expect(pairs).toContainEqual({ words: ["day", "way"], count: 1, strength: 1 / 3 });
  expect(rejectedByDictionary(pairs).map(({ words }) => words.join("/"))).toEqual(["love/prove", "tongue/wrong"]);
});
