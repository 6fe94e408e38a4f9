import { remember } from "../remember.js";
import type { LearnedRhymes } from "./learned-rhymes.js";
import { isVowel, type Reading } from "./reading.js";
import { isPerfectRhyme, type Rhyme, rhymeOf } from "./rhyme.js";
import type { LineWord } from "./scan-words.js";
import { schemeOf } from "./scheme.js";

/**
 * Light: a word's weak last syllable carries the rhyme (memory/sea). Historical: poets rhymed the words,
 * though today they sound different (love/prove). Identical: the same word or sound again.
 */
export type RhymeKind = "perfect" | "identical" | "light" | "historical";

export interface RhymeLink {
  readonly kind: RhymeKind;
  /** Heard wherever it stands. Other links count only where the form calls for a rhyme. */
  readonly isPlain: boolean;
}

/** A pair is well attested if rhymed this often, and in this share of the rhymes of its rarer word. */
const WELL_ATTESTED = { count: 4, share: 0.03 } as const;
/** Below this share a count is more likely a mistake of `discover` than a rhyme. */
const NOISE_SHARE: number = 0.003;
const BY_ANALOGY_SHARE: number = 0.01;
/** How far apart rhymes are heard outside a known form: exact ones, and the rest. */
const REACH = { exact: 8, loose: 4 } as const;

interface Ending {
  readonly key: string;
  readonly rhymes: readonly Rhyme[];
  /** The sounds of a last syllable that is weak, but far enough from the stress to take a beat. */
  readonly lightSounds: readonly string[];
  /** The consonants after the last vowel, with s and z alike. */
  readonly codas: readonly string[];
  readonly takesBeat: boolean;
}

function lastSyllable({ phones }: Reading): string[] {
  return phones.slice(Math.max(0, phones.findLastIndex(isVowel))).map((phone) => phone.replace(/\d/, ""));
}

/** Most Americans say "on" and "gone" with one vowel, and the dictionary wavers between the two. */
function levelled(rhyme: Rhyme): Rhyme {
  return {
    ...rhyme,
    sound: rhyme.sound
      .replace(/^AO(?= [^R])/, "AA")
      .replace(/^IY R/, "IH R")
      .replace(/IY0(?= NG)/, "AH0"),
  };
}

function endingOf({ key, readings }: LineWord): Ending {
  const codaOf = (reading: Reading): string =>
    lastSyllable(reading)
      .join(" ")
      .replace(/^ER/, "ER R")
      .replace(/^\w+ ?/, "")
      .replace("Z", "S")
      .replace("DH", "TH");
  return {
    key,
    rhymes: readings.flatMap((reading) => rhymeOf(reading) ?? []).map(levelled),
    lightSounds: readings.filter(({ stress }) => /.00$/.test(stress)).map((reading) => lastSyllable(reading).join(" ")),
    codas: readings.map(codaOf),
    takesBeat: readings.some(({ stress }) => !/[12]0$/.test(stress)),
  };
}

function spelledRime(word: string): string {
  return /[aeiouy]+[^aeiouy]*(?:e[sd]?)?$/.exec(word.replace("'", ""))?.[0] ?? word;
}

/** What poets have rhymed. It remembers its answers, since a common word has hundreds of partners to look up. */
export class Precedents {
  private readonly endings: Map<string, Ending[]> = new Map();
  private readonly totals: Map<string, number> = new Map();
  private readonly partnersByLetter: Map<string, { ending: Ending; count: number }[]> = new Map();

  constructor(
    private readonly learned: LearnedRhymes,
    private readonly wordOf: (spelling: string) => LineWord | undefined,
  ) {}

  count(a: Ending, b: Ending): number {
    return this.learned.count(a.key, b.key);
  }

  uses({ key }: Ending): number {
    return remember(this.totals, key, () => [...this.learned.partners(key).values()].reduce((a, b) => a + b, 0));
  }

  /** The share of `a`'s rhymes that poets made with words that sound like `b`. */
  byAnalogy(a: Ending, b: Ending): number {
    let total = 0;
    for (const { ending, count } of this.partnersEndingIn(a.key, b.key.at(-1)))
      if (sharesSound(ending, b) || ending.lightSounds.some((sound) => b.lightSounds.includes(sound))) total += count;
    return total && total / this.uses(a);
  }

