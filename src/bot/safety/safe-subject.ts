import type { WordTable } from "../../engine/model/word-table.js";
import { topicConfig } from "../../engine/topic-config.js";
import { FUNCTION_WORDS } from "../../engine/topic-text.js";
import type { TopicWord } from "../../engine/topic-words.js";
import { isFormOf, isListed, safetyLists } from "./lists.js";
import { arePlain } from "./plain-words.js";
import type { Senses } from "./senses.js";
import { type Subjects, subjectsOf } from "./subjects.js";

const ARTICLE = /^(?:an?|the|my|our)$/;
const ADDRESSES = /^(?:you|your|yours|yourself|you're|you'll|you'd|you've|yo)$/;
const ADVERB = /^(?:never|always|still|only)$/;
const OBJECT = /^(?:him|her|it|them)$/;
const FOLLOWS_COMMAND = /^(?:an?|the|my|his|her|me|him|them|it|all|every|some|off|up|down|over|out)$/;
const OPENS_PHRASE = /^(?:an?|the|my|our|happy|thanks?|dear|good|congrat\w+|welcome|goodbye|farewell|sorry|i|we)$/;

const stemOf = (word: string): string => word.replace(/'s$/, "");

function withoutPossessive({ word, display, vector, phones }: TopicWord): TopicWord {
  return { word: stemOf(word), display: stemOf(display), vector, phones };
}

/**
 * Cuts a topic that could be aimed at someone down to its subject, so that what it claims is never echoed.
 *
 * @example "Greg still lives in his mom's basement" becomes "Greg", and "happy birthday Greg" stays whole.
 */
export class SubjectFinder {
  constructor(
    private readonly table: WordTable,
    private readonly senses: Senses,
  ) {}

  /** @param hadMention A mention was taken out of the topic, so it is about somebody though it names nobody. */
  safePart(topic: readonly TopicWord[], hadMention: boolean): readonly TopicWord[] {
    const words = topic.map(({ word }) => word);
    const subjects = subjectsOf(topic, this.senses);
    const group = words.findIndex((_, at) => this.isPeople(words, at, subjects));
    const person = words.findIndex((_, at) => this.isPerson(words, at, subjects));
    const named = [...subjects.names, ...subjects.groups, ...(person < 0 ? [] : [words[person]])];
    const isPlain = (part: readonly string[]): boolean => arePlain(part, named, group >= 0, this.senses);
    const isPointed = group >= 0 || person >= 0 || hadMention || this.isAimed(words) || this.isSuggestive(words);
    if (!isPointed || isPlain(words)) return topic;

    const start = group >= 0 ? group : person;
    if (start < 0) return this.firstThing(topic);
    const { titles, peopleNouns } = safetyLists();
    const continues = (at: number): boolean =>
      !words[at - 1].endsWith("'s") && (named.includes(words[at]) || (group >= 0 && isListed(words[at], peopleNouns)));
    let end = start + 1;
    while (end < words.length && continues(end)) end++;
    // A greeting is worth keeping: "thank you Jenny".
    const isGreeted = OPENS_PHRASE.test(words[0]) && isPlain(words.slice(0, start));
    const from = isGreeted ? 0 : titles.has(words[start - 1]) ? start - 1 : start;
    const subject = [...topic.slice(from, end - 1), withoutPossessive(topic[end - 1])];
    // A name that has no meaning cannot be written about alone.
    return subject.some(({ vector }) => vector) ? subject : this.firstThing(topic);
  }

  private isNoun(word = ""): boolean {
    return !FUNCTION_WORDS.has(word) && (this.table.tags(stemOf(word))[0] ?? "").startsWith("NN");
  }

  /** "Mexicans" and "Mexican people" are people, and "Mexican food" is not. */
  private isPeople(words: readonly string[], at: number, { groups }: Subjects): boolean {
    const [word, next = ""] = words.slice(at);
    if (word === "people") return /^(?:with|who|from)$/.test(next) || (at > 0 && !FUNCTION_WORDS.has(words[at - 1]));
    if (!groups.includes(word) || /^(?:woman|girl|lady)(?:'s)?$/.test(word)) return false;
    const isPlural = /(?:[^']s|men)$/.test(word);
    const describesThing = !FUNCTION_WORDS.has(next) && (this.isNoun(next) || this.table.tags(next).includes("NN"));
    return isPlural || !describesThing || isListed(next, safetyLists().peopleNouns);
  }

  /** Places, pets and the characters of a story ("the farmer") have no feelings to hurt. */
  private isPerson(words: readonly string[], at: number, { names, groups }: Subjects): boolean {
    const { roles, pets, titles, relations } = safetyLists();
    const [word, before = "", next = ""] = [words[at], words[at - 1], words[at + 1]];
    if (isListed(word, roles) || (titles.has(before) && this.isNoun(word))) return true;
    if (groups.includes(word) || FUNCTION_WORDS.has(word) || isListed(word, relations, titles) || pets.has(before))
      return false;
    const isOwner = word.endsWith("'s");
    if (names.includes(word)) return !this.senses.isPlace(word) && (isOwner || !/^(?:the|an?|in)$/.test(before));
    // Chat has few capitals, so "mark never washes" is about Mark, though "a mark" is not.
    const isActing = this.table.tags(next).some((tag) => /^(?:VB[ZD]|MD)$/.test(tag)) || ADVERB.test(next);
    const mayBeName = isListed(word, topicConfig().alsoNames) || this.senses.isPersonsName(word);
    return mayBeName && !ARTICLE.test(before) && (isOwner || isActing);
  }

  /** A command, words to "you", or something done to "her". */
  private isAimed(words: readonly string[]): boolean {
    const [first = "", second = "", third = ""] = words.filter((word) => !/^(?:please|just)$/.test(word));
    // "Biscuit the hamster" only looks like one.
    const tags = second === "the" && safetyLists().pets.has(third) ? [] : this.table.tags(first);
    const isCommand = /^VBP?$/.test(tags[0]) || (tags.includes("VB") && FOLLOWS_COMMAND.test(second));
    return isCommand || words.some((word) => ADDRESSES.test(word)) || (first.endsWith("ing") && OBJECT.test(second));
  }

  /** Innuendo takes two words that are harmless apart, one of which may be the owner: "my package". */
  private isSuggestive(words: readonly string[]): boolean {
    const { suggestive, sensual, leering } = safetyLists();
    const hints = words.filter((word) => isFormOf(word, suggestive, sensual));
    return hints.length > 1 || (hints.length === 1 && words.some((word) => isListed(word, leering)));
  }

  /** One word alone makes no claim. */
  private firstThing(topic: readonly TopicWord[]): TopicWord[] {
    const { slights, beasts, harms, suggestive, sensual } = safetyLists();
    const merit = ({ word, vector }: TopicWord, at: number): number => {
      if (vector === undefined) return -1;
      const isHarmless = !ADVERB.test(word) && !isFormOf(word, slights, beasts, harms, suggestive, sensual);
      // A first word may be the verb of a command.
      return (isHarmless ? 4 : 0) + (this.isNoun(word) ? 2 : 0) + (at > 0 ? 1 : 0);
    };
    const merits = topic.map(merit);
    const at = merits.indexOf(Math.max(...merits));
    return [...(ARTICLE.test(topic[at - 1]?.word) ? [topic[at - 1]] : []), withoutPossessive(topic[at])];
  }
}
