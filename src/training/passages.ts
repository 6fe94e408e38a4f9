import { type Context, labelsOf, moodLabel } from "../engine/model/context.js";
import type { Manifest } from "../engine/model/files.js";
import type { WordTable } from "../engine/model/word-table.js";
import { UserError } from "../errors.js";
import type { Random } from "../random.js";
import { type AnalyzedWork, type Corpus, SOURCES, type Source } from "./corpus.js";
import type { Mix } from "./preset.js";
import { Salience } from "./salience.js";

export interface Example {
  readonly token: number;
  readonly context: Context;
}
/** Tokens in the order the network meets them: last first. */
export type Passage = Example[];

const PASSAGE_TOKENS = { least: 50, most: 200 };
const TOPIC_TOKENS = { least: 30, most: 150 };
/** How often each input is hidden, so that the writer may leave it out. */
const HIDDEN = { author: 0.35, mood: 0, style: 0.1, topic: 0.15, sentence: 0.25, stanza: 0.3, poem: 0.2 };
/** The practice verse is always labelled, so that its manner stays out of the other voices. */
const HIDDEN_IN_PRACTICE: typeof HIDDEN = { ...HIDDEN, author: 0, mood: 0.35, style: 0, topic: 0.05, poem: 0.1 };
/** Dialect and foreign text teach nothing that the writer can use. */
const MOST_UNKNOWN_SHARE = 0.15;
const SONNET_LINES = 14;

function between({ least, most }: { least: number; most: number }, random: Random): number {
  return least + random.below(most - least);
}

function regularShare({ regularLines }: AnalyzedWork): number {
  return regularLines.reduce((sum, regular) => sum + regular, 0) / Math.max(1, regularLines.length);
}

/** Cuts passages from the corpus and describes their tokens as the writer will. */
export class Passages {
  private readonly tokenIds: Int32Array;
  private readonly salience: Salience;
  private readonly authors: readonly string[];
  private readonly pools = new Map<Source, { works: AnalyzedWork[]; weights: Float64Array }>();

  constructor(
    private readonly corpus: Corpus,
    manifest: Pick<Manifest, "vocabulary" | "authors">,
    table: WordTable,
  ) {
    this.tokenIds = corpus.spellings.tokenIds(manifest.vocabulary);
    this.salience = new Salience(corpus.spellings, table);
    this.authors = manifest.authors;
    for (const source of SOURCES) {
      const works = corpus.works.filter((work) => work.source === source && !work.heldOut && this.isPlainEnglish(work));
      if (works.length > 0) this.pools.set(source, { works, weights: Float64Array.from(works, weightOf) });
    }
  }

  draw(mix: Mix, random: Random): Passage {
    if (this.pools.size === 0) throw new UserError("The corpus has too little English text to train on. Add more.");
    const pools = [...this.pools];
    const [, { works, weights }] = pools[Math.max(0, random.weighted(pools.map(([source]) => mix[source])))];
    const work = works[random.weighted(weights)];
    const length = between(PASSAGE_TOKENS, random);
    const size = work.spellingIds.length;
    // Reaching past both ends gives a work's first and last lines their fair share.
    const reach = size <= PASSAGE_TOKENS.most ? size : Math.min(size, length / 2 + random.below(size));
    let end = Math.floor(reach);
    while (end < size && end - reach < length && work.sentenceSyllables[end] >= work.sentenceSyllables[end - 1]) end++;
    const start = size <= PASSAGE_TOKENS.most ? 0 : Math.max(0, end - length);
    return this.describe(work, start, end, random);
  }

  /** The endings of held-out pentameter poems (or of any held-out works), with no topic but a heading's. */
  heldOut(ofPractice = false): Passage[] {
    const works = this.corpus.works.filter((work) => work.heldOut && (work.source === "practice") === ofPractice);
    const pentameter = works.filter((work) => regularShare(work) >= 0.5);
    return (pentameter.length > 0 ? pentameter : works).map((work) => {
      const size = work.spellingIds.length;
      return this.describe(work, Math.max(0, size - PASSAGE_TOKENS.most), size);
    });
  }

  /** All the English text, held out or not, with nothing hidden. */
  everything(): Passage[] {
    const { most } = PASSAGE_TOKENS;
    return this.corpus.works
      .filter((work) => this.isPlainEnglish(work))
      .flatMap((work) => {
        const size = work.spellingIds.length;
        const ends = Array.from({ length: Math.ceil(size / most) }, (_, i) => size - i * most);
        return ends.map((end) => this.describe(work, Math.max(0, end - most), end));
      });
  }

  private isPlainEnglish({ spellingIds }: AnalyzedWork): boolean {
    let count = 0;
    for (const id of spellingIds) if (!this.corpus.spellings.all[id].isKnown) count++;
    return count <= spellingIds.length * MOST_UNKNOWN_SHARE;
  }

  private describe(work: AnalyzedWork, start: number, end: number, random?: Random): Passage {
    const { source, heading } = work;
    const hidden = source === "practice" ? HIDDEN_IN_PRACTICE : HIDDEN;
    const shown = (input: keyof typeof HIDDEN): boolean => !random?.chance(hidden[input]);
    const labels = labelsOf(
      {
        ...(shown("author") && { [work.author]: 1 }),
        ...(heading?.mood && shown("mood") && { [moodLabel(heading.mood)]: 1 }),
      },
      this.authors,
    );
    const style = shown("style") ? (source === "practice" ? "modern" : source) : undefined;
    const titled = heading && this.salience.topicOfTitle(heading.topic, work.spellingIds, random);
    const [showSentence, showStanza, showPoem] = [shown("sentence"), shown("stanza"), shown("poem")];
    const passage: Passage = [];
    let topic = titled && shown("topic") ? titled : undefined;
    let topicStart = end;
    for (let at = end - 1; at >= start; at--) {
      if (random && !titled && at < topicStart) {
        topicStart = at - between(TOPIC_TOKENS, random);
        if (topicStart < start + TOPIC_TOKENS.least) topicStart = start;
        topic = shown("topic")
          ? this.salience.topicOf(work.spellingIds.subarray(topicStart, at + 1), random)
          : undefined;
      }
      const line = work.lineIndexes.at(at);
      const context: Context = { labels, style, topic };
      if (showSentence) context.sentenceSyllable = work.sentenceSyllables[at];
      if (line !== undefined) {
        context.syllable = work.syllables[at];
        context.lineLength = work.lineLengths[line];
        context.regular = work.regularLines[line] === 1;
        context.stanzaLinesBefore = showStanza ? work.stanzaLinesBefore[line] : undefined;
        context.stanzaLinesAfter = showStanza ? work.stanzaLinesAfter[line] : undefined;
        context.poemLinesBefore = showPoem ? line : undefined;
        context.poemLinesAfter = showPoem ? work.lineLengths.length - 1 - line : undefined;
      }
      passage.push({ token: this.tokenIds[work.spellingIds[at]], context });
    }
    return passage;
  }
}

/** Each token is about equally likely to be read, but pentameter more so, and sonnets most. */
function weightOf(work: AnalyzedWork): number {
  const size = work.spellingIds.length;
  const draws = size <= PASSAGE_TOKENS.most ? 1 : (2 * size) / (PASSAGE_TOKENS.least + PASSAGE_TOKENS.most);
  const regular = regularShare(work);
  return draws * (1 + regular) * (work.lineLengths.length === SONNET_LINES && regular >= 0.5 ? 1.3 : 1);
}
