import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { checkPoem } from "../../bench/verse-checker.js";
import { BloomFilter } from "../../src/engine/model/bloom-filter.js";
import { lineKey } from "../../src/engine/model/corpus-memory.js";
import { SHIPPED_MODEL } from "../../src/engine/model/files.js";
import { findSettings } from "../../src/engine/settings.js";
import { listForms, listVoices, Writer } from "../../src/index.js";
import { folderWith } from "../folders.js";

const writer = await Writer.open();
const narrow = { ...findSettings(), width: 8, longForms: { width: 8 } };
const write = (request) => writer.write({ seed: 1, form: "couplet", ...request }, narrow);
const textOf = (poem) => poem.lines.join(" ");

describe("poems", () => {
  it.each(listForms().map(({ name }) => name))("writes a %s that scans, rhymes and names its topic", async (form) => {
    const poem = await write({ topic: "harbor", form });
    expect(checkPoem(form, poem.lines).faults).toEqual([]);
    expect(poem.lines.slice(0, poem.stanzas[0]).join(" ")).toMatch(/\bharbor\b/i);
    expect(poem.title).toMatch(/^[A-Z].*Harbor|^Harbor/);
    for (const line of poem.lines) expect(line).toMatch(/^'?[A-Z][A-Za-z', ]+[,;.?]?$/);
    expect(poem.lines.at(-1)).toMatch(/[.?]$/);
  });

  it("keeps meter and rhyme for any topic, voice and seed", async () => {
    const topics = readFileSync("bench/topics/varied.txt", "utf8").trim().split("\n");
    const requests = fc.record({
      topic: fc.constantFrom(...topics),
      voice: fc.constantFrom(...listVoices().map(({ name }) => name)),
      seed: fc.nat(),
    });
    const isSound = async (request) => {
      const { lines } = await write(request);
      expect(checkPoem("couplet", lines).faults).toEqual([]);
      expect(lines.join(" ")).not.toMatch(/\ba [aei]|\ban [^aeiouh]|\b(\w+) \1\b(?!')/i);
    };
    await fc.assert(fc.asyncProperty(requests, isSound), { seed: 4, numRuns: 40, endOnFailure: true });
  });

  it.each([
    ["pizza", /\bpizza\b/i],
    ["smartphone", /\bsmartphone\b/i],
    ["ice cream", /\bice cream\b/i],
    ["a friend’s birthday", /\bfriend's birthday\b/i],
    ["cats and dogs", /\bcats\b.*\bdogs\b|\bdogs\b.*\bcats\b/i],
    ["Zaraleth's birthday", /\bZaraleth's\b/],
    ["monday", /\bMonday\b/],
    ["Mediterranean", /\bMediterranean\b/],
    ["record", /\brecord\b/],
  ])("names %s", async (topic, name) => expect(textOf(await write({ topic, form: "quatrain" }))).toMatch(name));

  it("gives the same poem for the same request, even while writing others", async () => {
    const [first, otherSeed, again] = await Promise.all([1, 2, 1].map((seed) => write({ topic: "rain", seed })));
    expect(again.lines).toEqual(first.lines);
    expect(otherSeed.lines).not.toEqual(first.lines);
  });

  it("draws a seed and a voice that reproduce the poem", async () => {
    const poem = await write({ topic: "rain", seed: undefined, voice: "random" });
    expect(poem.voice).not.toBe("random");
    expect((await write({ topic: "rain", seed: poem.seed, voice: poem.voice })).lines).toEqual(poem.lines);
  });

  it("leaves out the words that it is told to avoid", async () => {
    const avoid = ["the", "and", "of", "i"];
    expect(textOf(await write({ topic: "rain", form: "quatrain", avoid }))).not.toMatch(/\b(?:the|and|of|I)\b(?!')/i);
  });

  it("runs the paper's algorithm", async () => {
    const poem = await writer.write({ topic: "sea", preset: "paper", seed: 1 });
    expect(checkPoem("sonnet", poem.lines).faults).toEqual([]);
    expect(poem.voice).not.toBe("house");
    expect(poem.lines.flatMap((line, i) => (/[.;?]/.test(line) ? i + 1 : []))).toEqual([4, 8, 12, 14]);
    expect(textOf(poem).split(",").length - 1).toSatisfy((commas) => commas >= 3 && commas <= 14);
  });

  it("writes on the WebAssembly runtime", async () => {
    const poem = await (await Writer.open({ runtime: "wasm" })).write(
      { topic: "rain", form: "couplet", seed: 1 },
      narrow,
    );
    expect(checkPoem("couplet", poem.lines).faults).toEqual([]);
  });

  it("never gives out a line of the corpus", async () => {
    const first = await write({ topic: "harbor" });
    const known = BloomFilter.withRoomFor(100, 12);
    known.add(lineKey(first.lines[1].toLowerCase().match(/[a-z']+/g)));
    writer.memory.lines.push(known);
    const second = await write({ topic: "harbor" });
    writer.memory.lines.pop();
    expect(second.lines.map((line) => line.replace(/\W/g, ""))).not.toContain(first.lines[1].replace(/\W/g, ""));
  });

  it("uses rarer words the bolder its wording", async () => {
    const rarity = async (wording) => {
      const poems = await Promise.all(
        ["rain", "work", "cats", "love", "soup", "winter"].map((topic) => write({ topic, wording, form: "quatrain" })),
      );
      const words = poems.flatMap((poem) =>
        textOf(poem)
          .toLowerCase()
          .match(/[a-z]+/g),
      );
      return (
        words.reduce(
          (sum, word) =>
            sum - writer.lexicon.logFrequencies[writer.lexicon.tokenOf(word) ?? writer.lexicon.tokenOf("I")],
          0,
        ) / words.length
      );
    };
    expect(await rarity("bold")).toBeGreaterThan((await rarity("plain")) + 0.3);
  });

  it("changes with the mood, and says which it had", async () => {
    const [sad, happy] = await Promise.all(["Melancholy", "happy"].map((mood) => write({ topic: "rain", mood })));
    expect([sad.mood, happy.mood]).toEqual(["sad", "happy"]);
    expect(sad.lines).not.toEqual(happy.lines);
  });
});

describe("errors", () => {
  it.each([
    [{ topic: " " }, /^Give me a topic/],
    [{ topic: "zxqvwk" }, /^I do not know/],
    [{ topic: "sea ".repeat(100) }, /^That topic is too long/],
    [{ topic: "sea", voice: "tolkien" }, /^There is no such voice\. Choose one of: house, /],
    [{ topic: "sea", form: "haiku" }, /^There is no such form\. Choose one of: sonnet, /],
    [{ topic: "sea", mood: "purple" }, /^There is no such mood\. Choose one of: happy, /],
    [{ topic: "sea", wording: "odd" }, /^There is no such wording\. Choose one of: plain, /],
    [{ topic: "sea", seed: 1.5 }, /^The seed must be a whole number/],
  ])("refuses %j", (request, message) => expect(write(request)).rejects.toThrow(message));

  it("gives up clearly when no poem is possible", async () => {
    await expect(write({ topic: "sea", avoid: writer.table.words })).rejects.toThrow(/^I could not fit/);
  });

  it.each(["model.json", "step.onnx", "words.tsv", "vectors.bin"])(
    "names %s when it is damaged or missing",
    async (file) => {
      const model = folderWith();
      cpSync(SHIPPED_MODEL, model, { recursive: true });
      writeFileSync(join(model, file), readFileSync(join(model, file)).subarray(0, -100));
      await expect(Writer.open({ model })).rejects.toThrow(
        new RegExp(`^The model file .*${file} is damaged.*Restore it.*$`),
      );
      rmSync(join(model, file));
      await expect(Writer.open({ model })).rejects.toThrow(`${file} is missing`);
    },
  );
});

describe("the independent checker", () => {
  const good = "The cat has found a sunbeam on the floor";
  it.each([
    ["The kettle sings, and Molly shuts the door", []],
    ["The kettle sings and Molly shuts the big door", [/does not scan/]],
    ["Molly has sung and now she shuts the door", [/does not scan/]],
    ["The kettle sings, and Molly shuts the gate", [/no rhyme/]],
    ["The kettle sings, and Molly mops the floor", [/no rhyme/]],
  ])("judges %j", (line, faults) => {
    expect(checkPoem("couplet", [line, good]).faults).toEqual(faults.map((fault) => expect.stringMatching(fault)));
  });
});
