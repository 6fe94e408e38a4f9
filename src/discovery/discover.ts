import { fitBest } from "./best.js";
import { fitEm } from "./em.js";
import { fitHmm } from "./hmm.js";
import type { Finding, FitOptions } from "./model.js";
import type { Stanza } from "./stanzas.js";

const MODELS = { em: fitEm, hmm: fitHmm, best: fitBest } as const;

export interface DiscoverOptions extends FitOptions {
  readonly model?: keyof typeof MODELS;
}

/**
 * Finds each stanza's rhyme scheme from the end words of all of them, with no pronunciations.
 *
 * @example discover(readStanzas("night\nday\nlight\nway"))[0].scheme // [1, 2, 1, 2]
 */
export function discover(stanzas: readonly Stanza[], options: DiscoverOptions = {}): Finding[] {
  return MODELS[options.model ?? "best"](stanzas, options);
}
