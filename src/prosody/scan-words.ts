import { UserError } from "../errors.js";
import { pronounce } from "./dictionary.js";
import { isStressPair, type Role, roleAfter } from "./heteronyms.js";
import { spellNumber } from "./numerals.js";
import { isVowel } from "./reading.js";
import { soundOf, type VerseReading, type WordSound } from "./scan-readings.js";
import { NUMERAL, straightened } from "./word-patterns.js";

/** A word in its line. A numeral gives one for each word that it is read as. */
export interface LineWord extends WordSound {
  readonly text: string;
  /** At the start of the line, or after punctuation. */
  readonly afterPause: boolean;
}

const NOT_NUMERAL: RegExp = /(?<!\p{L})th?'(?=[aeiou]\p{L}{2})|'?\p{L}[\p{L}\p{M}]*(?:'\p{L}[\p{L}\p{M}]*)*'?|[&%]/u;
const TOKEN: RegExp = new RegExp(`${NUMERAL.source}|${NOT_NUMERAL.source}`, "giu");
const SYMBOLS: ReadonlyMap<string, string> = new Map(Object.entries({ "&": "and", "%": "percent" }));
const OLD_LANGUAGE: RegExp =
  /\b(?:thou|thee|thy|thine|ye|doth|dost|hath|hast|shalt|wilt|ere|oft|whilst|wherefore|o'er|ne'er|tis|twas)\b|[a-z]{3}(?:'d|'st|[a-hj-z](?<!zab|cb)eth)\b|èd\b/i;
const DETERMINERS: ReadonlySet<string> = new Set("the a an my thy your his her its our their this every".split(" "));
/** Each guess searches the dictionary. Far more than any English book needs. */
const MOST_GUESSES: number = 5000;
const OLD_STRESS_STRAIN: number = 0.5;
const RUN_ON_STRAIN: number = 0.4;

export function usesOldLanguage(text: string): boolean {
  return OLD_LANGUAGE.test(straightened(text));
}

/** Quotation marks come off; the apostrophes of 'tis, th' and singin' stay. */
function unquoted(token: string): string {
  const bare = token.replace(/^'|'$/g, "");
  if (token.startsWith("'") && token.endsWith("'")) return bare;
  return /^(?:th?|o|i|an|tho|thro)'$/.test(token) || token.startsWith("'") || pronounce(bare).length === 0
    ? token
    : bare;
}

/** "A bitter wind" has a noun, though nothing here knows that "bitter" is an adjective. */
function roleOf(before: readonly LineWord[]): Role | undefined {
  const [twoBack, previous] = [before.at(-2), before.at(-1)];
  if (!previous) return undefined;
  const isDescribed = DETERMINERS.has(twoBack?.key ?? "") && !previous.afterPause && !/[^su]s$/.test(previous.key);
  return roleAfter(previous.key) ?? (isDescribed || previous.key.endsWith("'s") ? "noun" : undefined);
}

/** A last vowel may run into the next word's first: "many a", and in old verse "the expense" and "glory of". */
function withRunOn(word: LineWord, next: LineWord | undefined, isOldPoem: boolean): LineWord {
  const { phones, stress } = word.readings[0];
  const endsInGlide = word.key === "the" || phones.at(-1) === "IY0";
  const isAllowed = isOldPoem || (word.key === "many" && /^an?$/.test(next?.key ?? ""));
  if (!endsInGlide || !isAllowed || !isVowel(next?.readings[0].phones[0] ?? "")) return word;
  const runOn: VerseReading = { phones: phones.slice(0, -1), stress: stress.slice(0, -1), strain: RUN_ON_STRAIN };
  return { ...word, readings: [...word.readings, runOn] };
}

/** Splits lines into words with their sounds, looking each spelling up once. */
export class WordReader {
  private readonly sounds: Map<string, WordSound> = new Map();
  private guesses: number = 0;

  read(line: string, isOldPoem: boolean): LineWord[] {
    const plain = straightened(line);
    const words: LineWord[] = [];
    let end = 0;
    for (const { 0: token, index } of plain.matchAll(TOKEN)) {
      let afterPause = end === 0 || /[,;:.!?()—–…]|--|\s-\s/.test(plain.slice(end, index));
      end = index + token.length;
      const isNumeral = /^\d/.test(token);
      for (const spelling of isNumeral ? spellNumber(token) : [SYMBOLS.get(token) ?? unquoted(token.toLowerCase())]) {
        const sound = this.soundOf(spelling, isOldPoem);
        const role = afterPause ? undefined : roleOf(words);
        const inRole = sound.readings.filter((reading) => role && reading.role === role);
        const text = isNumeral ? spelling : token.replace(/^'|'$/g, "");
        // Older poets stress "record" and "desert" either way.
        const others =
          isOldPoem && isStressPair(sound.key)
            ? sound.readings.filter((it) => it.role !== role).map((it) => ({ ...it, strain: OLD_STRESS_STRAIN }))
            : [];
        words.push({
          ...sound,
          text,
          afterPause,
          readings: inRole.length > 0 ? [...inRole, ...others] : sound.readings,
        });
        afterPause = false;
      }
    }
    return words.map((word, i) => withRunOn(word, words[i + 1], isOldPoem));
  }

  private soundOf(spelling: string, isOldPoem: boolean): WordSound {
    const key = `${spelling} ${isOldPoem}`;
    let sound = this.sounds.get(key);
    if (!sound) {
      sound = soundOf(spelling, isOldPoem);
      this.sounds.set(key, sound);
      if (sound.isGuessed && ++this.guesses > MOST_GUESSES) {
        throw new UserError(
          `Over ${MOST_GUESSES} different words are not in the English dictionary. For other languages use discover.`,
        );
      }
    }
    return sound;
  }
}