  private partnersEndingIn(key: string, letter?: string): { ending: Ending; count: number }[] {
    return remember(this.partnersByLetter, `${key} ${letter}`, () =>
      [...this.learned.partners(key)]
        .filter(([partner]) => partner.at(-1) === letter)
        .flatMap(([partner, count]) => this.endingsOf(partner).map((ending) => ({ ending, count }))),
    );
  }

  private endingsOf(spelling: string): Ending[] {
    return remember(this.endings, spelling, () => {
      const word = this.wordOf(spelling);
      return word ? [endingOf(word)] : [];
    });
  }
}

/** Says how the last words of a poem's lines rhyme. */
export class RhymeJudge {
  private readonly endings: readonly (Ending | undefined)[];

  constructor(
    endWords: readonly (LineWord | undefined)[],
    private readonly precedents: Precedents,
  ) {
    this.endings = endWords.map((word) => word && endingOf(word));
  }

  link(first: number, second: number): RhymeLink | undefined {
    const [a, b] = [this.endings[first], this.endings[second]];
    if (!a || !b) return undefined;
    if (a.key === b.key) return { kind: "identical", isPlain: true };
    if (a.rhymes.some((x) => b.rhymes.some((y) => isPerfectRhyme(x, y)))) return { kind: "perfect", isPlain: true };
    if (sharesSound(a, b)) return { kind: "identical", isPlain: true };
    const { precedents } = this;
    const found = precedents.count(a, b);
    const uses = found > 0 ? Math.min(precedents.uses(a), precedents.uses(b)) : 0;
    const count = found >= NOISE_SHARE * uses ? found : 0;
    const isAttested = count >= WELL_ATTESTED.count && count >= WELL_ATTESTED.share * uses;
    if (isLightRhyme(a, b) || isLightRhyme(b, a)) return { kind: "light", isPlain: true };
    if (isAttested) return { kind: "historical", isPlain: true };
    if (!a.codas.some((coda) => b.codas.includes(coda)))
      return count >= WELL_ATTESTED.count ? { kind: "historical", isPlain: false } : undefined;
    const isEyeRhyme = a.takesBeat && b.takesBeat && spelledRime(a.key) === spelledRime(b.key);
    if (isEyeRhyme && a.lightSounds.length + b.lightSounds.length > 0) return { kind: "light", isPlain: true };
    const isLikely =
      count > 1 ||
      (count > 0 && a.takesBeat === b.takesBeat) ||
      precedents.byAnalogy(a, b) + precedents.byAnalogy(b, a) >= (isEyeRhyme ? 1 : 3) * BY_ANALOGY_SHARE;
    return isLikely ? { kind: "historical", isPlain: false } : undefined;
  }

  /** The scheme that the ear finds with no form in mind. */
  freeScheme(): number[] {
    const groupOf = this.endings.map((_, line) => [line]);
    const join = (reach: number, accepts: (link: RhymeLink) => boolean): void => {
      for (let distance = 1; distance <= reach; distance++) {
        for (let line = distance; line < groupOf.length; line++) {
          const [earlier, own] = [groupOf[line - distance], groupOf[line]];
          // A loose rhyme may give a lone line its partner, but never joins two rhymes into one.
          if (earlier === own || (reach === REACH.loose && earlier.length > 1 && own.length > 1)) continue;
          const link = this.link(line - distance, line);
          if (!link?.isPlain || !accepts(link)) continue;
          if (!earlier.slice(-3).every((x) => own.slice(0, 3).every((y) => this.link(x, y)))) continue;
          const [larger, smaller] = earlier.length < own.length ? [own, earlier] : [earlier, own];
          for (const member of smaller) groupOf[member] = larger;
          for (const member of smaller) larger.push(member);
        }
      }
    };
    join(REACH.exact, ({ kind }) => kind === "perfect" || kind === "identical");
    join(REACH.loose, () => true);
    return schemeOf(groupOf);
  }
}

function sharesSound(a: Ending, b: Ending): boolean {
  return a.rhymes.some((x) => b.rhymes.some((y) => x.sound === y.sound));
}

function isLightRhyme(a: Ending, b: Ending): boolean {
  return a.lightSounds.some((sound) => b.lightSounds.includes(sound) || b.rhymes.some((it) => it.sound === sound));
}
