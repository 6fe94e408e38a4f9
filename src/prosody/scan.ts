import { UserError } from "../errors.js";
import { inDictionary } from "./dictionary.js";
import { type LearnedRhymes, loadLearnedRhymes } from "./learned-rhymes.js";
import { type FormMatch, feetFor, matchForm } from "./scan-forms.js";
import { type PoemText, readPoems } from "./scan-input.js";
import { type LineRhythm, rhythmOf, type SpokenLine } from "./scan-line.js";
import { chooseFit, fitsOf, type Meter, meterName, prevailingMeter } from "./scan-meter.js";
import { Precedents, RhymeJudge, type RhymeKind } from "./scan-rhyme.js";
import { deliveriesOf } from "./scan-syllables.js";
import { usesOldLanguage, WordReader } from "./scan-words.js";
import { rhymeGroups, rhymeLetter, schemeLetters } from "./scheme.js";

export interface ScannedLine extends LineRhythm {
  readonly text: string;
  /** From 1. */
  readonly stanza: number;
  /** The line's letter. Lines share one only if they rhyme. */
  readonly rhyme: string;
  /** How it rhymes with an earlier line, or for the first of its letter a later one; null if with none. */
  readonly rhymeKind: RhymeKind | null;
}

export interface ScannedPoem {
  readonly title: string | null;
  readonly form: string | null;
  /** The lines' letters, run together. */
  readonly scheme: string;
  /** The meter of most lines, or only their foot ("iambic") if their lengths vary. */
  readonly meter: string | null;
  readonly lines: readonly ScannedLine[];
}

const SONNET_LINES: number = 14;
const MOSTLY: number = 0.8;
const KINDS_BEST_FIRST: readonly RhymeKind[] = ["perfect", "identical", "light", "historical"];
/** The nearest lines of its rhyme that a line is compared with. */
const PARTNERS_COMPARED: number = 4;

/** What each line should be: as its form says, or as its fellows are in the other stanzas, or as most lines are. */
function expectedMeters(
  spoken: readonly SpokenLine[],
  stanzaLengths: readonly number[],
  { form }: FormMatch,
): (Partial<Meter> | undefined)[] {
  const fits = spoken.map((line) => line.fits);
  const prevailing = prevailingMeter(fits);
  if (form?.feet) return fits.map((_, line) => ({ foot: "iambic", feet: feetFor(form, line) }));
  if (form?.syllables) return [];
  if (form?.shortLines)
    return fits.map((_, line) => ({ foot: "anapestic", feet: form.shortLines?.includes((line % 5) + 1) ? 2 : 3 }));
  const [size] = stanzaLengths;
  if (stanzaLengths.length < 2 || stanzaLengths.some((lines) => lines !== size)) return fits.map(() => prevailing);
  const byPlace = Array.from({ length: size }, (_, place) =>
    prevailingMeter(stanzaLengths.map((_, stanza) => fits[stanza * size + place])),
  );
  return fits.map((own, line) => {
    const fellows = byPlace[line % size];
    const keepsPrevailing = prevailing?.feet && chooseFit(own, prevailing)?.feet === prevailing.feet;
    return prevailing && fellows?.feet && !keepsPrevailing ? fellows : prevailing;
  });
}

/** For each rhymed line, its best partner and how they rhyme. */
function partnersOf({ scheme }: FormMatch, judge: RhymeJudge): Map<number, { other: number; kind: RhymeKind }> {
  const partners = new Map<number, { other: number; kind: RhymeKind }>();
  for (const group of rhymeGroups(scheme)) {
    for (const [i, line] of group.entries()) {
      const others =
        i === 0 ? group.slice(1, PARTNERS_COMPARED) : group.slice(Math.max(0, i - PARTNERS_COMPARED), i).reverse();
      const links = others.flatMap((other) => {
        const link = judge.link(other, line);
        return link ? [{ other, kind: link.kind }] : [];
      });
      const [best] = links.sort((a, b) => KINDS_BEST_FIRST.indexOf(a.kind) - KINDS_BEST_FIRST.indexOf(b.kind));
      if (best) partners.set(line, best);
    }
  }
  return partners;
}

