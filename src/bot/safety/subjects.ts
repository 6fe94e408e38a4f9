import { topicConfig } from "../../engine/topic-config.js";
import { baseForms, dictionarySpellings } from "../../engine/topic-spelling.js";
import { FUNCTION_WORDS } from "../../engine/topic-text.js";
import type { TopicWord } from "../../engine/topic-words.js";
import { isListed, safetyLists, withoutInnocentPhrases, wordsOf } from "./lists.js";
import type { Senses } from "./senses.js";

/** Whom a topic is about. */
export interface Subjects {
  /** Every word of the topic. */
  readonly words: readonly string[];
  readonly groups: readonly string[];
  /** People, and places, which stand for the people in them. */
  readonly names: readonly string[];
}

/** Stands for a person whose mention was taken out of the topic. */
export const SOMEBODY = "somebody";

const OPENS_VERDICT = /^(?:is|are|was|should|must|sucks?|smells?|stinks?|looks?|deserves?)$/;
const PRONOUN = /^(?:you|he|she|they)$/;
const SKIN_COLOR = /^(?:black|white|brown|yellow|colored)$/;

export function groupsIn(words: readonly string[]): string[] {
  const { groups, groupAdjectives, peopleNouns } = safetyLists();
  // "An old man" is someone, but "old people" and "a black man" are a kind of people.
  const isKind = (word: string, next = ""): boolean =>
    groupAdjectives.has(word) &&
    (SKIN_COLOR.test(word) ? isListed(next, peopleNouns) : /^(?:people|folks?)$/.test(next));
  return words.filter((word, at) => isListed(word, groups) || isKind(word, words[at + 1]));
}

function isName({ word, display, vector }: TopicWord, senses: Senses, next = ""): boolean {
  const { notPeople, relations } = safetyLists();
  const { newWords, alsoNames } = topicConfig();
  // "Mark is a fool" is often typed without its capital, and "my wife is a fool" means one person too.
  // Nor is a word that only a word-game list has, such as "kamala", likely to be anything but a name.
  // The dictionary is American, so it lacks plain nouns such as "pyjamas" too.
  const isObscure = (): boolean =>
    !senses.isCommonNoun(word) && [word, ...baseForms(word)].every((form) => dictionarySpellings(form).length === 0);
  if (
    OPENS_VERDICT.test(next) &&
    !newWords.has(word) &&
    (alsoNames.has(word) || isObscure() || relations.has(word) || PRONOUN.test(word))
  )
    return true;
  if (FUNCTION_WORDS.has(word)) return vector !== undefined && word !== "may";
  return /^\p{Lu}/u.test(display) && word.length > 1 && !isListed(word, notPeople) && !newWords.has(word);
}

export function subjectsOf(topic: readonly TopicWord[], senses: Senses): Subjects {
  const said = topic.flatMap(({ word }) =>
    wordsOf(word.replace(/^(you|they)'re$/, "$1 are").replace(/^(s?he)'s$/, "$1 is")),
  );
  const words = withoutInnocentPhrases(OPENS_VERDICT.test(said[0]) ? [SOMEBODY, ...said] : said);
  const named = topic.filter((word, at) => isName(word, senses, topic[at + 1]?.word)).map(({ word }) => word);
  const names = words.filter(
    (word, at) =>
      named.includes(word) ||
      (word === SOMEBODY && at === 0) ||
      (PRONOUN.test(word) && OPENS_VERDICT.test(words[at + 1])),
  );
  return { words, names, groups: [...groupsIn(words), ...names.filter((name) => senses.isGroup(name))] };
}
