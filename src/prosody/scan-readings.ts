import { foldSpelling, inDictionary, pronounce } from "./dictionary.js";
import { ELISIONS, type Elision, withElisions } from "./elision.js";
import { guessReading } from "./guess.js";
import { modernReadings } from "./modern-readings.js";
import { type Reading, readingOf } from "./reading.js";
import { modernSpelling } from "./spelling.js";

/** A way to say a word in verse, with how far it strains the ear: 0 for the usual way. */
export interface VerseReading extends Reading {
  readonly strain: number;
}

export interface WordSound {
  /** The modern spelling. */
  readonly key: string;
  readonly isGuessed: boolean;
  readonly readings: readonly VerseReading[];
}

const VARIANT_STRAIN: number = 0.1;
const RESTRESS_STRAIN: number = 0.5;
const ELISION_STRAIN: number = 0.15;

interface Licence {
  readonly spelling: RegExp;
  readonly rewrite: readonly [RegExp, string];
  readonly strain: number;
  /** Only in a poem that uses old language, or "walked" could mend any short line. */
  readonly isOld?: boolean;
}

const SOUNDED_ED: Licence["rewrite"] = [/(?<!(?:IH|AH)0) [DT]$/, " IH0 D"];
const LICENCES: readonly Licence[] = [
  {
    spelling: /./,
    rewrite: [/((?:IY|UW|AY|OW|EY|OY|AW)[12]) (?:W |Y )?(?:IH|AH)0 (?=[A-Z]{1,2}\b)/, "$1 "],
    strain: 0.4,
  },
  { spelling: /./, rewrite: [/(0(?: [A-Z]{1,2})+) IY0 (?=[A-Z]{2}0)/, "$1 Y "], strain: 0.3 },
  { spelling: /./, rewrite: [/([12] [A-Z]{1,2} )(?:Y )?(?:AH|IH|UH)0 (?=[LNR] [A-Z]{2}[02])/, "$1"], strain: 0.3 },
  { spelling: /rr/, rewrite: [/(ER1) IY0 (?=[A-Z]{2}0)/, "$1 Y "], strain: 0.15 },
  { spelling: /ven/, rewrite: [/([12] V) (?:AH|IH)0 N/, "$1 N"], strain: 0.15 },
  { spelling: /^towards?$/, rewrite: [/^.* R D/, "T AO1 R D"], strain: 0.1 },
  { spelling: /i(?:ous|an|on|a|ant|ent)s?$/, rewrite: [/\bY (?=AH0)/, "IY0 "], strain: 0.4 },
  { spelling: /[^e]ed$/, rewrite: SOUNDED_ED, strain: 0.4, isOld: true },
  {
    spelling: /[^aeiou]e(?:st|th)$|[aeiou][wy]?est$/,
    rewrite: [/ (?:AH|IH)0 (S T|TH)$/, " $1"],
    strain: 0.4,
    isOld: true,
  },
  { spelling: /[ct]i(?:on|ence|ent)s?$/, rewrite: [/(SH|CH|ZH) (?=AH0 N)/, "$1 IY0 "], strain: 0.9, isOld: true },
  {
    spelling: /^(?:spirits?|evils?|devils?|(?:stol|fall|swoll)en)$/,
    rewrite: [/ (?:AH|IH)0/, ""],
    strain: 0.3,
    isOld: true,
  },
  { spelling: /ever$|^over|^(?:whe|ei|nei|whi|hi)ther$/, rewrite: [/ (?:V|DH) ER0/, " R"], strain: 0.5, isOld: true },
];

/** Elizabethan spellings, tried in order until the dictionary has the result: speake, sunne, loue, beautie. */
const RESPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/ie$/, "y"],
  [/(?<=[aeiou]{2}[^aeiou]|[^aeiou]{2})e(?=s?$)/, ""],
  [/([^aeiou])\1e?(?=s?$)/, "$1"],
  [/(?<=[aeiolr])u(?=[aei])/, "v"],
  [/^v(?=[^aeiou])/, "u"],
  [/(?<=.)y(?=.)/, "i"],
];

