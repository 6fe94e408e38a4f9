import type { Scheme } from "../prosody/scheme.js";
import { inSamePoem, type Stanza } from "./stanzas.js";
import { StepModel } from "./step-model.js";
import { type Guesses, type Steps, stepsOf } from "./steps.js";

/** Stanzas of the same length that are consulted on each side. */
const NEIGHBOURS: number = 12;
/** A neighbour's weight falls with this power of its distance. */
const FADING: number = 0.3;
const OTHER_POEM_WEIGHT: number = 0.04;
/** How many neighbours the whole corpus is worth, and how many stanzas of the corpus the step model is worth. */
const CORPUS_WEIGHT: number = 0.5;
const NOVELTY_WEIGHT: number = 30;
/** How many stanzas the listed schemes of one length are worth together. */
const LIST_WEIGHT: number = 30;
const COMMON_SCHEMES_TRIED: number = 8;

export interface Expectation {
  /** Schemes worth trying besides those that the search finds. */
  readonly familiar: Iterable<Steps>;
  logProbability(steps: Steps): number;
}

function addGuesses(counts: Map<Steps, number>, guesses: Guesses, weight: number): void {
  for (const { steps, probability } of guesses) counts.set(steps, (counts.get(steps) ?? 0) + weight * probability);
}

export function stepsByLength(schemes: readonly Scheme[]): Map<number, Set<Steps>> {
  const byLength = new Map<number, Set<Steps>>();
  for (const scheme of schemes)
    byLength.set(scheme.length, (byLength.get(scheme.length) ?? new Set<Steps>()).add(stepsOf(scheme)));
  return byLength;
}

/** Which scheme a stanza is likely to have: that of its neighbours, else one the corpus uses or the list has, else a new one. */
export class SchemePrior {
  readonly stepModel: StepModel;
  private readonly counts: Map<Steps, number> = new Map();
  private readonly commonByLength: Map<number, Steps[]> = new Map();
  private readonly stanzasByLength: Map<number, number[]> = new Map();
  private readonly placeInLength: number[];

  constructor(
    private readonly stanzas: readonly Stanza[],
    private readonly guesses: readonly Guesses[],
    private readonly listed: ReadonlyMap<number, ReadonlySet<Steps>>,
  ) {
    this.placeInLength = stanzas.map(({ words }, index) => {
      const alike = this.stanzasByLength.get(words.length) ?? [];
      this.stanzasByLength.set(words.length, alike);
      addGuesses(this.counts, guesses[index], 1);
      return alike.push(index) - 1;
    });
    for (const [steps] of [...this.counts].sort((a, b) => b[1] - a[1])) {
      const common = this.commonByLength.get(steps.length) ?? [];
      if (common.length < COMMON_SCHEMES_TRIED) this.commonByLength.set(steps.length, [...common, steps]);
    }
    this.stepModel = new StepModel(this.counts);
  }

  /** What all the other stanzas lead one to expect of this one. */
  expectation(index: number): Expectation {
    const stanza = this.stanzas[index];
    const alike = this.stanzasByLength.get(stanza.words.length) ?? [];
    const place = this.placeInLength[index];
    const nearby = new Map<Steps, number>();
    let nearbyTotal = 0;
    for (const other of alike.slice(Math.max(0, place - NEIGHBOURS), place + NEIGHBOURS + 1)) {
      if (other === index || this.stanzas[other].file !== stanza.file || this.guesses[other].length === 0) continue;
      const weight = inSamePoem(stanza, this.stanzas[other]) ? Math.abs(other - index) ** -FADING : OTHER_POEM_WEIGHT;
      addGuesses(nearby, this.guesses[other], weight);
      nearbyTotal += weight;
    }
    const own = this.guesses[index];
    const others = own.length > 0 ? alike.length - 1 : 0;
    const listed = this.listed.get(stanza.words.length);
    const corpusShare = CORPUS_WEIGHT / (others + NOVELTY_WEIGHT + (listed ? LIST_WEIGHT : 0));
    return {
      familiar: [...nearby.keys(), ...(this.commonByLength.get(stanza.words.length) ?? [])],
      logProbability: (steps: Steps): number => {
        const elsewhere = (this.counts.get(steps) ?? 0) - (own.find((it) => it.steps === steps)?.probability ?? 0);
        const onList = listed?.has(steps) ? LIST_WEIGHT / listed.size : 0;
        const seen = (nearby.get(steps) ?? 0) + corpusShare * (onList + (elsewhere > 1e-6 ? elsewhere : 0));
        const novel = Math.log(corpusShare * NOVELTY_WEIGHT) + this.stepModel.logProbability(steps);
        return (seen > 0 ? Math.log(seen + Math.exp(novel)) : novel) - Math.log(nearbyTotal + CORPUS_WEIGHT);
      },
    };
  }
}
