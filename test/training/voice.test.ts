import { afterAll, expect, it } from "vitest";
import { contextSize } from "../../src/engine/model/context.js";
import { CorpusMemory } from "../../src/engine/model/corpus-memory.js";
import { readManifest } from "../../src/engine/model/files.js";
import { importModel } from "../../src/training/model-folder.js";
import { runTraining } from "../../src/training/run.js";
import { learnVoice } from "../../src/training/voice.js";
import { folderWith } from "../folders.js";
import { STANZA, tf } from "./fixtures.js";

const SEA = "The waves are breaking over every stone,\nWhile sailors pull their heavy boats ashore.";
const times = (text, count) => Array(count).fill(text).join("\n\n\n");
const corpus = folderWith({ "verse/homely/a.txt": times(STANZA, 20), "verse/salty/a.txt": times(SEA, 40) }, afterAll);
const model = folderWith({}, afterAll);
const options = { corpus: [corpus], out: model, preset: "tiny", tokens: 5120, saveEvery: 600 };
await runTraining(tf, options, () => {});
const learn = (...texts) => learnVoice(tf, { label: "Bo", texts, model, updates: 1 });

it("learns which authors a text is like, and which words it favours", async () => {
  const voice = await learn(times(SEA, 30));
  expect(voice.blend.salty).toBeGreaterThan(voice.blend.homely);
  expect(voice.leanings.waves).toBeGreaterThan(0);
  expect(voice.leanings.kettle).toBeLessThan(0);
  expect(voice.style).toBe("modern");
  expect((await learn(times(SEA.replace("\n", " "), 30))).style).toBe("prose");
});

it("refuses too little text, and text that is not English", async () => {
  await expect(learn(SEA)).rejects.toThrow(/at least 300 words of English, and I found 14/);
  await expect(learn(times("Zwischen düsteren Bäumen flüstert", 200))).rejects.toThrow(/I found 0/);
});

it("exports the corpus's lines and pairs with the model", () => {
  const manifest = readManifest(model);
  const memory = CorpusMemory.load(model, manifest);
  const tokens = (word) => [manifest.vocabulary.findIndex(([text]) => text === word)];
  expect(memory.hasPair(tokens("heavy"), tokens("boats"))).toBe(true);
  expect(memory.hasPair(tokens("boats"), tokens("heavy"))).toBe(false);
  expect(memory.hasLine("the waves are breaking over every stone".split(" "))).toBe(true);
  expect(memory.hasLine("the waves are breaking over every shore".split(" "))).toBe(false);
});

it("adapts a model to new words, authors and moods, and keeps what it knew", async () => {
  const more = folderWith({
    "verse/new/a.txt": times("# Pizza | Funny\nThe pizza sings, and Molly shuts the door.", 20),
  });
  const out = folderWith();
  await runTraining(
    tf,
    { ...options, corpus: [more, corpus], from: model, adapt: true, out, tokens: 1, learningRate: 1e-9 },
    () => {},
  );
  expect(readManifest(out).authors).toEqual(["new", "homely", "salty", "mood:funny"]);
  const rowsOf = (folder) => {
    const { architecture, weights } = importModel(folder);
    const row = ({ values, shape }, at) => [...values.subarray(at * shape[1], (at + 1) * shape[1])];
    return [
      ...row(
        weights.embedding,
        architecture.vocabulary.findIndex(([text]) => text === "waves"),
      ),
      ...row(weights.inputContext, contextSize(architecture.authors.indexOf("salty"))),
    ];
  };
  expect(rowsOf(out)).toEqual(rowsOf(model).map((value) => expect.closeTo(value, 3)));
  const words = readManifest(out).vocabulary.map(([text]) => text);
  expect(words).toContain("pizza");
  expect(words).not.toContain("funny");
});
