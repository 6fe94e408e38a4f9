/** "noun" covers adjectives too: both follow an article, where a verb follows a subject or "to". */
export type Role = "noun" | "verb";

function words(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** Two syllables, stressed on the first as a noun and on the second as a verb: a REcord, to reCORD. */
const STRESS_PAIRS: ReadonlySet<string> = words(`
  abstract accent addict ally combat combine commune compact compound compress conduct confine conflict conscript console
  consort construct content contest contract contrast converse convert convict decrease defect desert detail digest discharge discount
  discourse entrance escort excerpt exploit export extract ferment frequent implant import impress imprint incense
  incline increase insert insult invite object perfect permit pervert present proceed produce progress project
  protest rebel recall record refill refund refuse reject rewrite subject survey suspect torment transfer transplant
  transport upset
`);

/** Words whose sound depends on their role, as [noun, verb]. */
const SOUND_PAIRS: Readonly<Record<string, readonly [string, string]>> = {
  abuse: ["AH0 B Y UW1 S", "AH0 B Y UW1 Z"],
  aged: ["EY1 JH IH0 D", "EY1 JH D"],
  beloved: ["B IH0 L AH1 V IH0 D", "B IH0 L AH1 V D"],
  blessed: ["B L EH1 S IH0 D", "B L EH1 S T"],
  close: ["K L OW1 S", "K L OW1 Z"],
  dove: ["D AH1 V", "D OW1 V"],
  excuse: ["IH0 K S K Y UW1 S", "IH0 K S K Y UW1 Z"],
  house: ["HH AW1 S", "HH AW1 Z"],
  learned: ["L ER1 N IH0 D", "L ER1 N D"],
  live: ["L AY1 V", "L IH1 V"],
  lives: ["L AY1 V Z", "L IH1 V Z"],
  tear: ["T IH1 R", "T EH1 R"],
  tears: ["T IH1 R Z", "T EH1 R Z"],
  use: ["Y UW1 S", "Y UW1 Z"],
  wind: ["W IH1 N D", "W AY1 N D"],
  winds: ["W IH1 N D Z", "W AY1 N D Z"],
  wound: ["W UW1 N D", "W AW1 N D"],
};

export function soundPair(word: string): readonly [string, string] | undefined {
  return Object.hasOwn(SOUND_PAIRS, word) ? SOUND_PAIRS[word] : undefined;
}

export function isStressPair(word: string): boolean {
  return STRESS_PAIRS.has(word) || (/[^sec]e?s$/.test(word) && STRESS_PAIRS.has(word.slice(0, -1)));
}

/** The noun's and the verb's phones, making up whichever stress the dictionary lacks. */
export function stressPair(known: readonly string[]): readonly [string, string] {
  const restressed = (digits: string): string => {
    let syllable = 0;
    return known[0].replace(/\d/g, () => digits[syllable++] ?? "0");
  };
  const stressedOn = (pattern: RegExp): string | undefined => known.find((it) => pattern.test(it.replace(/\D/g, "")));
  return [stressedOn(/^1[02]/) ?? restressed("12"), stressedOn(/^[02]1/) ?? restressed("01")];
}

const BEFORE_NOUN: ReadonlySet<string> = words(`
  the a an my thy your his its our their no every each another of in with from by into through without
`);
const BEFORE_VERB: ReadonlySet<string> = words(`
  i we they he she who to will shall may might must can cannot could would should did do don't not never i'll we'll
`);

/**
 * The role that the word before forces on a heteronym, if it forces one.
 *
 * @example roleAfter("bitter", ["JJ"]) // "noun"
 */
export function roleAfter(previous: string, previousTags: readonly string[] = []): Role | undefined {
  if (BEFORE_VERB.has(previous)) return "verb";
  const describes = previousTags.length > 0 && previousTags.every((tag) => /^(?:JJ|VBN|POS)/.test(tag));
  return describes || BEFORE_NOUN.has(previous) ? "noun" : undefined;
}
