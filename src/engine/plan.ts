import { PENTAMETER_SYLLABLES } from "../prosody/meter.js";
import type { Random } from "../random.js";
import type { Form } from "./forms.js";
import type { Context } from "./model/context.js";
import type { SearchSettings } from "./settings.js";
import type { Name } from "./topic.js";

export interface LinePlan {
  /** Lines with the same number rhyme. */
  readonly rhyme: number;
  /** The rhymes that are begun in this line or later, and still wait for an earlier one. */
  readonly openRhymes: readonly number[];
  readonly stanza: number;
  /** The mark that ends the line, if it ends a sentence. */
  readonly stop?: string;
  readonly sentenceLinesBefore: number;
  /** The poem's thought changes course here. */
  readonly turns: boolean;
  /** What holds for every word of the line. */
  readonly context: Context;
  /** The topic's name, which must stand in one of the lines that share this object. */
  naming?: { readonly name: Name; readonly firstLine: number };
}

/** Lines per sentence. */
function sentencesOf(lines: number, settings: SearchSettings, random: Random): number[] {
  if (lines <= 4 && (lines < 4 || random.chance(settings.longSentenceShare))) return [lines];
  const first = lines % 3 === 0 ? 3 : 2;
  return settings.longSentenceShare === 1 ? [lines] : [first, ...sentencesOf(lines - first, settings, random)];
}

/** The first line of the first stanza to start past the middle, as a sonnet's ninth does. */
function turnLineOf(stanzas: readonly string[]): number | undefined {
  const starts = stanzas.map((_, i) => stanzas.slice(0, i).join("").length);
  return starts.find((start) => start >= stanzas.join("").length / 2);
}

/** Settles rhymes, sentences and where the topic is named, before any word is chosen. */
export function planPoem(
  form: Form,
  stanzaContext: () => Context,
  names: readonly Name[],
  settings: SearchSettings,
  random: Random,
): LinePlan[] {
  const stanzas = form.scheme.split(" ");
  const scheme = stanzas.join("");
  const letters = [...new Set(scheme)];
  const turnLine = turnLineOf(stanzas);
  const lines: LinePlan[] = [];
  stanzas.forEach((stanza, stanzaIndex) => {
    const start = lines.length;
    const voice = stanzaContext();
    for (const length of sentencesOf(stanza.length, settings, random)) {
      for (let inSentence = 0; inSentence < length; inSentence++) {
        const at = lines.length;
        const place: Context = {
          lineLength: PENTAMETER_SYLLABLES,
          regular: true,
          stanzaLinesBefore: at - start,
          stanzaLinesAfter: start + stanza.length - 1 - at,
          // A stanza is better written as part of some poem than as a whole one, which the corpus makes an epigram.
          ...(stanzas.length > 1 && { poemLinesBefore: at, poemLinesAfter: scheme.length - 1 - at }),
        };
        lines.push({
          rhyme: letters.indexOf(scheme[at]),
          openRhymes: letters.flatMap((it, rhyme) => (scheme.indexOf(it) < at && scheme.includes(it, at) ? rhyme : [])),
          stanza: stanzaIndex,
          stop: inSentence < length - 1 ? undefined : ".",
          sentenceLinesBefore: inSentence,
          turns: at === turnLine,
          context: settings.informed ? { ...voice, ...place } : { labels: voice.labels },
        });
      }
    }
  });

  // A reader should meet the topic early: each name takes a stanza, or half of the only one.
  const halves = [Math.floor(lines.length / 2), Math.ceil(lines.length / 2)];
  const spans = stanzas.length === 1 && names.length > 1 ? halves : stanzas.map((stanza) => stanza.length);
  let firstLine = 0;
  names.slice(0, spans.length).forEach((name, i) => {
    const naming = { name, firstLine };
    for (const line of lines.slice(firstLine, firstLine + spans[i])) line.naming = naming;
    firstLine += spans[i];
  });
  return lines;
}

/** The network's input for a token that ends on `syllable` of a line. */
export function contextAt(line: LinePlan, syllable: number): Context {
  if (line.context.lineLength === undefined) return line.context;
  return { ...line.context, syllable, sentenceSyllable: line.sentenceLinesBefore * PENTAMETER_SYLLABLES + syllable };
}

/** The network's input for the token before a line, which does not tell it whether a sentence ends there. */
export function contextBefore(plan: readonly LinePlan[], line: number): Context {
  const { labels, style, topic, lineLength, regular } = plan[line].context;
  const before = line > 0 ? plan[line - 1].context : { labels, style, topic, lineLength, regular };
  return { ...before, syllable: PENTAMETER_SYLLABLES };
}
