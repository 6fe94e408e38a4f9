import { z } from "zod";
import { STYLES } from "../engine/model/context.js";
import { SENTENCE_ENDS, type Token, tokenize } from "../engine/model/tokens.js";
import { readConfig } from "../package-files.js";
import { chooseStresses, PENTAMETER_SYLLABLES } from "../prosody/meter.js";
import { hashText } from "../random.js";
import { type CorpusFile, type Heading, readCorpusFiles, type Work } from "./corpus-files.js";
import { type Spelling, Spellings } from "./spellings.js";

/** What a run mixes: the styles, and the practice verse, which the network is told is modern. */
export const SOURCES = [...STYLES, "practice"] as const;
export type Source = (typeof SOURCES)[number];

/** A poem, scene or chapter. Typed arrays keep a large corpus out of the garbage collector's way. */
export interface AnalyzedWork {
  readonly author: string;
  readonly source: Source;
  readonly heading?: Heading;
  readonly heldOut: boolean;
  // One entry per line; none for prose.
  readonly lineLengths: Uint8Array;
  readonly regularLines: Uint8Array;
  readonly stanzaLinesBefore: Uint8Array;
  readonly stanzaLinesAfter: Uint8Array;
  // One entry per token, in reading order; prose has no line indexes or syllables.
  readonly spellingIds: Int32Array;
  readonly lineIndexes: Int32Array;
  readonly syllables: Uint8Array;
  readonly sentenceSyllables: Uint8Array;
}

export interface Corpus {
  readonly works: AnalyzedWork[];
  readonly spellings: Spellings;
}

const HELD_OUT_ONE_IN = 64;
const BYTE_LIMIT = 255;
/** Practice verse is read this much more often than other text, so its words count that much more. */
const PRACTICE_WEIGHT = 8;

const settingsSchema = z.object({
  /** Verse takes the first style with a pattern that its path contains, or else "lyric". */
  styles: z.partialRecord(z.enum(SOURCES), z.array(z.string())),
  properWords: z.array(z.string()),
});

function sourceOf(file: CorpusFile, patterns: z.infer<typeof settingsSchema>["styles"]): Source {
  if (file.isProse) return "prose";
  const match = Object.entries(patterns).find(([, parts]) => parts.some((part) => file.path.includes(part)));
  return (match?.[0] as Source | undefined) ?? "lyric";
}

/** Reads each word so that the line comes out as pentameter where it can. */
function scanLine(words: readonly Spelling[]): { stresses: string[]; regular: boolean } {
  const strict = chooseStresses(words, PENTAMETER_SYLLABLES);
  const loose = strict ?? chooseStresses(words, PENTAMETER_SYLLABLES, () => true);
  return { stresses: loose ?? words.map((word) => word.stresses[0]), regular: strict !== undefined };
}

function analyze(
  work: Work,
  isProse: boolean,
  spell: (line: string) => Spelling[],
  weight: number,
): Omit<AnalyzedWork, "author" | "source" | "heldOut"> {
  const stanzas = work.map((stanza) => stanza.map(spell).filter((line) => line.length > 0));
  const lineCount = isProse ? 0 : stanzas.reduce((sum, stanza) => sum + stanza.length, 0);
  const tokenCount = stanzas.flat().reduce((sum, line) => sum + line.length, 0);
  const result = {
    lineLengths: new Uint8Array(lineCount),
    regularLines: new Uint8Array(lineCount),
    stanzaLinesBefore: new Uint8Array(lineCount),
    stanzaLinesAfter: new Uint8Array(lineCount),
    spellingIds: new Int32Array(tokenCount),
    lineIndexes: new Int32Array(isProse ? 0 : tokenCount),
    syllables: new Uint8Array(isProse ? 0 : tokenCount),
    sentenceSyllables: new Uint8Array(tokenCount),
  };
  let at = 0;
  let lineIndex = 0;
  let inSentence = 0;
  for (const stanza of stanzas) {
    stanza.forEach((line, place) => {
      const words = line.filter((spelling) => spelling.stresses.length > 0);
      const scansion = isProse ? undefined : scanLine(words);
      let inLine = 0;
      let wordIndex = 0;
      for (const { id, word, stresses } of line) {
        const length = stresses.length === 0 ? 0 : (scansion?.stresses[wordIndex++] ?? stresses[0]).length;
        inLine += length;
        inSentence += length;
        result.spellingIds[at] = id;
        result.sentenceSyllables[at] = Math.min(inSentence, BYTE_LIMIT);
        if (scansion) {
          result.lineIndexes[at] = lineIndex;
          result.syllables[at] = Math.min(inLine, BYTE_LIMIT);
        }
        if (SENTENCE_ENDS.includes(word)) inSentence = 0;
        at++;
      }
      if (!scansion) return;
      words[words.length - 1].lineEnds += weight;
      result.lineLengths[lineIndex] = Math.min(inLine, BYTE_LIMIT);
      result.regularLines[lineIndex] = Number(scansion.regular);
      result.stanzaLinesBefore[lineIndex] = Math.min(place, BYTE_LIMIT);
      result.stanzaLinesAfter[lineIndex] = Math.min(stanza.length - 1 - place, BYTE_LIMIT);
      lineIndex++;
    });
  }
  return result;
}

function* filesIn(folders: readonly string[]): Generator<CorpusFile> {
  for (const folder of folders) yield* readCorpusFiles(folder);
}

export function readCorpus(...folders: string[]): Corpus {
  return analyzeCorpus(filesIn(folders));
}

/** Tokenizes and scans. Whole works are held out, chosen by their first line. */
export function analyzeCorpus(files: Iterable<CorpusFile>): Corpus {
  const settings = readConfig("corpus.json", settingsSchema);
  const spellings = new Spellings(settings.properWords);
  const seen = new Map<string, Token>();
  const works: AnalyzedWork[] = [];
  for (const file of files) {
    const { author, isProse } = file;
    const source = sourceOf(file, settings.styles);
    const weight = source === "practice" ? PRACTICE_WEIGHT : 1;
    const spell = (line: string): Spelling[] =>
      tokenize(line, seen).map((token, i, all) => spellings.add(token, i > 0 && all[i - 1].isWord, isProse, weight));
    for (const work of file.works) {
      const heldOut = hashText(work[0][0]) % HELD_OUT_ONE_IN === 0;
      works.push({
        author,
        source,
        heading: file.headings.get(work),
        heldOut,
        ...analyze(work, isProse, spell, weight),
      });
    }
  }
  return { works: works.filter((work) => work.spellingIds.length > 0), spellings };
}
