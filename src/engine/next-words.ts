import { PENTAMETER_SYLLABLES } from "../prosody/meter.js";
import type { Grammar } from "./grammar.js";
import type { Hypothesis } from "./hypothesis.js";
import type { Lexicon, Slot, Word } from "./lexicon.js";
import type { LineEndings } from "./line-endings.js";
import { type StepResult, scoreOf } from "./model/step-model.js";
import type { LinePlan } from "./plan.js";
import type { RhymeWord } from "./rhyme-book.js";
import type { Shortlist } from "./shortlist.js";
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
const NO_WORDS: readonly Word[] = [];

/** The search's inner loop, kept small so that it compiles tightly. */
function firstAbove(
  floor: number,
  start: number,
  tokens: Int32Array,
  scores: Float32Array,
  bonuses: Float32Array,
): number {
  let i = start;
  // Four at a time, since each round of the loop pays for checks of its own.
  for (const end = tokens.length - 3; i < end; i += 4) {
    if (scores[tokens[i]] + bonuses[i] > floor) return i;
    if (scores[tokens[i + 1]] + bonuses[i + 1] > floor) return i + 1;
    if (scores[tokens[i + 2]] + bonuses[i + 2] > floor) return i + 2;
    if (scores[tokens[i + 3]] + bonuses[i + 3] > floor) return i + 3;
  }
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

  /**
   * @param limit How many words of each length to try.
   * @param groups Receive the longer hypotheses, by the syllables that their line still lacks.
   */
  extend(from: Hypothesis, result: StepResult, place: Place, limit: number, groups: readonly Shortlist[]): void {
    const { scores, state } = result;
    const { line, syllable } = place;
    const { rhyme, naming } = this.plan[line];
    const endsLine = syllable === PENTAMETER_SYLLABLES;
    this.taste.consider(from, line, syllable);
    const add = (word: Word, gain: number, said = from.said, pending = NO_WORDS): void => {
      let { rhymes } = from;
      if (endsLine) rhymes = Object.assign([...rhymes], { [rhyme]: [...(rhymes[rhyme] ?? []), word as RhymeWord] });
      const score = from.score + gain;
      const child = { rest: from, word, tokens: word.tokens, line, score, state, rhymes, said, pending };
      groups[syllable - word.reading.stress.length].add(child);
    };
    const dictate = (word: Word, said: Hypothesis["said"], pending: readonly Word[], cost = 0): void => {
      const losses = cost + this.taste.penalty(word) + this.taste.strangeness(word);
      add(word, scoreOf(word.tokens, scores) - losses, said, pending);
    };
    if (from.pending.length > 0) {
      dictate(from.pending[0], from.said, from.pending.slice(1));
      return;
    }

    const slots = endsLine ? this.endings.slots(from, line) : this.lexicon.slotsEndingAt(syllable);
    const [head, ...pending] = (from.said !== naming && naming?.name.get(syllable)) || NO_WORDS;
    for (const slot of slots) {
      const bar = groups[syllable - slot.syllables].barFor(from) - from.score;
      const floor = endsLine ? bar : Math.max(bar, HOPELESS_GAIN);
      // The name has its own way in; as an ordinary word too, it would be said twice.
      for (const { word, gain } of this.best(slot, from, scores, place, limit, floor))
        if (word.key !== head?.key) add(word, gain);
    }
    if (!head) return;
    const isHead = (word: Word): boolean => word.text === head.text && word.reading.stress === head.reading.stress;
    for (const word of endsLine ? slots.flatMap((slot) => slot.words.filter(isHead)) : [head]) {
      const suitsName = !word.reading.role || pending.length === 0 || this.grammar.allows(pending[0], word);
      if (suitsName && this.allows(word, from, place))
        dictate(word, naming, pending, this.taste.costOfName(word, syllable));
    }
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
  private best(slot: Slot, from: Hypothesis, scores: Float32Array, place: Place, limit: number, bar: number): Choice[] {
    const { tokens, words } = slot;
    const bonuses = this.taste.bonusesFor(slot, place.line, place.syllable);
    const best: Choice[] = [];
    let floor = bar;
    for (let i = 0; ; i++) {
      i = firstAbove(floor, i, tokens, scores, bonuses);
      if (i === tokens.length) break;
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
