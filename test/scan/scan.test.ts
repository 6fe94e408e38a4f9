import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { UserError } from "../../src/errors.js";
import { scanPoems } from "../../src/prosody/scan.js";
import { scanReport } from "../../src/render/scan-report.js";
import { BALLAD, LIMERICK, pentameters, SONNET } from "./poems.js";

const scan = (text: string) => scanPoems(text)[0];
const line = (text: string) => scan(text).lines[0];

describe("rhymes", () => {
  test.each([
    ["tear", "bear"],
    ["tear", "near"],
    ["Moon", "JUNE"],
    ["period", "myriad"],
    ["savage", "ravage"],
    ["she whispered 'stay'", "away"],
    ["she whispered ‘stay’", "away"],
    ["come with us", "bus"],
    ["a bitter wind", "sinned"],
    ["the clocks I wind", "signed"],
    ["engineer", "fear"],
    ["tern", "burn"],
    ["chandeliers", "years"],
    ["sons'", "guns"],
    ["I counted 7", "heaven"],
    ["glimber", "timber"],
    ["speake", "weak"],
  ])("%s / %s is perfect", (first, second) => {
    expect(scan(`${first}\n${second}`)).toMatchObject({ scheme: "AA", lines: [{}, { rhymeKind: "perfect" }] });
  });

  test.each([
    ["singing", "running"],
    ["weaker", "hour"],
    ["come with us", "guess"],
    ["tern", "burns"],
    ["a bitter wind", "signed"],
    ["hmm", "shh"],
    ["love", "flowers"],
    ["cough", "though"],
    ["time", "mine"],
  ])("%s / %s is none", (first, second) => {
    expect(scan(`${first}\n${second}`).scheme).toBe("AB");
  });

  test.each([
    ["love", "prove", "historical"],
    ["wrong", "tongue", "historical"],
    ["sea", "memory", "light"],
    ["night", "night", "identical"],
    ["pair", "pear", "identical"],
    ["engineer", "near", "identical"],
  ])("%s / %s is marked %s", (first, second, kind) => {
    const { lines } = scan(`${first}\n${second}`);
    expect(lines[1]).toMatchObject({ rhyme: "A", rhymeKind: kind, notes: [`${kind} rhyme with "${first}"`] });
  });
});

describe("syllables and stresses", () => {
  test.each([
    ["a", 1],
    ["aalborg", 2],
    ["hadn’t", 2],
    ["hadn't", 2],
    ["come with us", 3],
    ["I saw 7 swans", 5],
    ["in 1984", 6],
    ["the 21st", 4],
    ["salt & pepper", 4],
    ["lov'd", 1],
    ["ruin'd", 2],
    ["heav'n", 1],
    ["wingèd", 2],
    ["winged", 1],
    ["bless'd", 1],
    ["hmm", 1],
    ["shh", 1],
  ])("%s has %i", (text, syllables) => {
    expect(line(text).syllables).toBe(syllables);
  });

  test.each([
    ["a broken record", "10"],
    ["we record", "01"],
    ["I got an invite", "12"],
  ])("the last word of %s is stressed %s", (text, stress) => {
    expect(line(text).words.at(-1)?.stress).toBe(stress);
  });

  test("a word that the dictionary lacks is guessed, and the line says so", () => {
    expect(line("glimber")).toMatchObject({
      stress: "10",
      words: [{ guessed: true }],
      notes: ['"glimber" guessed from its spelling'],
    });
    expect(line("hmm").words[0].guessed).toBe(false);
  });
});

describe("meter", () => {
  test.each([
    ["The wandering moon went down behind the hill", "0101010101", ['"wandering" as 2 syllables']],
    ["The fire was burning low upon the hearth", "0101010101", []],
    ["And all the city was a sea of fire", "0101010101", []],
    ["A flower opened in the morning sun", "0101010101", []],
    ["The flower of youth is gone within an hour", "0101010101", ['"flower" as 1 syllable']],
    ["And heaven itself is open to the poor", "0101010101", ['"heaven" as 1 syllable']],
    ["To be, or not to be, that is the question", "01010101010", ["feminine ending"]],
    ["Making a famine where abundance lies", "1001010101", ["inverted first foot"]],
    ["Th' expense of spirit in a waste of shame", "0101010101", []],
  ])("%s is pentameter", (text, stress, notes) => {
    expect(line(text)).toMatchObject({ meter: "iambic pentameter", stress, notes });
  });

  test.each([
    ["Whose woods these are I think I know", "iambic tetrameter"],
    ["Time's wingèd chariot hurrying near", "iambic tetrameter"],
    ["Tell me not, in mournful numbers", "trochaic tetrameter"],
    ["And the sheen of their spears was like stars on the sea", "anapestic tetrameter"],
    ["This is the forest primeval. The murmuring pines and the hemlocks", "dactylic hexameter"],
    ["The quarterly report was submitted", null],
  ])("%s is %s", (text, meter) => {
    expect(line(text).meter).toBe(meter);
  });

  test("a modern line is not mended by sounding -ed, nor by a free hmm", () => {
    expect(line("I walked home along the river bank").syllables).toBe(9);
    expect(line("The moon went hmm hmm down behind the silent hill").meter).not.toBe("iambic pentameter");
  });
});

