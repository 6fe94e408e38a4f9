import { PENTAMETER_SYLLABLES } from "../prosody/meter.js";
import type { PlacedWord } from "./hypothesis.js";
import type { Context } from "./model/context.js";
import { type StepModel, type StepRow, scoreOf } from "./model/step-model.js";
import { COMMA_TOKEN, END_TOKEN, SPECIAL_TOKENS } from "./model/tokens.js";
import { contextAt, type LinePlan } from "./plan.js";

export type Sentence = readonly PlacedWord[];

export interface SentenceScore {
  /** The log-probability of the words and commas, given the closing mark. */
  total: number;
  /** Per word: the log-probability of a comma after it, given what follows. */
  readonly commas: number[];
}

interface Target {
  readonly tokens: readonly number[];
  readonly context: Context;
  /** The word whose following gap this token is the first to fill. */
  readonly gap?: number;
}

interface Reader extends StepRow {
  readonly targets: readonly Target[];
  readonly score: SentenceScore;
}

export function sentencesOf(words: readonly PlacedWord[]): Sentence[] {
  const ends = words.flatMap(({ mark }, i) => (mark && mark !== "," ? i + 1 : []));
  return ends.map((end, i) => words.slice(ends[i - 1] ?? 0, end));
}

function targetsOf(sentence: Sentence, plan: readonly LinePlan[]): Target[] {
  const targets: Target[] = [];
  let syllable = 0;
  sentence.forEach(({ word, line, mark }, gap) => {
    syllable = (syllable % PENTAMETER_SYLLABLES) + word.reading.stress.length;
    const context = contextAt(plan[line], syllable);
    targets.push({ tokens: word.tokens, context, gap: mark ? undefined : gap });
    if (mark) targets.push({ tokens: [SPECIAL_TOKENS.indexOf(mark)], context, gap });
  });
  return targets.reverse();
}

/** Reads whole sentences backwards, all in one batch. */
export async function scoreSentences(
  model: StepModel,
  sentences: readonly Sentence[],
  plan: readonly LinePlan[],
): Promise<SentenceScore[]> {
  const readers: Reader[] = sentences.map((sentence) => ({
    targets: targetsOf(sentence, plan),
    tokens: [END_TOKEN],
    score: { total: 0, commas: [] },
  }));
  for (let step = 0; ; step++) {
    const reading = readers.filter(({ targets }) => step < targets.length);
    if (reading.length === 0) return readers.map(({ score }) => score);
    const contexts = reading.map(({ targets }) => targets[step].context);
    await model.step(reading, contexts, (reader, { scores, state }) => {
      const { tokens, gap } = reader.targets[step];
      if (step > 0) reader.score.total += scoreOf(tokens, scores);
      if (gap !== undefined) reader.score.commas[gap] = scores[COMMA_TOKEN];
      Object.assign(reader, { tokens, state });
    });
  }
}
