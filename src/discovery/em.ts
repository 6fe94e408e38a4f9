import type { Finding, FitOptions } from "./model.js";
import { LEAST_GAIN, normalizeLogs, PaperModel } from "./paper-model.js";
import { overlapStart } from "./spelling-start.js";
import type { Stanza } from "./stanzas.js";

const MOST_ROUNDS: number = 100;

/** The paper's model of independent stanzas, trained by expectation-maximisation. */
export function fitEm(stanzas: readonly Stanza[], options: FitOptions = {}): Finding[] {
  const model = new PaperModel(stanzas, options, overlapStart);
  let before = -Infinity;
  for (let round = 1; round <= MOST_ROUNDS; round++) {
    const logPriors = model.schemeWeights.map(Math.log);
    let logLikelihood = 0;
    for (const [stanza, { schemes }] of model.menus.entries()) {
      const logs = model.emit(stanza);
      for (let choice = 0; choice < logs.length; choice++) logs[choice] += logPriors[schemes[choice].id];
      logLikelihood += normalizeLogs(logs);
    }
    options.onRound?.(round, MOST_ROUNDS);
    if (round > 2 && logLikelihood - before < LEAST_GAIN) break;
    before = logLikelihood;
    model.maximize();
  }
  return model.findings();
}
