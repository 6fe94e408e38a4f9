import { verseReadings } from "../prosody/elision.js";
import { rhymeOf } from "../prosody/rhyme.js";
import { modernSpelling } from "../prosody/spelling.js";
import type { RhymePair } from "./rhyme-pairs.js";

function soundsOf(word: string): string[] {
  return verseReadings(modernSpelling(word.slice(word.lastIndexOf("-") + 1))).flatMap(
    (reading) => rhymeOf(reading)?.sound ?? [],
  );
}

/** The pairs whose words the English dictionary knows, and gives different sounds: wrong/tongue, love/prove. */
export function rejectedByDictionary(pairs: readonly RhymePair[]): RhymePair[] {
  return pairs.filter(({ words }) => {
    const [a, b] = words.map(soundsOf);
    return a.length > 0 && b.length > 0 && !a.some((sound) => b.includes(sound));
  });
}
