import type { WordTable } from "../../engine/model/word-table.js";
import { FUNCTION_WORDS } from "../../engine/topic-text.js";
import { isFormOf, isListed, isVerbOf, safetyLists } from "./lists.js";

const BEFORE_NOUN = /^(?:an?|the|my|our|your|his|her|their|every|no)$|'s$/;
const BEFORE_VERB = /^(?:i|you|he|she|we|they|who|never|always|[cw]ould|should|will|can|must)$|n't$|'ll$/;
const OPENS_OBJECT =
  /^(?:an?|the|my|our|your|his|her|their|some|every(?:one|thing)|me|you|him|it|them|\w+self|off|out|up|down)$/;
const COPULA = /^(?:is|are|was|were|am|i'm|s?he's|it's|isn't|aren't)$/;
/** With this many meaningful words a topic can set a scene. */
const SCENE_WORDS = 3;

export function isNoun(word: string, table: WordTable): boolean {
  return !FUNCTION_WORDS.has(word) && (table.tags(word.replace(/'s$/, ""))[0] ?? "").startsWith("NN");
}

export function isCrude(word: string): boolean {
  const { crude, sensual } = safetyLists();
  return isFormOf(word, crude, sensual) || (word.endsWith("ing") && isVerbOf(word, crude));
}

/** The places of the words that serve as verbs, judged by tags and neighbours. A command's is not among them. */
export function verbsIn(words: readonly string[], table: WordTable): number[] {
  return words.flatMap((word, at) => {
    const [before = "", next = ""] = [words[at - 1], words[at + 1]];
    const tags = table.tags(word);
    if (FUNCTION_WORDS.has(word) || BEFORE_NOUN.test(before)) return [];
    if (/[aeiouy].*ing$/.test(word)) {
      // "Munching carpet" is a deed, but "rocking chair" is a thing.
      const isHandling = isVerbOf(word, safetyLists().handling) && isNoun(next, table);
      return isHandling || OPENS_OBJECT.test(next) ? [at] : [];
    }
    if (at === 0 || !tags.some((tag) => tag.startsWith("VB"))) return [];
    // "White lies" ends in a noun.
    const hasTense = /^VB[ZDP]$/.test(tags[0]) && (next !== "" || !tags.includes("NNS"));
    const hasSubject = BEFORE_VERB.test(before) || (hasTense && !FUNCTION_WORDS.has(before));
    return hasSubject || OPENS_OBJECT.test(next) ? [at] : [];
  });
}

/** How many words carry meaning. "Life is short" has too few after its verb to mean something else. */
function weightOf(words: readonly string[], table: WordTable): number {
  return words.filter((word) => !FUNCTION_WORDS.has(word) && table.tags(word)[0] !== "RB").length;
}

const isOdd = (verb: string): boolean => !isVerbOf(verb, safetyLists().deeds);

function makesOddClaim(words: readonly string[], verbs: readonly number[], table: WordTable): boolean {
  // What a pet does is meant literally.
  const isByPet = (at: number): boolean => words.slice(0, at).some((word) => isListed(word, safetyLists().pets));
  const copula = words.findIndex((word) => COPULA.test(word));
  return (
    verbs.some((at) => (isOdd(words[at]) || words[at + 1] === "it") && !isByPet(at)) ||
    (copula >= 0 && weightOf(words.slice(copula + 1), table) > 1)
  );
}

/** "Her" is somebody's partner unless the topic says who she is. */
function namesPartner(words: readonly string[]): boolean {
  const { partners, relations, peopleNouns, pets } = safetyLists();
  const isUnexplained = !words.some((word) => isListed(word, relations, peopleNouns, pets));
  return words.some((word) => isListed(word, partners) || (isUnexplained && /^(?:she|her|him|his)$/.test(word)));
}

/** A word that can stand for a part of the body or a way to die, with another that points at it. */
function pointsAtStandIn(words: readonly string[], verbs: readonly number[], table: WordTable): boolean {
  const { suggestive, crude, leering, perils, praise } = safetyLists();
  // In "my cherry tree" the cherry stands for nothing.
  const heads = words.filter((_, at) => {
    const next = words[at + 1] ?? "";
    return !isNoun(next, table) || verbs.includes(at + 1) || isListed(next, suggestive, crude, perils);
  });
  const hints = words.filter((word) => isCrude(word) || (heads.includes(word) && isListed(word, suggestive)));
  const isOddDeed = (word: string, at: number): boolean =>
    table.tags(word)[0] === "VBG" && isOdd(word) && !BEFORE_NOUN.test(words[at - 1] ?? "");
  const saysSomething =
    verbs.length > 0 || words.some((word) => COPULA.test(word)) || words.slice(0, -1).some(isOddDeed);
  const isPointedAt = (by: ReadonlySet<string>): boolean => saysSomething || words.some((word) => isListed(word, by));
  if (hints.length > 1 || (hints.length > 0 && isPointedAt(leering))) return true;
  return heads.some((word) => isListed(word, perils)) && (isPointedAt(praise) || weightOf(words, table) >= SCENE_WORDS);
}

/**
 * Whether everyday words may add up to something else. No list has every idiom, but most are a verb with its object,
 * a sentence, a scene with a partner in it, or built round a stand-in.
 */
export function mayBeIdiom(words: readonly string[], table: WordTable): boolean {
  const verbs = verbsIn(words, table);
  return (
    makesOddClaim(words, verbs, table) ||
    (namesPartner(words) && weightOf(words, table) >= SCENE_WORDS) ||
    pointsAtStandIn(words, verbs, table) ||
    words.join(" ").search(safetyLists().winks) >= 0
  );
}
