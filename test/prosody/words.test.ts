import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { headwords, pronounce } from "../../src/prosody/dictionary.js";
import { verseReadings } from "../../src/prosody/elision.js";
import { roleAfter } from "../../src/prosody/heteronyms.js";
import { chooseStresses, fitsIambs } from "../../src/prosody/meter.js";
import { modernReadings, sureRhyme } from "../../src/prosody/modern-readings.js";
import { isPerfectRhyme, rhymeOf, rhymes, rhymesFor } from "../../src/prosody/rhyme.js";
import { modernSpelling } from "../../src/prosody/spelling.js";

const phones = (readings) => readings.map((reading) => reading.phones.join(" "));
const lengths = (readings) => [...new Set(readings.map(({ stress }) => stress.length))].sort();
const writerScans = (line) =>
  chooseStresses(
    line.split(" ").map((word) => ({ word, stresses: modernReadings(word).map(({ stress }) => stress) })),
    10,
  ) !== undefined;

describe("rhyme", () => {
  it.each([
    ["tear", "bear"],
    ["tear", "near"],
    ["Moon", "JUNE"],
    ["savage", "ravage"],
    ["'stay'", "away"],
    ["‘stay’", "away."],
    ["us", "bus"],
    ["wind", "sinned"],
    ["engineer", "near"],
    ["tern", "burn"],
    ["chandeliers", "years"],
    ["sons'", "guns"],
    ["son's", "guns"],
    ["desire", "fire"],
  ])("%s rhymes with %s", (a, b) => expect(rhymes(a, b)).toBe(true));

  it.each([
    ["singing", "running"],
    ["weaker", "hour"],
    ["night", "night"],
    ["pair", "pear"],
    ["us", "guess"],
    ["tern", "burns"],
    ["hmm", "shh"],
  ])("%s does not rhyme with %s", (a, b) => expect(rhymes(a, b)).toBe(false));

  it("is perfect only after a different consonant", () => {
    const withLight = (word) => isPerfectRhyme(rhymeOf(pronounce("light")[0]), rhymeOf(pronounce(word)[0]));
    expect(["night", "delight", "light"].map(withLight)).toEqual([true, false, false]);
  });

  it("offers words, never symbols", () => {
    expect(rhymesFor("period")).toEqual(["myriad"]);
    expect(rhymesFor("shout")).toContain("'bout");
  });

  it("is symmetric, and no word rhymes with itself", () => {
    const word = fc.constantFrom(...rhymesFor("day").slice(0, 60), ...rhymesFor("near").slice(0, 60));
    const holds = (a, b) => rhymes(a, b) === rhymes(b, a) && !rhymes(a, a);
    fc.assert(fc.property(word, word, holds), { seed: 1 });
  });
});

describe("the dictionary", () => {
  it("keeps variants apart from look-alike headwords", () => expect(phones(pronounce("a"))).toEqual(["AH0", "EY1"]));
  it("drops comments", () => expect(pronounce("aalborg")[0].phones.at(-1)).toBe("G"));
  it("drops spelled-out variants", () => expect(lengths(pronounce("us"))).toEqual([1]));
  it("keeps a word that is only ever spelled out", () => expect(lengths(pronounce("tv"))).toContain(2));
  it.each(["hadn’t", "hadn't"])("reads %s as two syllables", (word) =>
    expect(pronounce(word)[0].stress).toHaveLength(2),
  );
  it.each(["constructor", "__proto__", "toString", "", "42"])("is not confused by %j", (word) => {
    expect(pronounce(word).every(({ phones }) => phones.every((phone) => /^[A-Z]{1,2}\d?$/.test(phone)))).toBe(true);
  });

  it.each(["hmm", "shh"])("knows %s but gives it no rhyme and no place in a line", (word) => {
    expect(pronounce(word).map(rhymeOf)).toEqual([undefined]);
    expect(modernReadings(word)).toEqual([]);
  });

  it("gives well-formed phones for any word", () => {
    const all = headwords();
    const wellFormed = (i) =>
      verseReadings(all[i]).every((it) =>
        it.phones.every((p) => /^(?:[AEIOU][A-Z][012]|[B-DF-HJ-NP-TV-Z][GH]?)$/.test(p)),
      );
    fc.assert(fc.property(fc.nat(all.length - 1), wellFormed), { seed: 2, numRuns: 3000 });
  });

  it.each([
    ["lov’d", "loved"],
    ["Heav’n", "heaven"],
    ["wand’ring", "wandering"],
    ["colour", "color"],
    ["devour", "devour"],
    ["thro’", "through"],
  ])("spells %s as %s", (old, modern) => expect(modernSpelling(old)).toBe(modern));
});

describe("heteronyms", () => {
  const inRole = (word, role) => pronounce(word).find((reading) => reading.role === role);
  it("hears a noun after an adjective", () => {
    expect(inRole("wind", roleAfter("bitter", ["JJ"])).phones.join(" ")).toBe("W IH1 N D");
    expect(inRole("record", roleAfter("broken", ["VBN"])).stress).toBe("10");
  });
  it("hears a verb after a subject", () => expect(inRole("record", roleAfter("we")).stress).toBe("01"));
  it("supplies the stress that the dictionary lacks", () =>
    expect(inRole("invite", roleAfter("an")).stress).toBe("12"));
  it.each(["bow", "read", "lead", "bass", "sow"])("never ends a written line on %s", (word) => {
    expect(modernReadings(word).map((reading) => sureRhyme(word, reading))).toEqual([undefined]);
  });
});

describe("meter", () => {
  it.each(["fire", "hour", "flower", "heaven"])("lets poets read %s as one syllable or two", (word) => {
    expect(lengths(verseReadings(word))).toEqual([1, 2]);
  });

  it.each([
    ["our", [1]],
    ["fire", [1]],
    ["desire", [2]],
    ["flower", [2]],
    ["heaven", [2]],
    ["every", [2]],
    ["wandering", [2, 3]],
  ])("lets the writer read %s only as a modern reader would", (word, syllables) => {
    expect(lengths(modernReadings(word))).toEqual(syllables);
  });

  it("scans an elided line", () => expect(writerScans("the wandering moon went down behind the hill")).toBe(true));
  it("rejects an inverted foot", () => expect(writerScans("over the hill the moon is going down")).toBe(false));
  it("rejects a stretched word", () => expect(writerScans("and all our days are gone at last")).toBe(false));
  it("keeps articles off the beat", () =>
    expect([0, 1].map((start) => fitsIambs("the", "0", start))).toEqual([true, false]));
});
