import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { beforeEach, expect, it } from "vitest";
import { parseRequestText } from "../../src/bot/request-text.js";
import { findVoice } from "../../src/engine/voices.js";
import { listVoices, useOwnVoices, WriterPool } from "../../src/index.js";
import { folderWith } from "../folders.js";

// As format 1 stores it. It must open in every later release.
const ADA = JSON.stringify({
  format: 1,
  voice: {
    label: "Aunt Ada",
    style: "prose",
    archaic: false,
    blend: { "jane-austen": 0.6, "someone-unknown": 0.4 },
    leanings: { kettle: 30, zxqvwk: 1 },
  },
});

let data: string;
beforeEach(() => {
  data = folderWith({ "voices/aunt-ada.json": ADA, "note.txt": "Too short." });
  useOwnVoices(data);
});

const voice = (...args) =>
  spawnSync(process.execPath, [resolve("dist/src/cli/main.js"), "voice", ...args], {
    encoding: "utf8",
    cwd: data,
    env: { ...process.env, SONNETEER_DATA: data },
  });

it("writes in a stored voice on a worker thread, and sees one that is added later", async () => {
  const pool = await WriterPool.open();
  const poem = await pool.write({ topic: "rain", form: "couplet", voice: "Aunt Ada", seed: 1 });
  expect(poem.voice).toBe("aunt-ada");
  expect(poem.lines.join(" ")).toMatch(/kettle/i);
  writeFileSync(join(data, "voices/bo.json"), ADA.replace("Aunt Ada", "Bo"));
  expect((await pool.write({ topic: "rain", form: "couplet", voice: "bo" })).voice).toBe("bo");
  await pool.close();
});

it("is understood in a message, but does not take a topic's place", () => {
  expect(parseRequestText("a quatrain about rain like aunt Ada")).toMatchObject({ topic: "rain", voice: "aunt-ada" });
  expect(parseRequestText("a poem about Aunt Ada")).toEqual({ kind: "poem", topic: "Aunt Ada", explicit: true });
});

it("keeps the other voices when one file is damaged", () => {
  writeFileSync(join(data, "voices/bo.json"), ADA.slice(0, 40));
  expect(listVoices().map(({ name }) => name)).toContain("aunt-ada");
  expect(() => findVoice("bo")).toThrow(/damaged/);
  expect(voice("list").stdout).toMatch(/^aunt-ada +Aunt Ada \(your own\)$.*^bo +Its file is damaged/ms);
});

it("gives the house voice to settings that name a removed one", () => {
  expect(voice("remove", "Aunt Ada").status).toBe(0);
  expect(listVoices().map(({ name }) => name)).not.toContain("aunt-ada");
  expect(findVoice("aunt-ada").name).toBe("house");
});

it.each([
  [["add", "aunt ada", "note.txt"], /already\. Add --replace/],
  [["add", "Keats", "note.txt"], /shipped voices/],
  [["add", "../up", "note.txt"], /name is 2 to 24/],
  [["add", "Bo", "nowhere.txt"], /no such file/],
  [["remove", "keats"], /no voice "keats" of your own/],
])("refuses voice %j", (args, message) => {
  const { status, stderr } = voice(...args);
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
});