describe("forms", () => {
  test.each([
    ["Shakespearean sonnet", "ABAB CDCD EFEF GG"],
    ["Spenserian sonnet", "ABABBCBCCDCDEE"],
    ["Petrarchan sonnet", "ABBAABBA CDCDCD"],
    ["Irregular sonnet", "AABCBCDEEDFGGF"],
    ["Villanelle", "ABA ABA ABA ABA ABA ABAA"],
    ["Ottava rima", "ABABABCC"],
    ["Rhyme royal", "ABABBCC"],
    ["Terza rima", "ABA BCB CDC D"],
    ["Heroic couplets", "AABBCCCDD"],
    ["Quatrains", "ABAB CDCD"],
    ["Couplet", "AA"],
    ["Blank verse", "ABCDEFG"],
    [null, "AAAA"],
  ])("%s is %s", (form, letters) => {
    const text = pentameters(letters).replaceAll("undefined", "kite");
    expect(scan(text)).toMatchObject({ form, scheme: letters.replaceAll(" ", ""), meter: "iambic pentameter" });
  });

  test.each([
    [SONNET, "Shakespearean sonnet", "ABABCDCDEFEFGG"],
    [LIMERICK, "Limerick", "AABBA"],
    [BALLAD, "Ballad stanza", "ABCB"],
    ["An old silent pond\nA frog jumps into the pond\nSplash! Silence again", "Haiku", "AAB"],
  ])("real poem %#", (text, form, scheme) => {
    expect(scan(text)).toMatchObject({ title: null, form, scheme });
  });

  test.each([
    ["I walked alone and thought about the cat", '"cat" does not rhyme with "night" in line 1'],
    ["I walked and thought about the light", "8 syllables, where iambic pentameter has 10"],
    ["I walked alone and thought and thought about the light", "12 syllables, where iambic pentameter has 10"],
    ["The big yellow engines puffing at light", expect.stringMatching(/the stress of .*"yellow".* goes against/)],
  ])("the one fault of a sonnet is pointed at: %s", (third, problem) => {
    const poem = scan(pentameters("ABABCDCDEFEFGG").split("\n").with(2, third).join("\n"));
    expect(poem.form).toBe("Shakespearean sonnet");
    expect(poem.lines.map(({ problems }) => problems)).toEqual(Array(14).fill([]).with(2, [problem]));
    expect(scanReport(poem)).toMatch(/The pattern breaks in line 3\.$/);
  });
});

describe("input", () => {
  const each = (change: (text: string, number: number) => string) =>
    SONNET.split("\n")
      .map((text, i) => change(text, i + 1))
      .join("\n");
  const essence = (text: string) =>
    scanPoems(text).map(({ form, lines }) => [form, lines.map(({ rhyme, stress, meter }) => [rhyme, stress, meter])]);

  test.each([
    ["CRLF and a byte-order mark", `\ufeff${SONNET.replaceAll("\n", "\r\n")}`],
    ["indentation", each((text) => `\t  ${text} `)],
    ["curly quotes", `“${SONNET.replaceAll("'", "’")}”`],
    ["capitals", SONNET.toUpperCase()],
    ["a title", `True Minds\n\n${SONNET}`],
    ["a title with no blank line", `The Marriage of True Minds\n${SONNET}`],
    ["a title two blank lines above", `true minds\n\n\n${SONNET}`],
    ["a number for a title", `CXVI\n${SONNET}`],
    ["a heading and a credit", `# Sonnet 116\nby William Shakespeare\n\n${SONNET}`],
    ["a signature", `${SONNET}\n\n— William Shakespeare`],
    ["numbered lines", each((text, number) => `${number} ${text}`)],
    ["a numbered list", `Sonnet 116\n${each((text, number) => `${number}. ${text}`)}`],
    ["every fifth line numbered", each((text, number) => (number % 5 ? text : `${text} ${number}`))],
    ["double spacing", SONNET.replaceAll("\n", "\n\n")],
  ])("%s changes nothing", (_, text) => {
    expect(essence(text)).toEqual(essence(SONNET));
  });

  test("a number that belongs to the verse stays", () => {
    expect(scan("7 swans were swimming\non route 66").lines.map(({ syllables }) => syllables)).toEqual([6, 5]);
  });

  test("two blank lines separate poems", () => {
    expect(scanPoems(`${LIMERICK}\n\n\nDeath\n\n${BALLAD}`).map(({ title }) => title)).toEqual([null, "Death"]);
  });

  test.each([
    ["", /no poem/],
    [" \n...\n", /no poem/],
    ["a line\n".repeat(200_000), /too long/],
    ["word ".repeat(200), /Line 1 has over 500/],
    ["床前明月光", /Only English/],
  ])("refusal %#", (text, reason) => {
    expect(() => scanPoems(text)).toThrow(reason);
  });

  test("any text is scanned consistently or refused", () => {
    const piece = fc.oneof(
      fc.string({ unit: "grapheme", maxLength: 6 }),
      fc.constantFrom(..."\n|\n\n|the|fire|th'|'|12|constructor|lov'd|èd|月".split("|")),
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
        try {
          for (const poem of scanPoems(pieces.join(" "))) {
            for (const { stress, syllables } of poem.lines) expect(stress).toMatch(new RegExp(`^[01]{${syllables}}$`));
            expect(scanReport(poem)).not.toMatch(/undefined|NaN|[^\P{Cc}\n]/u);
          }
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
        }
      }),
      { seed: 4, numRuns: 200 },
    );
  });
});

test("the report shows each line's letter, beats, syllables and meter", () => {
  expect(scanReport(scan("Come live with me and be my love,\nAnd we will all the pleasures prove"))).toBe(
    [
      "Couplet, iambic tetrameter, AA",
      "",
      "1 A  Come live with me and be my love,",
      "     x/x/x/x/  8  iambic tetrameter",
      "2 A  And we will all the pleasures prove",
      "     x/x/x/x/  8  iambic tetrameter",
      '     (historical rhyme with "love")',
      "",
      "Nothing breaks the form.",
    ].join("\n"),
  );
});
