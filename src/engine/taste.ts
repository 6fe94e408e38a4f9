import type { Random } from "../random.js";
import { remember } from "../remember.js";
import type { Hypothesis } from "./hypothesis.js";
import type { Lexicon, Slot, Word } from "./lexicon.js";
import type { CorpusMemory } from "./model/corpus-memory.js";
import { STOP_TOKEN } from "./model/tokens.js";
import type { LinePlan } from "./plan.js";
import type { SearchSettings } from "./settings.js";
import type { Topic } from "./topic.js";
import { Variety } from "./variety.js";

/** Below this cosine a word has nothing to do with the topic. */
const RELATED_FROM = 0.35;
/** Rarity earns nothing more past this, or the poem would be all curiosities. */
const RAREST_LOG_FREQUENCY = -11;
/** Beside a content word's, the penalty for a small word used again in the line or the next. */
const SMALL_WORD_SHARE = { sameLine: 0.15, nextLine: 0.05 };

const TURNING_WORDS: ReadonlySet<string> = new Set("but yet still though although".split(" "));
const LINKING_WORDS: ReadonlySet<string> = new Set("and or nor so then until till because moreover".split(" "));

const SENTENCE_START: readonly number[] = [STOP_TOKEN];

/** What the writer prefers, beyond what the network finds likely. */
export class Taste {
  /** By slot, then by syllable and whether the line ends a sentence. */
  private readonly bonuses = new Map<Slot, Float32Array[]>();
  private readonly steadyBonuses: Float32Array;
  private readonly relatedBonuses: Float32Array;
  private readonly variety: Variety;
  private readonly weights: SearchSettings["weights"];
  private readonly topicStems: ReadonlySet<number>;
  // What the hypothesis in hand has used, by stem and by token.
  private readonly stemPenalties: Float32Array;
  private readonly pairPenalties: Float32Array;
  private readonly touched: Word[] = [];
  private relatedSpent = 0;
  private line = 0;
  private following: readonly number[] = [];
  /** A word of this many syllables would open a sentence. */
  private openingLength = 0;

  constructor(
    private readonly lexicon: Lexicon,
    private readonly memory: CorpusMemory,
    topic: Topic,
    leanings: Float32Array,
    barredTokens: readonly number[],
    settings: SearchSettings,
    private readonly plan: readonly LinePlan[],
    random: Random,
  ) {
    const { weights } = settings;
    const size = lexicon.vocabulary.length;
    this.weights = weights;
    this.relatedBonuses = topic.cosines.map(
      (cosine, token) =>
        lexicon.contentTokens[token] * weights.related * Math.max(0, Math.min(cosine, 0.75) - RELATED_FROM),
    );
    this.steadyBonuses = lexicon.logFrequencies.map(
      (frequency, token) =>
        this.relatedBonuses[token] + leanings[token] - weights.rarity * Math.max(frequency, RAREST_LOG_FREQUENCY),
    );
    const named = topic.names.flatMap((name) => [...name.values()][0]);
    this.topicStems = new Set(named.map((word) => word.stem));
    const topicTokens = topic.words.flatMap(({ word, vector }) => (vector && lexicon.tokenOf(word)) ?? []);
    for (const token of topicTokens) this.steadyBonuses[token] += weights.mention;
    for (const token of barredTokens) this.steadyBonuses[token] = Number.NEGATIVE_INFINITY;
    this.variety = new Variety(lexicon, settings.variety, random);
    this.stemPenalties = new Float32Array(size + 1);
    this.pairPenalties = new Float32Array(size);
  }

  /** The most that each word of a slot can gain at a place; -Infinity if it is barred. */
  bonusesFor(slot: Slot, line: number, syllable: number): Float32Array {
    const endsSentence = this.plan[line].stop !== undefined;
    const known = remember(this.bonuses, slot, (): Float32Array[] => []);
    const at = 2 * syllable + Number(endsSentence);
    known[at] ??= this.variety
      .bonusesFor(slot, syllable, endsSentence)
      .map((bonus, i) => bonus + this.steadyBonuses[slot.tokens[i]] + (slot.extras?.[i] ?? 0));
    return known[at];
  }

  /** What the topic's name loses for ending on a syllable. */
  costOfName(lastWord: Word, syllable: number): number {
    return this.variety.costOfName(lastWord.tokens[0], syllable);
  }

  /** Notes what a hypothesis has said, for `penalty`. */
  consider(hypothesis: Hypothesis, line: number, syllable: number): void {
    const { stemPenalties, pairPenalties, touched, weights, plan } = this;
    for (const word of touched.splice(0)) {
      stemPenalties[word.stem] = 0;
      pairPenalties[word.tokens[0]] = 0;
    }
    let relatedUsed = 0;
    this.line = line;
    this.following = hypothesis.tokens;
    this.openingLength = plan[line].sentenceLinesBefore === 0 ? syllable : 0;
    for (const word of this.lexicon.wornBefore(hypothesis.word, hypothesis.rest?.word)) {
      touched.push(word);
      pairPenalties[word.tokens[0]] = weights.wornPhrase;
    }
    for (let at: Hypothesis | undefined = hypothesis; at; at = at.rest) {
      const { word } = at;
      if (!word) continue;
      touched.push(word);
      const sameStanza = plan[at.line].stanza === plan[line].stanza;
      if (sameStanza && this.relatedBonuses[word.tokens[0]] > 0) relatedUsed++;
      if (at.rest?.word && at.rest.word.key === hypothesis.word?.key)
        pairPenalties[word.tokens[0]] += weights.repeatedPair;
      let share = at.line === line ? SMALL_WORD_SHARE.sameLine : at.line <= line + 2 ? SMALL_WORD_SHARE.nextLine : 0;
      // The topic may come back in another stanza.
      if (word.isContent) share = sameStanza ? 1 : this.topicStems.has(word.stem) ? 0.4 : 0.75;
      stemPenalties[word.stem] += share * weights.repeatedStem;
    }
    this.relatedSpent = 1 - 1 / (1 + relatedUsed / 3);
  }

  /** What a word loses after the hypothesis last considered: repeats cost, and related words earn less and less. */
  penalty({ stem, tokens }: Word): number {
    const token = tokens[0];
    return this.stemPenalties[stem] + this.pairPenalties[token] + this.relatedBonuses[token] * this.relatedSpent;
  }

  /** What it loses besides, for standing where no text of the corpus has it, or opening amiss. Slower to find. */
  strangeness(word: Word): number {
    const { memory, weights } = this;
    const ofPair = memory.hasPair(word.tokens, this.following) ? 0 : weights.strangePair;
    if (word.reading.stress.length !== this.openingLength) return ofPair;
    const ofStart = memory.hasPair(SENTENCE_START, word.tokens) ? 0 : weights.strangePair;
    return ofPair + ofStart + (this.suitsOpening(word) ? 0 : weights.turn);
  }

  /** A poem turns once, and does not begin as if it went on from something. */
  private suitsOpening({ key }: Word): boolean {
    const { line, plan } = this;
    if (line === 0 && LINKING_WORDS.has(key)) return false;
    const opensStanza = plan[line - 1]?.stanza !== plan[line].stanza;
    return !opensStanza || TURNING_WORDS.has(key) === plan[line].turns;
  }
}
