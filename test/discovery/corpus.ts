import type { Finding } from "../../src/discovery/model.js";
import { schemeOf } from "../../src/prosody/scheme.js";
import { Random } from "../../src/random.js";

/** Rhyme families, some of whose words share no spelling. */
export const FAMILIES = [
  "night light bright white quite sight",
  "day way say grey they play",
  "sea free tree me key thee",
  "moon soon noon tune june boon",
  "heart part art start dart smart",
  "gold old cold told bold rolled",
  "rain pain vain reign plain lane",
  "sky die eye high fly lie",
  "sound ground round found crowned bound",
  "sleep deep keep weep leap heap",
  "rest breast best west guest blest",
  "king sing spring wing ring bring",
  "grace face place base space chase",
  "hill still will fill chill mill",
  "song long wrong strong along throng",
  "fire desire lyre choir tire pyre",
].map((family) => family.split(" "));

export function wordsFor(letters, random, families = FAMILIES) {
  const unused = families.map((family) => [...family]);
  const chosen = new Map();
  return Array.from(letters, (letter) => {
    if (!chosen.has(letter)) chosen.set(letter, unused.splice(random.below(unused.length), 1)[0]);
    const family = chosen.get(letter);
    return family.splice(random.below(family.length), 1)[0];
  });
}

/** Poems of five stanzas, each poem in one of the schemes. */
export function corpusOf(schemes: string[], stanzas: number, families = FAMILIES) {
  const random = new Random("corpus", ...schemes);
  return Array.from({ length: stanzas }, (_, i) => {
    const poem = Math.floor(i / 5) + 1;
    const letters = schemes[poem % schemes.length];
    return { words: wordsFor(letters, random, families), file: "made-up", poem, gold: schemeOf(letters) };
  });
}

export function accuracy(stanzas, findings: Finding[]) {
  return stanzas.filter(({ gold }, i) => gold.join() === findings[i].scheme.join()).length / stanzas.length;
}
