import { PENTAMETER_SYLLABLES } from "../prosody/meter.js";
import type { Random } from "../random.js";
import type { Grammar } from "./grammar.js";
import { type Hypothesis, type PlacedWord, prune, wordsOf } from "./hypothesis.js";
import type { StepModel, StepResult } from "./model/step-model.js";
import { END, SENTENCE_ENDS, SPECIAL_TOKENS } from "./model/tokens.js";
import type { NextWords, Place } from "./next-words.js";
import { contextAt, type LinePlan } from "./plan.js";
import type { SearchSettings } from "./settings.js";
import type { Taste } from "./taste.js";

export interface Search {
  readonly model: StepModel;
  readonly plan: readonly LinePlan[];
  readonly settings: SearchSettings;
  readonly grammar: Grammar;
  readonly taste: Taste;
  readonly nextWords: NextWords;
  readonly random: Random;
}

const END_TOKEN: number = SPECIAL_TOKENS.indexOf(END);
const COMMA_TOKEN: number = SPECIAL_TOKENS.indexOf(",");
const STOP_TOKENS: readonly number[] = SENTENCE_ENDS.map((mark) => SPECIAL_TOKENS.indexOf(mark));
const LEAST_WORDS_TRIED = 4;
/** A comma less likely than this is not worth a row of the batch. */
const LEAST_COMMA_SCORE = -3.5;

/**
 * Writes a poem from its last syllable to its first. Hypotheses are grouped by the syllable that
 * they have reached, so that like is compared with like and each group is one call of the network.
 * @returns Nothing if every hypothesis ran into a dead end.
 */
export async function searchPoem(search: Search): Promise<PlacedWord[] | undefined> {
  const { plan, settings } = search;
  let beam: Hypothesis[] = [{ tokens: [END_TOKEN], line: plan.length - 1, score: 0, rhymes: [], pending: [] }];
  for (let line = plan.length - 1; line >= 0; line--) {
    const { stop, naming, sentenceLinesBefore } = plan[line];
    if (stop) beam = await endSentence(search, beam, line, stop);
    beam = await writeLine(search, beam, line);
    if (naming?.firstLine === line) beam = beam.filter(({ said }) => said === naming);
    if (beam.length === 0) return undefined;
    if (settings.linesAloneFromBest) beam = [drawLine(search, beam, settings.linesAloneFromBest)];
    else if (sentenceLinesBefore === 0) await scoreOpenings(search, beam, line);
  }
  return wordsOf(beam.reduce((best, other) => (other.score > best.score ? other : best)));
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

async function advance(
  { model, plan }: Search,
  beam: readonly Hypothesis[],
  { line, syllable }: Place,
): Promise<StepResult[]> {
  const results = beam.length > 0 ? await model.step(beam, [contextAt(plan[line], syllable)]) : [];
  for (const hypothesis of beam) hypothesis.state = undefined;
  return results;
}

async function endSentence(search: Search, beam: Hypothesis[], line: number, stop: string): Promise<Hypothesis[]> {
  const results = await advance(search, beam, { line, syllable: PENTAMETER_SYLLABLES });
  return beam.map((from, row) => withMark(from, stop, line, 0, results[row].state));
}

async function writeLine(search: Search, start: Hypothesis[], line: number): Promise<Hypothesis[]> {
  const { settings, nextWords, taste } = search;
  taste.startLine();
  // By the syllables that the line still lacks.
  const groups: Hypothesis[][] = Array.from({ length: PENTAMETER_SYLLABLES + 1 }, () => []);
  for (let syllable = PENTAMETER_SYLLABLES; syllable > 0; syllable--) {
    const place = { line, syllable };
    const beam = syllable === PENTAMETER_SYLLABLES ? start : narrow(search, groups[syllable], line, settings.width);
    const results = await advance(search, beam, place);
    const commas = settings.commas === "likelihood" ? proposeCommas(search, beam, results, line) : [];
    results.push(...(await advance(search, commas, place)));
    const limit = Math.max(LEAST_WORDS_TRIED, Math.ceil((2 * settings.width) / beam.length));
    [...beam, ...commas].forEach((from, row) => {
      for (const child of nextWords.extend(from, results[row], place, limit)) {
        groups[syllable - (child.word?.reading.stress.length ?? 0)].push(child);
      }
    });
  }
  const { naming } = search.plan[line];
  const finished = naming?.firstLine === line ? groups[0].filter(({ said }) => said === naming) : groups[0];
  return narrow(search, finished, line, settings.width);
}

function proposeCommas(search: Search, beam: Hypothesis[], results: StepResult[], line: number): Hypothesis[] {
  const commas = beam.flatMap((from, row) => {
    const { scores, state } = results[row];
    const fits = from.word && from.pending.length === 0 && search.grammar.allowsAfterMark(from.word);
    return fits && scores[COMMA_TOKEN] > LEAST_COMMA_SCORE ? withMark(from, ",", line, scores[COMMA_TOKEN], state) : [];
  });
  return narrow(search, commas, line, Math.ceil(search.settings.width / 2));
}

/** Naming the topic costs likelihood, so those that have named it are pruned apart from those yet to. */
function narrow({ plan }: Search, candidates: Hypothesis[], line: number, width: number): Hypothesis[] {
  const earlier = new Set(plan.slice(0, line).map(({ rhyme }) => rhyme));
  const open = [...new Set(plan.slice(line).map(({ rhyme }) => rhyme))].filter((rhyme) => earlier.has(rhyme));
  const { naming } = plan[line];
  if (!naming) return prune(candidates, width, open);
  const named = candidates.filter(({ said }) => said === naming);
  const unnamed = prune(
    candidates.filter(({ said }) => said !== naming),
    Math.floor(width / 2),
    open,
  );
  return [...prune(named, width - unnamed.length, open), ...unnamed];
}

/** Asks how likely a sentence is to begin here, without telling the network that one does. */
async function scoreOpenings({ model, plan, settings }: Search, beam: Hypothesis[], line: number): Promise<void> {
  const context = { ...plan[Math.max(0, line - 1)].context, syllable: PENTAMETER_SYLLABLES };
  const results = await model.step(beam, [
    line > 0 ? context : { ...context, poemLinesBefore: undefined, poemLinesAfter: undefined },
  ]);
  beam.forEach((hypothesis, row) => {
    const chance = STOP_TOKENS.reduce((sum, token) => sum + Math.exp(results[row].scores[token]), 0);
    hypothesis.score += settings.weights.opening * Math.log(chance);
  });
}

/** Keeps one of the likeliest lines, and has the network forget it. */
function drawLine({ random }: Search, beam: Hypothesis[], fromBest: number): Hypothesis {
  const best = beam.toSorted((a, b) => b.score - a.score).slice(0, fromBest);
  const rest = random.pick(best);
  return { rest, tokens: [END_TOKEN], line: rest.line, score: 0, rhymes: rest.rhymes, said: rest.said, pending: [] };
}
