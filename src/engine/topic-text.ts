import { foldSpelling } from "../prosody/dictionary.js";
import { spellNumber } from "../prosody/numerals.js";
import { NUMERAL, straightened, WORD } from "../prosody/word-patterns.js";
import { topicConfig } from "./topic-config.js";
import { EMOJI, readEmoji } from "./topic-emoji.js";
import { dictionarySpellings } from "./topic-spelling.js";

/** No platform delivers a longer message, so nothing beyond this is read. */
export const LONGEST_MESSAGE = 5000;

/** Words that carry no subject of their own. */
export const FUNCTION_WORDS: ReadonlySet<string> = new Set(
  `a an the this that these those some any each every all both either neither no not
  and or but nor so yet if as than because while although though whether versus
  of in on at to by for from with without into onto upon over under about above below between among through
  during before after against across along around near off out up down since until toward towards within
  i me my mine myself you your yours yourself he him his himself she her hers herself it its itself
  we us our ours ourselves they them their theirs themselves thou thee thy thine
  who whom whose which what when where why how there here very too just
  am is are was were be been being have has had having do does did will would shall should can could may might must
  i'm i've i'll i'd you're you've you'll you'd he's she's it's we're we've we'll they're they've that's there's what's let's
  don't doesn't didn't can't won't isn't aren't wasn't weren't haven't hasn't couldn't wouldn't shouldn't`.split(/\s+/),
);

/** Discord's markup for people, roles and channels, and a handle on any platform. */
export const MENTION: RegExp = /<(?:@[!&]?|#)\d+>|(?<![\p{L}\d])[@＠]+[\p{L}\d_][\p{L}\d_.@-]*(?:['’]s\b)?/gu;

const ADDRESSES: readonly RegExp[] = [
  /<a?:\w+:\d+>|<t:-?\d+(?::\w)?>|<\/[\w -]+:\d+>|<id:\w+>/g,
  /(?<![a-z])(?:[a-z]{2,12}:\/\/|www\.|mailto:)[^\s)]+/gi,
  /(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]+/g,
  MENTION,
  /(?<![\w.-])(?:[\w-]+\.)+(?:[a-z]{2,12}\/\S*|(?:com|org|net|edu|gov|io|gg|co|uk|de|ru|ly|tv|app|dev|xyz|info|social)\b)/gi,
  /(?<![\w:]):(?=\w*[a-z])\w{2,}:(?::\w{2,}:)*/gi,
];
/** Invisible characters, but for those that hold an emoji together. */
const INVISIBLE = /(?![\u{E0020}-\u{E007F}]|\u200D\p{Extended_Pictographic})\p{Cf}/gu;

/** The text without mentions, links and custom emoji, and with decorative letters made plain. */
export function withoutAddresses(text: string): string {
  const plain = text.replace(/[™©®]/g, " ").normalize("NFKC").replace(INVISIBLE, "");
  return ADDRESSES.reduce((rest, address) => rest.replace(address, " "), plain);
}

const PIECES = new RegExp(`(${EMOJI.source})|(${NUMERAL.source})|${WORD.source}`, "giu");
const SIGNS: readonly (readonly [RegExp, string])[] = [
  [/\$(\d[\d,.]*)/g, "$1 dollars "],
  [/(?<=\d) ?%/g, " percent "],
  [/(?<=\d) ?a\.?m\b/gi, " in the morning "],
  [/(?<=\d) ?p\.?m\b/gi, " o'clock "],
  [/&(?:amp;)?/g, " and "],
];

/** What a word is looked up by: lower case, without accents or hyphens. */
export function keyOf(typed: string): string {
  const plain: Readonly<Record<string, string>> = { ß: "ss", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", "-": "" };
  return foldSpelling(typed).replace(/[ßøłđðþı-]/g, (letter) => plain[letter]);
}

/** "E-mail" is one word, and "ice-cream" two. */
function splitHyphens(typed: string): string[] {
  const parts = typed.split("-");
  if (parts.length === 1) return parts;
  const key = keyOf(typed);
  const isOneWord =
    topicConfig().newWords.has(key.replace(/'?s$/, "")) ||
    (parts[0].length <= 2 && dictionarySpellings(key).length > 0);
  return isOneWord ? [parts.join("")] : parts;
}

/** The words of a topic as they were typed, with emoji, numbers and shorthand spelled out. */
export function typedWords(text: string): string[] {
  const { shorthand, newWords } = topicConfig();
  const spelled = SIGNS.reduce((rest, [sign, words]) => rest.replace(sign, words), straightened(withoutAddresses(text)))
    .replace(/(?<!\p{L})(?:\p{L}\.){2,}/gu, (initials) => `${initials.replaceAll(".", "")} `)
    .replace(/\b([a-z]+)[- ]?(\d+)\b/gi, (all, letters: string, digits: string) => {
      const key = letters.toLowerCase() + digits;
      return shorthand.get(key) ?? newWords.get(key)?.display ?? all;
    });
  const pieces = [...spelled.matchAll(PIECES)];
  const lastWord = pieces.findLastIndex(([, emoji]) => !emoji);
  const endsInTopic = lastWord >= 0 && !FUNCTION_WORDS.has(keyOf(pieces[lastWord][0]));
  const words: string[] = [];
  pieces.forEach(([piece, emoji, number], at) => {
    if (number) words.push(...spellNumber(number));
    else if (!emoji)
      words.push(...splitHyphens(piece).flatMap((word) => shorthand.get(keyOf(word))?.split(" ") ?? word));
    else {
      const { words: shown, isMood } = readEmoji(emoji);
      if (isMood && endsInTopic && at > lastWord) return;
      const said = new Set(words.map(keyOf));
      words.push(...(shown.replaceAll("’", "'").match(/[\p{L}']+/gu) ?? []).filter((word) => !said.has(keyOf(word))));
    }
  });
  return words;
}
