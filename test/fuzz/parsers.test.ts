import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { mutateBytes, mutateText, PIECES } from "../../bench/fuzz-inputs.js";
import { fileTargets, textTargets } from "../../bench/fuzz-targets.js";
import { decodeBackup, encodeBackup } from "../../src/bot/store/backup-file.js";
import { readStanzas } from "../../src/discovery/stanzas.js";
import { UserError } from "../../src/errors.js";
import { encodeLearnedRhymes, LearnedRhymes } from "../../src/prosody/learned-rhymes.js";
import { scanPoems } from "../../src/prosody/scan.js";
import { Random } from "../../src/random.js";
import { splitWorks } from "../../src/training/corpus-files.js";
import { BALLAD, LIMERICK, SONNET } from "../scan/poems.js";

const check = (property: fc.IProperty<unknown>, numRuns = 60) => fc.assert(property, { seed: 1, numRuns });
const folder = mkdtempSync(join(tmpdir(), "sonneteer-"));
afterAll(() => rmSync(folder, { recursive: true }));

const mutants = <T>(samples: readonly T[], mutate: (sample: T, random: Random) => T) =>
  fc.tuple(fc.constantFrom(...samples), fc.nat()).map(([sample, seed]) => mutate(sample, new Random(seed)));

const readsOrRefuses = (run) => (input) => {
  try {
    run(input);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    expect(error.message).not.toContain("\n");
  }
};

test.each(Object.entries(textTargets()))("%s: any text is read, or refused in one line", (_, { samples, run }) => {
  for (const sample of samples) run(sample);
  const pieces = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 30 });
  check(
    fc.property(fc.oneof(mutants(samples, mutateText), pieces, fc.string({ unit: "binary" })), readsOrRefuses(run)),
  );
});

const files = fileTargets(folder);
test.each(Object.keys(files))("%s: a damaged file is read, or refused in one line", (name) => {
  const { samples, run } = files[name];
  run(samples[0]);
  check(fc.property(mutants(samples, mutateBytes), readsOrRefuses(run)));
});

const word = fc.stringMatching(/^[a-z]{1,8}$/);
const poems = fc.array(fc.array(fc.array(word, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 3 }), {
  minLength: 1,
  maxLength: 3,
});
/** A text as an editor might save it. */
const savers = fc
  .tuple(
    fc.constantFrom("\n", "\r\n", "\r"),
    fc.constantFrom("", " ", "\t ", "\u00A0"),
    fc.constantFrom("", "\uFEFF"),
    fc.nat(3),
  )
  .map(
    ([end, space, mark, blanks]) =>
      (text: string) =>
        mark + `${"\n".repeat(blanks)}${text}\n`.replaceAll("\n", space + end + space),
  );

test("discovery and training find the poems that were written, however the file is saved", () => {
  check(
    fc.property(poems, savers, (written, save) => {
      const text = save(written.map((poem) => poem.map((stanza) => stanza.join("\n")).join("\n\n")).join("\n\n\n"));
      expect(splitWorks(text, false)).toEqual(written);
      expect(readStanzas(text).map(({ poem, words }) => [poem, words])).toEqual(
        written.flatMap((poem, i) => poem.map((stanza) => [i + 1, stanza])),
      );
    }),
  );
});

test("a poem scans the same however it is saved", () => {
  const property = fc.property(fc.constantFrom(SONNET, LIMERICK, BALLAD), savers, (poem, save) => {
    expect(scanPoems(save(poem))).toEqual(scanPoems(poem));
  });
  check(property, 15);
});

test("a rhyme table gives back every count, and none for other words", () => {
  const table = fc.array(fc.tuple(word, fc.array(fc.tuple(word, fc.integer({ min: 1 })), { minLength: 1 })));
  check(
    fc.property(table, word, (rows, other) => {
      const counts = new Map(rows.map(([it, partners]) => [it, new Map(partners)]));
      const read = new LearnedRhymes(encodeLearnedRhymes(counts));
      for (const it of [...counts.keys(), other]) expect(read.partners(it)).toEqual(counts.get(it) ?? new Map());
    }),
  );
});

test("a backup gives back any records and any bytes", () => {
  const row = fc.record(
    {
      name: fc.string({ unit: "binary" }).map((key) => `table:${key}`),
      value: fc.json({ stringUnit: "binary" }).map(JSON.parse),
      expires: fc.integer({ min: 1, max: 2 ** 50 }),
    },
    { requiredKeys: ["name", "value"] },
  );
  const voices = fc.array(fc.tuple(word, fc.uint8Array()));
  check(
    fc.property(fc.uniqueArray(row, { selector: ({ name }) => name }), voices, (rows, files) => {
      const voices = new Map(files.map(([name, bytes]) => [`${name}.json`, Buffer.from(bytes)]));
      const backup = { storeFormat: 1, createdAt: 5, rows, voices };
      expect(decodeBackup(encodeBackup(backup))).toEqual(backup);
    }),
  );
});