function scanPoem({ title, stanzas }: PoemText, reader: WordReader, precedents: Precedents): ScannedPoem {
  const texts = stanzas.flatMap((stanza, index) => stanza.map(({ text }) => ({ text, stanza: index + 1 })));
  const isOld = texts.some(({ text }) => usesOldLanguage(text));
  const spoken = texts.map(({ text }): SpokenLine => {
    const words = reader.read(text, isOld);
    const deliveries = deliveriesOf(words);
    return { words, deliveries, fits: fitsOf(deliveries) };
  });
  const endWords = spoken.map(({ words }) => words.at(-1));
  const judge = new RhymeJudge(endWords, precedents);
  const stanzaLengths = stanzas.map(({ length }) => length);
  const fits = spoken.map((line) => line.fits);
  const syllables = spoken.map(({ deliveries }) => deliveries.map((delivery) => delivery.syllables.length));
  const match = matchForm({ stanzaLengths, fits, syllables, judge });
  const expected = expectedMeters(spoken, stanzaLengths, match);
  const partners = partnersOf(match, judge);
  const lines = texts.map(({ text, stanza }, line): ScannedLine => {
    const { notes, problems, ...rhythm } = rhythmOf(spoken[line], expected[line]);
    const [partner, missed] = [partners.get(line), match.missedRhymes.get(line)];
    const end = (at: number): string => `"${endWords[at]?.text ?? ""}"`;
    const isRemarkable = partner && partner.kind !== "perfect" && partner.other < line;
    return {
      text,
      stanza,
      rhyme: rhymeLetter(match.scheme[line]),
      rhymeKind: partner?.kind ?? null,
      ...rhythm,
      notes: isRemarkable ? [...notes, `${partner.kind} rhyme with ${end(partner.other)}`] : notes,
      problems:
        missed === undefined
          ? problems
          : [...problems, `${end(line)} does not rhyme with ${end(missed)} in line ${missed + 1}`],
    };
  });
  const meter = lines.length === 1 ? lines[0].meter : meterOfPoem(expected);
  return {
    title: title ?? null,
    form: match.form?.label ?? looseForm(lines, meter),
    scheme: schemeLetters(match.scheme),
    meter,
    lines,
  };
}

function meterOfPoem(expected: readonly (Partial<Meter> | undefined)[]): string | null {
  const { foot, feet } = expected[0] ?? {};
  if (!foot) return null;
  const alike = expected.filter((it) => it?.feet === feet);
  return feet && alike.length >= MOSTLY * expected.length ? meterName({ foot, feet }) : foot;
}

/** Names that no single scheme defines. */
function looseForm(lines: readonly ScannedLine[], meter: string | null): string | null {
  const rhymed = lines.filter(({ rhymeKind }) => rhymeKind).length / lines.length;
  if (lines.length === SONNET_LINES && meter === "iambic pentameter" && rhymed > 0.5) return "Irregular sonnet";
  return lines.length >= 4 && !meter && rhymed < 0.4 ? "Free verse" : null;
}

/**
 * Scans each poem of a text: syllables, stresses, meter, rhymes and form. Two blank lines separate poems.
 *
 * @throws UserError if the text is empty, too long or not English
 * @example scanPoems("The wandering moon went down behind the hill")[0].lines[0].meter // "iambic pentameter"
 */
export function scanPoems(text: string, learned: LearnedRhymes = loadLearnedRhymes()): ScannedPoem[] {
  const poems = readPoems(text);
  if (/\p{L}/u.test(text) && !/\p{sc=Latin}/u.test(text))
    throw new UserError("Only English can be scanned. For other languages use discover.");
  const reader = new WordReader();
  const precedents = new Precedents(learned, (word) => (inDictionary(word) ? reader.read(word, false)[0] : undefined));
  return poems.map((poem) => scanPoem(poem, reader, precedents));
}
