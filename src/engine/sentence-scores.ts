import type { PlacedWord } from "./hypothesis.js";
import { type StepModel, scoreOf } from "./model/step-model.js";
import { COMMA_TOKEN } from "./model/tokens.js";
import type { LinePlan } from "./plan.js";
import { readAll, targetsOf } from "./reading.js";

export type Sentence = readonly PlacedWord[];

export interface SentenceScore {
  /** The log-probability of the words and commas, given the closing mark. */
  total: number;
  /** Per word: the log-probability of a comma after it, given what follows. */
  readonly commas: number[];
}

export function sentencesOf(words: readonly PlacedWord[]): Sentence[] {
  const ends = words.flatMap(({ mark }, i) => (mark && mark !== "," ? i + 1 : []));
  return ends.map((end, i) => words.slice(ends[i - 1] ?? 0, end));
}

/** Reads whole sentences backwards. */
export async function scoreSentences(
  model: StepModel,
  sentences: readonly Sentence[],
  plan: readonly LinePlan[],
): Promise<SentenceScore[]> {
  const texts = sentences.map((sentence) => targetsOf(sentence, plan));
  const results = texts.map((): SentenceScore => ({ total: 0, commas: [] }));
  await readAll(model, texts, (text, step, { scores }) => {
    const { tokens, gap } = texts[text][step];
    if (step > 0) results[text].total += scoreOf(tokens, scores);
    if (gap !== undefined) results[text].commas[gap] = scores[COMMA_TOKEN];
  });
  return results;
}
