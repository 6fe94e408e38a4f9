import { Evidence } from "./evidence.js";
import type { Finding, FitOptions } from "./model.js";
import { NearPairs, REACH } from "./near-pairs.js";
import { listedSchemes } from "./scheme-list.js";
import { type Expectation, SchemePrior, stepsByLength } from "./scheme-prior.js";
import { SchemeSearch } from "./scheme-search.js";
import type { Stanza } from "./stanzas.js";
import { type Guesses, type Steps, schemeOfSteps, stepsOf } from "./steps.js";

const MOST_ROUNDS: number = 12;
/** Rounds that expect nothing of the schemes, while the words are still being learned. */
const BOLD_ROUNDS: number = 2;
const LEAST_ROUNDS: number = 5;
/** Learning stops when under this share of the stanzas change in a round, or when the changes stop dwindling. */
const SETTLED: number = 0.005;
const DWINDLING: number = 0.85;
const FIRST_REACH: number = 3;
const LEAST_PROBABILITY: number = 0.01;

function weigh(candidates: Iterable<Steps>, search: SchemeSearch, expectation: Expectation): Guesses {
  const scored = Array.from(candidates, (steps) => ({
    steps,
    score: search.fit(steps) + expectation.logProbability(steps),
  }));
  scored.sort((a, b) => b.score - a.score);
  const odds = scored.map(({ score }) => Math.exp(score - scored[0].score));
  const total = odds.reduce((sum, it) => sum + it);
  return scored
    .filter((_, rank) => odds[rank] >= LEAST_PROBABILITY)
    .map(({ steps }, rank) => ({ steps, probability: odds[rank] / total }));
}

/** For each near pair of lines, the probability that they rhyme. */
function beliefsFrom(guesses: readonly Guesses[], pairs: NearPairs): Float32Array {
  const beliefs = new Float32Array(pairs.size);
  for (const [stanza, own] of guesses.entries()) {
    for (const { steps, probability } of own) {
      for (let line = 1; line < steps.length; line++) {
        const firstPair = pairs.firstPair[pairs.stanzaStart[stanza] + line];
        for (let step = steps.charCodeAt(line), back = step; step > 0 && back <= REACH; back += step) {
          beliefs[firstPair + back - 1] += probability;
          step = steps.charCodeAt(line - back);
        }
      }
    }
  }
  return beliefs;
}

/** At the start any line may rhyme with the few before it: pairs that recur then stand out even with no spelling. */
function firstBeliefs(pairs: NearPairs): Float32Array {
  const beliefs = new Float32Array(pairs.size);
  for (let line = 0; line < pairs.lineCount; line++) {
    const first = pairs.firstPair[line];
    beliefs.fill(1, first, Math.min(first + FIRST_REACH, pairs.firstPair[line + 1]));
  }
  return beliefs;
}

/** Learns in turn which words rhyme and which schemes the poets use, each from the other. */
export function fitBest(
  stanzas: readonly Stanza[],
  { init, schemes = listedSchemes(), onRound }: FitOptions = {},
): Finding[] {
  const pairs = new NearPairs(stanzas);
  const evidence = new Evidence(pairs, init !== "uniform");
  const listed = stepsByLength(schemes);
  const noGuesses: Guesses[] = stanzas.map(() => []);
  let guesses = noGuesses;
  evidence.believe(firstBeliefs(pairs));
  let changedBefore = Infinity;
  for (let round = 1; round <= MOST_ROUNDS; round++) {
    if (round > 1) evidence.believe(beliefsFrom(guesses, pairs));
    if (round > 2) evidence.weighClues();
    const logRatios = evidence.logRatios();
    const prior = new SchemePrior(stanzas, round > BOLD_ROUNDS ? guesses : noGuesses, listed);
    const before = guesses;
    guesses = stanzas.map(({ label }, index) => {
      if (label) return [{ steps: stepsOf(label), probability: 1 }];
      const search = new SchemeSearch(
        logRatios,
        pairs.firstPair.subarray(pairs.stanzaStart[index], pairs.stanzaStart[index + 1]),
      );
      const expectation = prior.expectation(index);
      return weigh(new Set([...search.explore(prior.stepModel), ...expectation.familiar]), search, expectation);
    });
    onRound?.(round, MOST_ROUNDS);
    const changed = guesses.filter(([{ steps }], index) => steps !== before[index][0]?.steps).length;
    if (round >= LEAST_ROUNDS && (changed <= SETTLED * stanzas.length || changed > DWINDLING * changedBefore)) break;
    changedBefore = changed;
  }
  return guesses.map(([{ steps, probability }], index) => ({
    scheme: stanzas[index].label ?? schemeOfSteps(steps),
    confidence: probability,
  }));
}
