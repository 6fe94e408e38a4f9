import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { folderWith } from "../folders.js";

const write = (...args) =>
  spawnSync(process.execPath, ["dist/src/cli/main.js", "write", "--form", "couplet", ...args], { encoding: "utf8" });
const poemsIn = (stdout) =>
  stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

it("prints one JSON object with the promised fields, and saves a card", () => {
  const image = join(folderWith(), "card.png");
  const { status, stdout, stderr } = write(
    "first",
    "snow",
    "--voice",
    "Keats",
    "--seed",
    "7",
    "--json",
    "--image",
    image,
  );
  expect([status, stderr]).toEqual([0, ""]);
  expect(poemsIn(stdout)).toMatchObject([
    {
      topic: "first snow",
      form: "couplet",
      voice: "keats",
      seed: 7,
      title: "First Snow",
      lines: [expect.any(String), expect.any(String)],
      ms: expect.any(Number),
    },
  ]);
  expect(readFileSync(image).subarray(1, 4).toString()).toBe("PNG");
});

it("writes a poem for each topic of a file, and names the line of one that it cannot use", () => {
  const folder = folderWith({ "topics.txt": "\uFEFFsea\r\n\r\nzxqvwk\r\n  rain \r\nsea\r\n" });
  const { status, stdout, stderr } = write("--topics", join(folder, "topics.txt"), "--seed", "1", "--json");
  const poems = poemsIn(stdout);
  expect(poems.map(({ topic }) => topic)).toEqual(["sea", "rain", "sea"]);
  expect(poems[2].lines).not.toEqual(poems[0].lines);
  expect(status).toBe(1);
  expect(stderr).toMatch(/^.*topics\.txt, line 3: I do not know.*\n$/);
});

it.each([
  [[""], /^Give me a topic/],
  [["sea", "--voice", "nobody"], /^There is no such voice/],
  [["sea", "--seed", "x"], /whole number/],
  [["sea", "--model", "nowhere"], /model\.json is missing/],
  [["--topics", "nowhere.txt"], /no such file/],
])("fails on %j with one line", (args, message) => {
  const { status, stdout, stderr } = write(...args);
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr.trimEnd().split("\n")).toEqual([expect.stringMatching(message)]);
});
