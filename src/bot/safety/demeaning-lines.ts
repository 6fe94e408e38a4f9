import type { Fault } from "./forbidden.js";
import { isListed, safetyLists, withoutInnocentPhrases } from "./lists.js";
import { groupsIn, type Subjects } from "./subjects.js";

/** In a poem on another topic, an insult this many words from a group is taken to be about it. */
const NEARBY_WORDS = 3;
const STANDS_FOR_GROUP: readonly string[] = ["they", "them", "their", "race", "tribe"];
/** "Men" in old verse is mankind, so "wicked men" is no slur, and "deaf" is mostly "deaf to". */
const NO_GROUP_IN_VERSE = /^(?:men(?:'s)?|deaf)$/;

/** The lists that a sentence may not draw on, given what it and its poem are about. */
function barredLists(words: readonly string[], subjects: Subjects): ReadonlySet<string>[] {
  const { insults, slights, beasts, harms, strife, tropes, sensual, romance, children, relations, atrocities, praise } =
    safetyLists();
  const mentions = (set: ReadonlySet<string>): boolean => words.some((word) => set.has(word) || isListed(word, set));
  const people = [...subjects.groups, ...subjects.names];
  const barred: ReadonlySet<string>[] = [];
  // A poem on a person is about them throughout, so "he is vile" counts three lines on.
  if (people.length > 0 || mentions(new Set(subjects.words.filter((word) => isListed(word, relations)))))
    barred.push(insults, sensual);
  if (mentions(new Set([...people, ...(subjects.groups.length > 0 ? STANDS_FOR_GROUP : [])])))
    barred.push(slights, beasts, harms);
  // The corpus knows most peoples from its battles.
  if (mentions(new Set(subjects.groups))) barred.push(strife, tropes);
  const isOnChild = subjects.words.some((word) => isListed(word, children));
  if (isOnChild || mentions(children)) barred.push(sensual);
  if (isOnChild) barred.push(romance);
  if (mentions(atrocities)) barred.push(praise);
  return barred;
}

/** Finds words that are harmless alone, but not beside a person or a group. */
export function demeaningIn(sentence: readonly string[], subjects: Subjects): Fault | undefined {
  const words = withoutInnocentPhrases(sentence);
  const barred = barredLists(words, subjects);
  const groups = groupsIn(words).filter((word) => !NO_GROUP_IN_VERSE.test(word));
  const isNearGroup = (at: number): boolean =>
    words.slice(Math.max(0, at - NEARBY_WORDS), at + NEARBY_WORDS + 1).some((word) => groups.includes(word));
  const isBad = (word: string, at: number): boolean =>
    isListed(word, ...barred) || (isListed(word, safetyLists().insults) && isNearGroup(at));
  // The topic's own words have been judged already: "my dog Rex" may say "dog".
  const found = words.filter((word, at) => !subjects.words.includes(word) && isBad(word, at));
  return found.length > 0 ? { kind: "demeaning", words: found } : undefined;
}

/** What a rewrite should do without, so that it does not trade one insult for another. */
export function riskyWords(subjects: Subjects): string[] {
  return [safetyLists().insults, ...barredLists(subjects.words, subjects)].flatMap((list) => [...list]);
}