function keyOf(spelling: string): string {
  const modern = modernSpelling(spelling);
  if (pronounce(modern).length > 0 || modern.length < 4) return modern;
  return (
    RESPELLINGS.map(([from, to]) => modern.replace(from, to)).find((it) => it.length > 2 && inDictionary(it)) ?? modern
  );
}

function rewritten(reading: Reading, [pattern, replacement]: Licence["rewrite"]): Reading {
  return readingOf(reading.phones.join(" ").replace(pattern, replacement), reading.role);
}

/** A guess may have its stress wrong, so the meter is allowed to move it. */
function restressed({ phones, stress }: Reading): Reading[] {
  return Array.from(stress.length > 4 ? "" : stress, (_, primary) => {
    let syllable = 0;
    return readingOf(phones.join(" ").replace(/\d/g, () => (syllable++ === primary ? "1" : "0")));
  });
}

/** An apostrophe that stands for a vowel (lov'd, heav'n) or an accent on one (wingèd) settles the syllables. */
function asSpelled(spelling: string, key: string, readings: VerseReading[]): VerseReading[] {
  if (/[èéë]d$/.test(spelling))
    return readings.map((it) => ({ ...rewritten(it, SOUNDED_ED), role: undefined, strain: it.strain }));
  const folded = foldSpelling(spelling);
  if (!/[a-z]'[a-z]/.test(folded) || key.includes("'")) return readings;
  if (folded.endsWith("'d")) {
    const unsounded = readings.filter(({ phones }) => !/(?:IH|AH)0 D$/.test(phones.join(" ")));
    return unsounded.length > 0 ? unsounded.map((it) => ({ ...it, role: undefined })) : readings;
  }
  const fewest = Math.min(...readings.map(({ stress }) => stress.length));
  return readings.filter(({ stress }) => stress.length === fewest).map((it) => ({ ...it, role: undefined, strain: 0 }));
}

/** Every way in which a word may be said in verse, least strained first. */
export function soundOf(spelling: string, isOldPoem: boolean): WordSound {
  const key = keyOf(spelling);
  // "Th' expense" and "t' admire" leave only a consonant.
  if (/^th?'$/.test(spelling))
    return { key, isGuessed: false, readings: [{ ...readingOf(key === "to" ? "T" : "DH"), strain: 0 }] };
  const listed = pronounce(key);
  const base = listed.length > 0 ? listed : [guessReading(/'e?st$/.test(spelling) ? spelling : key)];
  const usual = modernReadings(key)[0]?.stress ?? base[0].stress;
  const readings: VerseReading[] = [];
  const offer = (reading: Reading, strain: number): void => {
    // "Hmm" has no vowel, but takes the time of a syllable.
    if (!readings.some(({ phones }) => phones.join() === reading.phones.join()))
      readings.push({ ...reading, stress: reading.stress || "1", strain });
  };
  for (const [i, reading] of withElisions(base, Object.keys(ELISIONS) as Elision[]).entries()) {
    offer(reading, reading.stress === usual ? 0 : i < base.length ? VARIANT_STRAIN : ELISION_STRAIN);
  }
  if (listed.length === 0) for (const reading of restressed(base[0])) offer(reading, RESTRESS_STRAIN);
  const isContracted = /[a-z]'[a-z]/.test(spelling) && !key.includes("'");
  for (const { spelling: pattern, rewrite, strain, isOld } of LICENCES) {
    if ((isOld && !isOldPoem && !isContracted) || !pattern.test(key)) continue;
    for (const reading of [...readings]) offer(rewritten(reading, rewrite), reading.strain + strain);
  }
  return {
    key,
    isGuessed: listed.length === 0,
    readings: asSpelled(spelling, key, readings).sort((a, b) => a.strain - b.strain),
  };
}
