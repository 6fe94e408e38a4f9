import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { discoverCommand } from "../../src/cli/discover.js";
import { scanCommand } from "../../src/cli/scan.js";

const folder = mkdtempSync(join(tmpdir(), "discover-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, content: string | Uint8Array): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function run(command, ...args: string[]): Promise<string[]> {
  const output: string[] = [];
  const collect = (text) => output.push(text) > 0;
  vi.spyOn(process.stdout, "write").mockImplementation(collect);
  vi.spyOn(console, "log").mockImplementation(collect);
  try {
    await command().parseAsync(args, { from: "user" });
  } finally {
    vi.restoreAllMocks();
  }
  return output.join("").trimEnd().split("\n");
}

const first = file(
  "first.txt",
  "\ufeffAll through the night,\r\nAnd all the day,\r\nI saw the light\r\nUpon my way.\r\n",
);
const second = file("second.txt", "love\nprove\nhill\nstill");

test("discover --json prints each stanza of each file in order", async () => {
  expect((await run(discoverCommand, first, second, "--json")).map((row) => JSON.parse(row))).toMatchObject([
    { words: ["night", "day", "light", "way"], scheme: [1, 2, 1, 2], file: first, line: 1 },
    { words: ["love", "prove", "hill", "still"], scheme: [1, 1, 2, 2], file: second },
  ]);
});

test("discover prints letters beside the lines, then a summary", async () => {
  const rows = await run(discoverCommand, first);
  expect(rows.slice(0, 3)).toEqual([`${first}:1  ABAB`, "  A   All through the night,", "  B   And all the day,"]);
  expect(rows.slice(-2)).toEqual([`${first}: 1 stanza`, "      1 100.0%  ABAB"]);
});

test("discover lists pairs as CSV or JSON", async () => {
  expect(await run(discoverCommand, second, "--pairs")).toEqual([
    "first,second,count,strength",
    "hill,still,1,0.5",
    "love,prove,1,0.5",
  ]);
  expect(await run(discoverCommand, second, "--rejected", "--json")).toEqual([
    '{"words":["love","prove"],"count":1,"strength":0.5}',
  ]);
});

test("discover takes labels", async () => {
  const labels = file("labels.jsonl", '{"words":["night","day","light","way"],"scheme":"ABCB"}');
  expect(JSON.parse((await run(discoverCommand, first, "--labels", labels, "--json"))[0]).scheme).toEqual([1, 2, 3, 2]);
});

test("scan --json prints the poem", async () => {
  const [row, ...rest] = await run(scanCommand, first, "--json");
  expect(rest).toEqual([]);
  expect(JSON.parse(row)).toMatchObject({ form: "Quatrain", scheme: "ABAB" });
  expect(JSON.parse(row).lines[3]).toMatchObject({
    text: "Upon my way.",
    rhyme: "B",
    syllables: 4,
    stress: "0101",
    meter: "iambic dimeter",
  });
});

test.each([
  [file("empty.txt", "\n"), /no (?:verse|poem)/],
  [file("binary.png", Uint8Array.of(137, 80, 78, 71, 0, 255)), /not UTF-8 text/],
  [file("huge.txt", "a\n".repeat(2_000_001)), /limit is/],
  [join(folder, "missing.txt"), /no such file/],
  [folder, /is a folder/],
])("both commands refuse bad input %#", async (path, reason) => {
  await expect(run(discoverCommand, path)).rejects.toThrow(reason);
  await expect(run(scanCommand, path)).rejects.toThrow(reason);
});
