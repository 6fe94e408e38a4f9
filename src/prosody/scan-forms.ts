import { z } from "zod";
import { readConfig } from "../package-files.js";
import { chooseFit, type Fit } from "./scan-meter.js";
import type { RhymeJudge } from "./scan-rhyme.js";
import { repeatScheme, rhymeGroups, type Scheme, schemeOf } from "./scheme.js";

const letters = z.string().regex(/^[A-Z]+(?: [A-Z]+)*$/);
const formSchema = z.object({
  label: z.string(),
  schemes: z.array(letters),
  /** The scheme is one stanza's, repeated with fresh rhymes, or if `chained` with its middle rhyme carried on. */
  repeats: z.boolean().optional(),
  chained: z.boolean().optional(),
  leastLines: z.number().optional(),
  /** For each line in turn: iambic feet, or syllables. */
  feet: z.array(z.number().int().min(2).max(8)).nonempty().optional(),
  syllables: z.array(z.number()).nonempty().optional(),
  /** Lines, from 1, that are shorter than all the others. */
  shortLines: z.array(z.number()).optional(),
});
export type VerseForm = z.infer<typeof formSchema>;

/** The shares of its rhymes and of its meter that a poem must keep to be called by a form's name. */
const LEAST_KEPT = { rhymes: 0.66, meter: 0.6 } as const;
/** A form must account for this share of the rhymes that are heard, so AAAA is not taken for ABAB. */
const LEAST_EXPLAINED: number = 0.7;
/** In unrhymed forms, the share of lines that may rhyme by chance. */
const MOST_CHANCE_RHYMES: number = 0.2;
const POINTS = { plain: 1, loose: 0, missing: -1.2, lineLengths: 0.05 } as const;

let forms: readonly VerseForm[] | undefined;

/** The forms that the writer knows, then those that are only recognised. */
function verseForms(): readonly VerseForm[] {
  forms ??= [
    ...readConfig("forms.json", z.array(z.object({ label: z.string(), scheme: letters }))).map(({ label, scheme }) => ({
      label,
      schemes: [scheme],
    })),
    ...readConfig("verse-forms.json", z.array(formSchema)),
  ];
  return forms;
}

export interface PoemShape {
  readonly stanzaLengths: readonly number[];
  readonly fits: readonly (readonly Fit[])[];
  /** For each line, the syllable counts that it can have, the plain one first. */
  readonly syllables: readonly (readonly number[])[];
  readonly judge: RhymeJudge;
}

export interface FormMatch {
  readonly form?: VerseForm;
  readonly scheme: Scheme;
  /** For a line that fails to rhyme as the form asks, the line that it should rhyme with. */
  readonly missedRhymes: ReadonlyMap<number, number>;
}

function terzaRima(length: number): Scheme {
  // It may close on a single line or on a couplet.
  const tail = length - (length % 3);
  return schemeOf(Array.from({ length }, (_, line) => Math.floor(line / 3) + (line % 3 === 1 && line < tail ? 1 : 0)));
}

/** Couplets, with the odd triplet that the form allows. */
function couplets(length: number, judge: RhymeJudge): Scheme | undefined {
  const scheme: number[] = [];
  for (let rhyme = 1; scheme.length < length; rhyme++) {
    const third = scheme.push(rhyme, rhyme);
    if (length > 6 && judge.link(third - 1, third)?.isPlain && !judge.link(third, third + 1)) scheme.push(rhyme);
  }
  return scheme.length === length ? scheme : undefined;
}

function laidOut(
  form: VerseForm,
  pattern: Scheme,
  { stanzaLengths, fits: { length }, judge }: PoemShape,
): Scheme | undefined {
  if (length < (form.leastLines ?? 0)) return undefined;
  if (!form.repeats) return pattern.length === length ? pattern : undefined;
  if (form.chained) return terzaRima(length);
  if (pattern.join() === "1,1") return couplets(length, judge);
  const keepsStanzas = length === pattern.length || stanzaLengths.every((lines) => lines % pattern.length === 0);
  return keepsStanzas ? repeatScheme(pattern, length) : undefined;
}

export function feetFor(form: VerseForm | undefined, line: number): number | undefined {
  return form?.feet?.[line % form.feet.length];
}

function keepsLineLengths(form: VerseForm, size: number, { fits, syllables }: PoemShape): boolean {
  if (form.syllables) return form.syllables.every((count, line) => syllables[line]?.includes(count));
  if (form.shortLines) {
    const mean = (isShort: boolean): number => {
      const lines = syllables.filter((_, line) => form.shortLines?.includes((line % size) + 1) === isShort);
      return lines.reduce((sum, [count]) => sum + count, 0) / lines.length;
    };
    return mean(true) < 0.85 * mean(false);
  }
  if (!form.feet) return true;
  const keeping = fits.filter((own, line) => {
    const feet = feetFor(form, line);
    const fit = chooseFit(own, { foot: "iambic", feet });
    // Ballads keep their beats more strictly than their syllables.
    return fit?.feet === feet && (fit?.foot === "iambic" || new Set(form.feet).size > 1);
  });
  return keeping.length >= LEAST_KEPT.meter * fits.length;
}

/** Splits the rhymes that a form asks for wherever the poem does not keep them. */
function tried(wanted: Scheme, judge: RhymeJudge): Omit<FormMatch, "form"> & { points: number; kept: number } {
  const labels = [...wanted.keys()];
  const missedRhymes = new Map<number, number>();
  let [points, kept] = [0, 0];
  for (const lines of rhymeGroups(wanted)) {
    const parts: number[][] = [];
    for (const line of lines) {
      const part = parts.find((members) => members.some((other) => judge.link(other, line)));
      if (!part) {
        parts.push([line]);
        continue;
      }
      points += part.some((other) => judge.link(other, line)?.isPlain) ? POINTS.plain : POINTS.loose;
      kept++;
      labels[line] = part[0];
      part.push(line);
    }
    const [main, ...strays] = parts.sort((a, b) => b.length - a.length);
    for (const [line] of strays) missedRhymes.set(line, main[0]);
  }
  return { scheme: schemeOf(labels), missedRhymes, points: points + POINTS.missing * missedRhymes.size, kept };
}

/** The form that best accounts for a poem's rhymes and line lengths, and the scheme as the poem really has it. */
export function matchForm(shape: PoemShape): FormMatch {
  const free = shape.judge.freeScheme();
  const heard = free.length - new Set(free).size;
  let best: FormMatch = { scheme: free, missedRhymes: new Map() };
  let bestPoints = -Infinity;
  for (const form of verseForms()) {
    for (const pattern of form.schemes.map((it) => schemeOf(it.replaceAll(" ", "")))) {
      const wanted = laidOut(form, pattern, shape);
      if (!wanted || !keepsLineLengths(form, pattern.length, shape)) continue;
      const { scheme, missedRhymes, points, kept } = tried(wanted, shape.judge);
      const asked = kept + missedRhymes.size;
      const fits =
        asked === 0
          ? form.syllables !== undefined || heard <= MOST_CHANCE_RHYMES * (free.length - 2)
          : heard > 0 &&
            kept >= LEAST_KEPT.rhymes * asked &&
            kept >= LEAST_EXPLAINED * heard - (free.length >= 14 ? 1 : 0);
      const total = points + (form.feet ? POINTS.lineLengths : 0);
      if (!fits || total <= bestPoints) continue;
      best = { form, scheme: asked === 0 ? free : scheme, missedRhymes };
      bestPoints = total;
    }
  }
  return best;
}
