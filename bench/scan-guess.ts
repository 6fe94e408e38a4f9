// How well words that the dictionary lacks are guessed: npx tsx bench/scan-guess.ts [tune]
import { Analogy } from "../src/prosody/analogy.js";
import { headwords, pronounce } from "../src/prosody/dictionary.js";
import { guessReading } from "../src/prosody/guess.js";
import type { Reading } from "../src/prosody/reading.js";
import { rhymeOf } from "../src/prosody/rhyme.js";
import { hashText } from "../src/random.js";

const ONE_IN: number = 50;
const share: number = process.argv[2] === "tune" ? 0 : 1;
const words: string[] = headwords().filter((word) => /^[a-z]{3,}$/.test(word));
const isHeldOut = (word: string): boolean => hashText(word) % ONE_IN === share;
const analogy: Analogy = new Analogy(words.filter((word) => !isHeldOut(word)));
const guesses = words.filter(isHeldOut).map((word) => ({ word, guess: guessReading(word, analogy) }));

const measures: Record<string, (reading: Reading) => unknown> = {
  "syllable count": ({ stress }) => stress.length,
  "count and main stress": ({ stress }) => `${stress.length} ${stress.indexOf("1")}`,
  "rhyme sound": (reading) => rhymeOf(reading)?.sound,
};
console.log(`${guesses.length} held-out words`);
for (const [name, of] of Object.entries(measures)) {
  const right = guesses.filter(({ word, guess }) => pronounce(word).some((reading) => of(reading) === of(guess)));
  console.log(`${name}: ${((100 * right.length) / guesses.length).toFixed(1)}% right`);
}
