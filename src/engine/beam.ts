import { PENTAMETER_SYLLABLES } from "../prosody/meter.js";
import type { Random } from "../random.js";
import type { Judge } from "./critic.js";
import type { Grammar } from "./grammar.js";
import { type Hypothesis, type PlacedWord, wordsOf } from "./hypothesis.js";
import type { CorpusMemory } from "./model/corpus-memory.js";
import type { StepModel, StepResult } from "./model/step-model.js";
import { COMMA_TOKEN, END_TOKEN, SENTENCE_ENDS, SPECIAL_TOKENS } from "./model/tokens.js";
import type { NextWords, Place } from "./next-words.js";
import { contextAt, contextBefore, type LinePlan } from "./plan.js";
import type { SearchSettings } from "./settings.js";
import { Shortlist } from "./shortlist.js";

export interface Search {
  readonly model: StepModel;
  readonly plan: readonly LinePlan[];
  readonly settings: SearchSettings;
  readonly grammar: Grammar;
  readonly judge: Judge;
  readonly nextWords: NextWords;
  readonly memory: CorpusMemory;
  readonly random: Random;
}

const STOP_TOKENS: readonly number[] = SENTENCE_ENDS.map((mark) => SPECIAL_TOKENS.indexOf(mark));
const LEAST_WORDS_TRIED = 4;
/** A comma less likely than this is not worth a row of the batch. */
const LEAST_COMMA_SCORE = -3;

/**
 * Writes a poem from its last syllable to its first. Hypotheses are grouped by the syllable that
 * they have reached, so that like is compared with like and each group is one call of the network.
 * @returns Nothing if every hypothesis ran into a dead end.
 */
export async function searchPoem(search: Search): Promise<PlacedWord[] | undefined> {
  const { plan, settings } = search;
  let beam: Hypothesis[] = [{ tokens: [END_TOKEN], line: plan.length - 1, score: 0, rhymes: [], pending: [] }];
  for (let line = plan.length - 1; line >= 0; line--) {
    const { stop, sentenceLinesBefore } = plan[line];
    if (stop) beam = await endSentence(search, beam, line, stop);
    beam = await writeLine(search, beam, line);
    if (beam.length === 0) return undefined;
    if (settings.linesAloneFromBest) beam = [drawLine(search, beam, settings.linesAloneFromBest)];
    else if (sentenceLinesBefore === 0) await scoreOpenings(search, beam, line);
  }
  return wordsOf(beam.toSorted((a, b) => b.score - a.score)[0]);
}

function withMark(from: Hypothesis, mark: string, line: number, gain: number, state: Float32Array): Hypothesis {
  const { rhymes, said, pending } = from;
  return {
    rest: from,
    mark,
    tokens: [SPECIAL_TOKENS.indexOf(mark)],
    line,
    score: from.score + gain,
    state,
    rhymes,
    said,
    pending,
  };
}

function advance<T>(
  { model, plan, judge }: Search,
  beam: readonly Hypothesis[],
  { line, syllable }: Place,
  use: (from: Hypothesis, result: StepResult) => T,
): Promise<T[]> {
  return model.step(beam, [contextAt(plan[line], syllable)], (from, result) => {
    from.state = undefined;
    from.score += judge(result.state);
    return use(from, result);
  });
}

function endSentence(search: Search, beam: Hypothesis[], line: number, stop: string): Promise<Hypothesis[]> {
  const place = { line, syllable: PENTAMETER_SYLLABLES };
  return advance(search, beam, place, (from, { state }) => withMark(from, stop, line, 0, state));
}

async function writeLine(search: Search, start: Hypothesis[], line: number): Promise<Hypothesis[]> {
  const { plan, settings, nextWords, memory } = search;
  const { width } = settings;
  const groups = Array.from(
    { length: PENTAMETER_SYLLABLES },
    (_, lacking) => new Shortlist(plan[line], width, lacking === 0 && plan[line].naming?.firstLine === line),
  );
  for (let syllable = PENTAMETER_SYLLABLES; syllable > 0; syllable--) {
    const place = { line, syllable };
    const beam = syllable === PENTAMETER_SYLLABLES ? start : groups[syllable].best();
    const limit = Math.max(LEAST_WORDS_TRIED, Math.ceil((2 * width) / beam.length));
    const extend = (from: Hypothesis, result: StepResult): void => nextWords.extend(from, result, place, limit, groups);
    const commas = new Shortlist(plan[line], Math.ceil(width / 3));
    await advance(search, beam, place, (from, result) => {
      extend(from, result);
      const gain = result.scores[COMMA_TOKEN];
      if (isWorthComma(search, from, gain)) commas.add(withMark(from, ",", line, gain, result.state));
    });
    // A comma takes no syllable, so the words before it start from the same place.
    await advance(search, commas.best(), place, extend);
  }
  return groups[0].best().filter((head) => !memory.hasLine(newestLine(head)));
}

function newestLine(head: Hypothesis): string[] {
  const words: string[] = [];
  for (let at: Hypothesis | undefined = head; at?.line === head.line; at = at.rest)
    if (at.word) words.push(at.word.key);
  return words;
}

function isWorthComma({ settings, grammar }: Search, { word, pending }: Hypothesis, gain: number): boolean {
  if (settings.commas !== "likelihood" || gain < LEAST_COMMA_SCORE) return false;
  return word !== undefined && pending.length === 0 && grammar.allowsAfterMark(word);
}

/** Asks how likely a sentence is to begin here. */
async function scoreOpenings(search: Search, beam: Hypothesis[], line: number): Promise<void> {
  const { model, plan, settings, judge } = search;
  await model.step(beam, [contextBefore(plan, line)], (hypothesis, { scores, state }) => {
    const chance = STOP_TOKENS.reduce((sum, token) => sum + Math.exp(scores[token]), 0);
    hypothesis.score += settings.weights.opening * Math.log(chance);
    // Any other line's first word is read again, and appraised, with the line before it.
    if (line === 0) hypothesis.score += judge(state);
  });
}

/** Keeps one of the likeliest lines, and has the network forget it. */
function drawLine({ random }: Search, beam: Hypothesis[], fromBest: number): Hypothesis {
  const best = beam.toSorted((a, b) => b.score - a.score).slice(0, fromBest);
  const rest = random.pick(best);
  return { rest, tokens: [END_TOKEN], line: rest.line, score: 0, rhymes: rest.rhymes, said: rest.said, pending: [] };
}
