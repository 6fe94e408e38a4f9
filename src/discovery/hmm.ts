import { Links } from "./links.js";
import type { Finding, FitOptions } from "./model.js";
import { LEAST_GAIN, normalizeLogs, PaperModel } from "./paper-model.js";
import { endingStart } from "./spelling-start.js";
import { inSamePoem, type Stanza } from "./stanzas.js";

const MOST_ROUNDS: number = 20;
/** How many stanzas the plain prior ρ is worth beside the counts of what follows a scheme. */
const PRIOR_WEIGHT: number = 1;
/** States below this forward probability are dropped, which keeps the pass near linear in the states. */
const NEGLIGIBLE: number = 1e-6;

/** Expected counts of one scheme following another, by scheme ids. */
type Transitions = Map<number, Map<number, number>>;

function rowOf(transitions: Transitions, from: number): Map<number, number> {
  const row = transitions.get(from) ?? new Map<number, number>();
  transitions.set(from, row);
  return row;
}

/** One round's E step: forward-backward over the stanzas of each poem. */
class Chain {
  readonly counts: Transitions = new Map();
  logLikelihood: number = 0;
  private readonly rows: Map<object, Map<number, Float64Array>> = new Map();

  constructor(
    private readonly model: PaperModel,
    private readonly transitions: Transitions,
  ) {}

  /** Turns the emissions of stanzas `first` to `last`, one poem, into posteriors. */
  smooth(first: number, last: number): void {
    const { posteriors, menus } = this.model;
    const predicted: Float64Array[] = [];
    for (let stanza = first; stanza <= last; stanza++) {
      const prior = stanza === first ? this.chances(-1, stanza) : new Float64Array(posteriors[stanza].length);
      if (stanza > first) {
        this.eachStep(stanza, (_, forward, chances) => {
          for (let to = 0; to < prior.length; to++) prior[to] += forward * chances[to];
        });
      }
      const logs = posteriors[stanza];
      for (let to = 0; to < logs.length; to++) logs[to] += Math.log(prior[to]);
      this.logLikelihood += normalizeLogs(logs);
      predicted.push(prior);
    }
    for (let stanza = last; stanza > first; stanza--) {
      const [after, prior] = [posteriors[stanza], predicted[stanza - first]];
      const smoothed = new Float64Array(posteriors[stanza - 1].length);
      this.eachStep(stanza, (from, forward, chances) => {
        const row = rowOf(this.counts, menus[stanza - 1].schemes[from].id);
        for (let to = 0; to < after.length; to++) {
          if (after[to] === 0) continue;
          const both = ((forward * chances[to]) / prior[to]) * after[to];
          const { id } = menus[stanza].schemes[to];
          smoothed[from] += both;
          if (both > NEGLIGIBLE) row.set(id, (row.get(id) ?? 0) + both);
        }
      });
      posteriors[stanza - 1].set(smoothed);
    }
  }

  private eachStep(stanza: number, visit: (from: number, forward: number, chances: Float64Array) => void): void {
    const forward = this.model.posteriors[stanza - 1];
    const { schemes } = this.model.menus[stanza - 1];
    for (let from = 0; from < forward.length; from++) {
      if (forward[from] > NEGLIGIBLE) visit(from, forward[from], this.chances(schemes[from].id, stanza));
    }
  }

  /** The probability of each scheme on a stanza's menu after the scheme `from`, or at a poem's start for -1. */
  private chances(from: number, stanza: number): Float64Array {
    const menu = this.model.menus[stanza];
    const rows = this.rows.get(menu) ?? new Map<number, Float64Array>();
    const cached = rows.get(from);
    if (cached) return cached;
    const normalized = (weights: Float64Array): Float64Array => {
      const total = weights.reduce((sum, weight) => sum + weight);
      return weights.map((weight) => weight / total);
    };
    const prior = normalized(Float64Array.from(menu.schemes, ({ id }) => this.model.schemeWeights[id]));
    const seen = this.transitions.get(from);
    const chances = normalized(
      prior.map((chance, to) => PRIOR_WEIGHT * chance + (seen?.get(menu.schemes[to].id) ?? 0)),
    );
    this.rows.set(menu, rows.set(from, chances));
    return chances;
  }
}

/** The paper's model in which a stanza's scheme depends on the one before, and its words may rhyme with that one's. */
export function fitHmm(stanzas: readonly Stanza[], options: FitOptions = {}): Finding[] {
  const model = new PaperModel(stanzas, options, endingStart);
  const links = new Links(stanzas, model.words);
  const knownRatio = model.ratio.bind(model);
  let chain = new Chain(model, new Map());
  for (let round = 1; round <= MOST_ROUNDS; round++) {
    const before = chain.logLikelihood;
    if (round > 1) model.maximize();
    chain = new Chain(model, chain.counts);
    for (let stanza = 0, first = 0; stanza < stanzas.length; stanza++) {
      model.emit(stanza, links.weigh(stanza, knownRatio));
      if (inSamePoem(stanzas[stanza], stanzas[stanza + 1])) continue;
      chain.smooth(first, stanza);
      first = stanza + 1;
    }
    for (const [stanza, { schemes }] of model.menus.entries()) links.learn(stanza, schemes, model.posteriors[stanza]);
    options.onRound?.(round, MOST_ROUNDS);
    if (round > 2 && Math.abs(chain.logLikelihood - before) < LEAST_GAIN) break;
  }
  return links.across(model.findings());
}
