import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { serialize } from "node:v8";
import { expect, it } from "vitest";
import { readManifest } from "../../src/engine/model/files.js";
import { loadCheckpoint } from "../../src/training/checkpoint.js";
import { runTraining } from "../../src/training/run.js";
import { loadTensorFlow } from "../../src/training/tensorflow.js";
import { folderWith } from "../folders.js";
import { STANZA, tf } from "./fixtures.js";

it("learns, resumes from its checkpoint, and goes on from an exported model", async () => {
  const poems = Array.from({ length: 200 }, (_, i) => `${"O ".repeat(i % 20)}${"ah ".repeat(i / 20)}me!\n${STANZA}`);
  const options = {
    corpus: [folderWith({ "verse/a/b.txt": poems.join("\n\n\n") })],
    out: folderWith(),
    preset: "tiny",
    saveEvery: 600,
  };
  const log = [];
  const run = (changes) => runTraining(tf, { ...options, ...changes }, (line) => log.push(line));

  await run({ tokens: 256 });
  const early = readManifest(options.out);
  await run({ tokens: 4096 });
  const later = readManifest(options.out);
  expect(log).toContain("Resuming at 256 of 4096 tokens");
  expect(later.trainedTokens).toBe(4096);
  expect(later.perplexity).toBeLessThan(early.perplexity * 0.8);

  const out = folderWith();
  await run({ from: options.out, out, tokens: 256 });
  expect(readManifest(out).trainedTokens).toBe(4352);
  expect(readManifest(out).perplexity).toBeLessThan(later.perplexity * 1.1);

  const saved = loadCheckpoint(join(out, "checkpoint.bin"));
  writeFileSync(join(out, "checkpoint.bin"), serialize({ ...saved, format: 1 }));
  expect(loadCheckpoint(join(out, "checkpoint.bin"))).toMatchObject(saved);

  writeFileSync(join(out, "checkpoint.bin"), "half a file");
  await expect(run({ out })).rejects.toThrow(/checkpoint.*is damaged/);
});

it("says how to get tfjs-node when it is missing", () => {
  expect(() => loadTensorFlow(folderWith())).toThrow(/^Training needs @tensorflow\/tfjs-node .*SONNETEER_TFJS.*$/);
});
