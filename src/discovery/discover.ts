import { fitBest } from "./best.js";
import { fitEm } from "./em.js";
import { fitHmm } from "./hmm.js";
import type { Finding, FitOptions } from "./model.js";
import type { Stanza } from "./stanzas.js";

/** Shorter stanzas have the same end words by chance. */
const SHORTEST_COPY: number = 4;

/** A refrain or a reprinted poem is learned from once, or its copies would vouch for each other's mistakes. */
function fitBestOnce(stanzas: readonly Stanza[], options: FitOptions): Finding[] {
  const distinct: Stanza[] = [];
  const places = new Map<string, number>();
  const placeOf = stanzas.map((stanza) => {
    if (stanza.label || stanza.words.length < SHORTEST_COPY) return distinct.push(stanza) - 1;
    const key = stanza.words.join(" ");
    if (!places.has(key)) places.set(key, distinct.push(stanza) - 1);
    return places.get(key) as number;
  });
  const findings = fitBest(distinct, options);
  return placeOf.map((place) => findings[place]);
}

const MODELS = { em: fitEm, hmm: fitHmm, best: fitBestOnce } as const;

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
