import { endingsOf } from "./endings.js";
import type { Names } from "./ids.js";
import type { Finding } from "./model.js";
import { REACH } from "./near-pairs.js";
import type { ListedScheme } from "./scheme-list.js";
import { inSamePoem, type Stanza } from "./stanzas.js";

/** The chance of a link at a place about which nothing is known, and how many stanzas that guess is worth. */
const USUAL_RATE: number = 0.01;
const USUAL_WEIGHT: number = 10;
/** How many stanzas of a poem the rate in the whole corpus is worth. */
const CORPUS_WEIGHT: number = 2;
/** A linked word is drawn from its partner's known rhymes, from words that end as it does, or from anywhere. */
const SOURCES = { known: 0.1, rime: 0.4, coda: 0.3, chance: 0.2 } as const;
const STRONGEST: number = 25;
/** A line's links together stay short of certain. */
const HIGHEST_RATE: number = 0.95;

/** A place where a line might take up a rhyme from the stanza before. */
interface Link {
  readonly earlierLine: number;
  readonly word: number;
  readonly earlierWord: number;
  /** The part of the likelihood ratio that spelling gives. */
  readonly spelled: number;
  readonly inCorpus: Tally;
  readonly inPoem: Tally;
  /** Given that the line opens a rhyme in its own stanza. */
  probability: number;
  counted: number;
}

interface Tally {
  places: number;
  links: number;
}

/** P(word | it shares its key with another) / P(word). A small corpus understates how rare a key is, hence the 100. */
function spellingRatio(keys: readonly string[], lines: readonly number[]): (a: number, b: number) => number {
  const counts = new Map<string, number>();
  for (const word of lines) counts.set(keys[word], (counts.get(keys[word]) ?? 0) + 1);
  return (a, b) => (keys[a] === keys[b] ? (lines.length + 100) / (counts.get(keys[a]) ?? 1) : 0);
}

/** Rhymes between a stanza and the one before, as in terza rima. It learns where each poem and the corpus put them. */
export class Links {
  /** By stanza, then by line. */
  private readonly links: Link[][][];

  constructor(
    private readonly stanzas: readonly Stanza[],
    words: Names,
  ) {
    const endings = words.list.map(endingsOf);
    const lines = stanzas.flatMap((stanza) => stanza.words.map((word) => words.idOf(word)));
    const byRime = spellingRatio(
      endings.map(({ rime }) => rime),
      lines,
    );
    const byCoda = spellingRatio(
      endings.map(({ coda }) => coda),
      lines,
    );
    const [inCorpus, inPoem] = [new Map<number, Tally>(), new Map<number, Tally>()];
    const tally = (tallies: Map<number, Tally>, place: number): Tally => {
      const found = tallies.get(place) ?? { places: 0, links: 0 };
      tallies.set(place, found);
      found.places++;
      return found;
    };
    this.links = stanzas.map((stanza, index) => {
      if (!inSamePoem(stanza, stanzas[index - 1])) {
        inPoem.clear();
        return [];
      }
      const earlier = stanzas[index - 1].words.map((word) => words.idOf(word));
      return stanza.words.slice(0, REACH).map((text, line) => {
        const word = words.idOf(text);
        return Array.from({ length: Math.min(REACH - line, earlier.length) }, (_, back) => {
          const earlierLine = earlier.length - 1 - back;
          const place = (Math.min(earlier.length, 2 * REACH) * REACH + line) * REACH + back;
          const earlierWord = earlier[earlierLine];
          const spelled = SOURCES.rime * byRime(word, earlierWord) + SOURCES.coda * byCoda(word, earlierWord);
          return {
            earlierLine,
            word,
            earlierWord,
            spelled,
            inCorpus: tally(inCorpus, place),
            inPoem: tally(inPoem, place),
            probability: 0,
            counted: 0,
          };
        });
      });
    });
  }

  /**
   * The E step. For a stanza's first lines, the log factor by which links make each word likelier as an opener.
   *
   * @param knownRatio - P(word | earlier word) / P(word), from rhymes within stanzas
   */
  weigh(stanza: number, knownRatio: (word: number, earlierWord: number) => number): number[] {
    return this.links[stanza].map((links) => {
      let rates = 0;
      let linked = 0;
      for (const link of links) {
        const { word, earlierWord, inCorpus, inPoem, counted } = link;
        const usual = (inCorpus.links - counted + USUAL_WEIGHT * USUAL_RATE) / (inCorpus.places - 1 + USUAL_WEIGHT);
        const rate = (inPoem.links - counted + CORPUS_WEIGHT * usual) / (inPoem.places - 1 + CORPUS_WEIGHT);
        const ratio = SOURCES.known * knownRatio(word, earlierWord) + link.spelled + SOURCES.chance;
        link.probability = rate * Math.min(STRONGEST, ratio);
        rates += rate;
        linked += link.probability;
      }
      const total = linked + 1 - Math.min(HIGHEST_RATE, rates);
      for (const link of links) link.probability /= total;
      return Math.log(total);
    });
  }

  /** The M step, given the probability of each scheme that the stanza may have. */
  learn(stanza: number, schemes: readonly ListedScheme[], posterior: Float64Array): void {
    const opening = new Array<number>(REACH).fill(0);
    for (const [choice, { openers }] of schemes.entries()) {
      for (let i = 0; openers[i] < REACH; i++) opening[openers[i]] += posterior[choice];
    }
    for (const [line, links] of this.links[stanza].entries()) {
      for (const link of links) {
        const change = opening[line] * link.probability - link.counted;
        link.inCorpus.links += change;
        link.inPoem.links += change;
        link.counted += change;
      }
    }
  }

  /** Adds to each finding its scheme numbered across the poem. */
  across(findings: readonly Finding[]): Finding[] {
    let before: number[] = [];
    let rhymes = 0;
    return findings.map((finding, stanza) => {
      if (!inSamePoem(this.stanzas[stanza], this.stanzas[stanza - 1])) rhymes = 0;
      const numbers = new Map<number, number>();
      const poemScheme = finding.scheme.map((label, line) => {
        if (numbers.has(label)) return numbers.get(label) as number;
        const shares = new Map<number, number>();
        for (const { earlierLine, probability } of this.links[stanza][line] ?? []) {
          shares.set(before[earlierLine], (shares.get(before[earlierLine]) ?? 0) + probability);
        }
        const taken = [...shares].find(([number, share]) => share > 0.5 && ![...numbers.values()].includes(number));
        numbers.set(label, taken?.[0] ?? ++rhymes);
        return numbers.get(label) as number;
      });
      before = poemScheme;
      return { ...finding, poemScheme };
    });
  }
}
