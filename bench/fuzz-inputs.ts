import { readFileSync } from "node:fs";
import wordListPath from "word-list";
import { Random } from "../src/random.js";

/** Pieces that the parsers treat specially, and text that has tripped parsers elsewhere. */
export const PIECES: readonly string[] = [
  ..."a A I e 1 0 . , : ; ! ? - — ' ’ \" ( ) [ ] { } * _ # | @ & % $ / \\ < > ` ~ é ß İ ﬁ ½ ٣ Ⅷ 月 я ﷺ".split(" "),
  ..."constructor __proto__ toString NaN null -1 1e999 99999999999999999999999 1,000 3:45 2nd XIV".split(" "),
  ..."'s th' a- a' a. 1. 1, a1 Aa Mr. un re ed ing www. a@ :a <@1> --form 🌊 🇫🇷 👨‍👩‍👧".split(" "),
  ...[
    " ",
    "\t",
    "\n",
    "\n\n",
    "\n\n\n",
    "\r",
    "\0",
    "\u0301",
    "\u200D",
    "\u202E",
    "\uFEFF",
    "\uD800",
    "\x1b[",
    "\x1b]",
  ],
  ...["by ", "By Aa", "A ", "a ", "1 ", "the ", "please ", "hey, ", "stop ", "sonnet ", "about ", "fire ", "every "],
  ...["day\n", "day\n\n", "day\nway\n\n", "day\n\n\n", "1\n", "1. day\n", "I\n", "# a | b\n", "the night is long\n"],
];

function mutateOnce<T>(input: readonly T[], random: Random, novelty: () => T[]): T[] {
  const start = random.below(input.length + 1);
  const end = Math.min(input.length, start + random.below(random.chance(0.8) ? 4 : 200));
  const [before, span, after] = [input.slice(0, start), input.slice(start, end), input.slice(end)];
  const choices = [
    (): T[] => [...before, ...after],
    (): T[] => [...before, ...span, ...span, ...after],
    (): T[] => [...before, ...novelty(), ...after],
    (): T[] => [...before, ...novelty(), ...span, ...after],
    (): T[] => [...before, ...span.map(() => novelty()[0]), ...after],
    (): T[] => (random.chance(0.5) ? before : after),
  ];
  return choices[random.below(choices.length)]();
}

function mutate<T>(input: T[], random: Random, most: number, novelty: () => T[]): T[] {
  return Array.from({ length: 1 + random.below(most) }).reduce<T[]>((it) => mutateOnce(it, random, novelty), input);
}

export function mutateText(text: string, random: Random): string {
  const piece = (): string[] => [
    ...PIECES[random.below(PIECES.length)].repeat(random.chance(0.9) ? 1 : 1 + random.below(60)),
  ];
  return mutate([...text], random, 6, piece).join("");
}

export function mutateBytes(bytes: Uint8Array, random: Random): Buffer {
  return Buffer.from(mutate([...bytes], random, 2, () => [random.below(256)]));
}

const WORDS: readonly string[] = readFileSync(wordListPath, "utf8").split("\n");
const EVERYDAY_WORDS: readonly string[] = "day way night light sea free love above heart part the of and".split(" ");

/** Ways to make a text of any length: a piece repeated, or words that differ in lines, stanzas and poems. */
export function longTexts(): Map<string, (length: number) => string> {
  const texts = new Map<string, (length: number) => string>();
  for (const piece of PIECES)
    texts.set(`${JSON.stringify(piece)} repeated`, (length) => `Sea${piece.repeat(length / piece.length)} light`);
  texts.set("two stanzas of equal length", (length) => `${"oh\n".repeat(length / 6)}\n`.repeat(2));
  for (const words of [WORDS, EVERYDAY_WORDS])
    for (const gaps of [[" "], ["\n"], ["\n\n"], ["\n", "\n", "\n", "\n\n"], ["\n", "\n\n\n"]])
      texts.set(`words of ${words.length} between ${JSON.stringify(gaps)}`, (length) => {
        const random = new Random(length);
        let text = "";
        for (let i = 0; text.length < length; i++) text += words[random.below(words.length)] + gaps[i % gaps.length];
        return text;
      });
  return texts;
}
