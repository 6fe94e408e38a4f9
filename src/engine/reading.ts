import { PENTAMETER_SYLLABLES } from "../prosody/meter.js";
import { remember } from "../remember.js";
import type { PlacedWord } from "./hypothesis.js";
import type { Context } from "./model/context.js";
import type { StepModel, StepResult, StepRow } from "./model/step-model.js";
import { END_TOKEN, SPECIAL_TOKENS } from "./model/tokens.js";
import { contextAt, type LinePlan } from "./plan.js";

export interface Target {
  readonly tokens: readonly number[];
  readonly context: Context;
  /** The word whose following gap this token is the first to fill. */
  readonly gap?: number;
}

/** The tokens of whole lines, last first. */
export function targetsOf(words: readonly PlacedWord[], plan: readonly LinePlan[]): Target[] {
  const targets: Target[] = [];
  let syllable = 0;
  words.forEach(({ word, line, mark }, gap) => {
    syllable = (syllable % PENTAMETER_SYLLABLES) + word.reading.stress.length;
    const context = contextAt(plan[line], syllable);
    targets.push({ tokens: word.tokens, context, gap: mark ? undefined : gap });
    if (mark) targets.push({ tokens: [SPECIAL_TOKENS.indexOf(mark)], context, gap });
  });
  return targets.reverse();
}

interface Reader extends StepRow {
  /** The texts that have been the same so far. */
  readonly texts: readonly number[];
}

/**
 * Has a network read texts in one batch. Those on one topic that begin alike share a row until they part.
 * @param hear Gets what the network expected at each step of each text.
 */
export async function readAll(
  model: StepModel,
  texts: readonly (readonly Target[])[],
  hear: (text: number, step: number, result: StepResult) => void,
): Promise<void> {
  const parted = (group: readonly number[], step: number, state?: Float32Array): Reader[] => {
    const readers = new Map<string, Reader & { texts: number[] }>();
    for (const text of group.filter((it) => step < texts[it].length)) {
      const tokens = step > 0 ? texts[text][step - 1].tokens : [END_TOKEN];
      const key = JSON.stringify([tokens, placeOf(texts[text][step].context)]);
      if (!readers.has(key)) readers.set(key, { tokens, state, texts: [] });
      readers.get(key)?.texts.push(text);
    }
    return [...readers.values()];
  };
  const byTopic = new Map<Context["topic"], number[]>();
  for (const [text, targets] of texts.entries()) remember(byTopic, targets[0]?.context.topic, () => []).push(text);
  let readers = [...byTopic.values()].flatMap((group) => parted(group, 0));
  for (let step = 0; readers.length > 0; step++) {
    const contexts = readers.map((reader) => texts[reader.texts[0]][step].context);
    const next = await model.step(readers, contexts, (reader, result) => {
      for (const text of reader.texts) hear(text, step, result);
      return parted(reader.texts, step + 1, result.state);
    });
    readers = next.flat();
  }
}

function placeOf({ syllable, sentenceSyllable, stanzaLinesBefore, poemLinesBefore }: Context): unknown[] {
  return [syllable, sentenceSyllable, stanzaLinesBefore, poemLinesBefore];
}
