import { PENTAMETER_SYLLABLES } from "../prosody/meter.js";
import type { Grammar } from "./grammar.js";
import type { Hypothesis } from "./hypothesis.js";
import type { Lexicon, Slot, Word } from "./lexicon.js";
import type { LineEndings } from "./line-endings.js";
import { type StepResult, scoreOf } from "./model/step-model.js";
import type { LinePlan } from "./plan.js";
import type { RhymeWord } from "./rhyme-book.js";
import type { Taste } from "./taste.js";

/** The syllable, counted from 1, on which the next word must end. */
export interface Place {
  readonly line: number;
  readonly syllable: number;
}

interface Choice {
  readonly word: Word;
  readonly gain: number;
}

/** Inside a line there is always a better word than one that costs this much. A rhyme may leave no choice. */
const HOPELESS_GAIN = -10;

/** The search's inner loop, kept small so that it compiles tightly. */
function firstAbove(
  floor: number,
  start: number,
  tokens: Int32Array,
  scores: Float32Array,
  bonuses: Float32Array,
): number {
  let i = start;
  while (i < tokens.length && scores[tokens[i]] + bonuses[i] <= floor) i++;
  return i;
}

/** Extends a hypothesis by the best words that the meter, the rhyme and the grammar allow. */
export class NextWords {
  constructor(
    private readonly lexicon: Lexicon,
    private readonly grammar: Grammar,
    private readonly endings: LineEndings,
    private readonly taste: Taste,
    private readonly plan: readonly LinePlan[],
  ) {}

  /** @param limit How many words of each length to try. */
  extend(from: Hypothesis, { scores, state }: StepResult, place: Place, limit: number): Hypothesis[] {
    const { line, syllable } = place;
    const { rhyme, naming } = this.plan[line];
    const endsLine = syllable === PENTAMETER_SYLLABLES;
    this.taste.consider(from, line, syllable);
    const child = ({ word, gain }: Choice, said = from.said, pending: readonly Word[] = []): Hypothesis => {
      const rhymes = [...from.rhymes];
      if (endsLine) rhymes[rhyme] = [...(rhymes[rhyme] ?? []), word as RhymeWord];
      return {
        rest: from,
        word,
        tokens: word.tokens,
        line,
        score: from.score + gain,
        state,
        rhymes: endsLine ? rhymes : from.rhymes,
        said,
        pending,
      };
    };
    const dictated = (word: Word): Choice => ({
      word,
      gain: scoreOf(word.tokens, scores) - this.taste.penalty(word) - this.taste.strangeness(word),
    });
    if (from.pending.length > 0) return [child(dictated(from.pending[0]), from.said, from.pending.slice(1))];

    const slots = endsLine ? this.endings.slots(from, line) : this.lexicon.slotsEndingAt(syllable);
    const children = slots
      .flatMap((slot) => this.best(slot, from, scores, place, limit))
      .map((choice) => child(choice));
    const [head, ...pending] = (from.said !== naming && naming?.name.get(syllable)) || [];
    if (!naming || !head) return children;
    const heads = endsLine
      ? slots.flatMap((slot) =>
          slot.words.filter((word) => word.text === head.text && word.reading.stress === head.reading.stress),
        )
      : [head];
    const named = heads
      .filter((word) => this.allows(word, from, place))
      .filter((word) => !word.reading.role || pending.length === 0 || this.grammar.allows(pending[0], word))
      .map((word) => child(dictated(word), naming, pending));
    // The name has its own way in; as an ordinary word too, it would be said twice.
    return [...children.filter(({ word }) => word?.key !== head.key), ...named];
  }

  private allows(word: Word, from: Hypothesis, { line, syllable }: Place): boolean {
    const { grammar } = this;
    const opensSentence = word.reading.stress.length === syllable && this.plan[line].sentenceLinesBefore === 0;
    if (opensSentence && !grammar.allowsAfterMark(word)) return false;
    if (syllable === PENTAMETER_SYLLABLES && !this.endings.allows(from, line, word)) return false;
    return from.word
      ? grammar.allows(word, from.word)
      : grammar.allowsBefore(word, from.mark === "," ? "COMMA" : "STOP");
  }

  /** Penalties only lower a word, so most are ruled out by one comparison. */
  private best(slot: Slot, from: Hypothesis, scores: Float32Array, place: Place, limit: number): Choice[] {
    const { tokens, words } = slot;
    const bonuses = this.taste.bonusesFor(slot);
    const best: Choice[] = [];
    let floor = place.syllable === PENTAMETER_SYLLABLES ? Number.NEGATIVE_INFINITY : HOPELESS_GAIN;
    const next = (start: number): number => firstAbove(floor, start, tokens, scores, bonuses);
    for (let i = next(0); i < tokens.length; i = next(i + 1)) {
      const word = words[i];
      let gain = scores[tokens[i]] + bonuses[i] - this.taste.penalty(word);
      if (gain > floor) gain -= this.taste.strangeness(word);
      if (gain <= floor || !this.allows(word, from, place)) continue;
      let at = Math.min(best.length, limit - 1);
      for (; at > 0 && best[at - 1].gain < gain; at--) best[at] = best[at - 1];
      best[at] = { word, gain };
      if (best.length === limit) floor = best[limit - 1].gain;
    }
    return best;
  }
}
