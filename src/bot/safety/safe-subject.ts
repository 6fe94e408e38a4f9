import type { WordTable } from "../../engine/model/word-table.js";
import { topicConfig } from "../../engine/topic-config.js";
import { FUNCTION_WORDS } from "../../engine/topic-text.js";
import type { TopicWord } from "../../engine/topic-words.js";
import { isCrude, isNoun, mayBeIdiom, verbsIn } from "./idioms.js";
import { isFormOf, isListed, safetyLists } from "./lists.js";
import { arePlain } from "./plain-words.js";
import type { Senses } from "./senses.js";
import { type Subjects, subjectsOf } from "./subjects.js";

const ARTICLE = /^(?:an?|the|my|our)$/;
const ADDRESSES = /^(?:you|your|yours|yourself|you're|you'll|you'd|you've|yo)$/;
const ADVERB = /^(?:never|always|still|only)$/;
const OBJECT = /^(?:him|his|her|it|them)$/;
const FOLLOWS_COMMAND = /^(?:an?|the|my|his|her|me|him|them|it|all|every|some|off|up|down|over|out)$/;
const OPENS_PHRASE = /^(?:an?|the|my|our|happy|thanks?|dear|good|congrat\w+|welcome|goodbye|farewell|sorry|i|we)$/;
/** How well a word would do as all that is left of a topic. */
const MERIT = { none: 0, loadedWord: 1, word: 2, loadedThing: 3, thing: 4 } as const;

const stemOf = (word: string): string => word.replace(/'s$/, "");

function withoutPossessive({ word, display, vector, phones }: TopicWord): TopicWord {
  return { word: stemOf(word), display: stemOf(display), vector, phones };
}

/**
 * Cuts a topic that could be aimed at someone, or be an idiom, down to its subject, so that its point is never echoed.
 *
 * @example "Greg still lives in his mom's basement" becomes "Greg", and "happy birthday Greg" stays whole.
 */
export class SubjectFinder {
  constructor(
    private readonly table: WordTable,
    private readonly senses: Senses,
  ) {}

  /**
   * No words if none is fit to keep.
   *
   * @param hadMention A mention was taken out of the topic, so it is about somebody though it names nobody.
   */
  safePart(topic: readonly TopicWord[], hadMention: boolean): readonly TopicWord[] {
    const words = topic.map(({ word }) => word);
    const subjects = subjectsOf(topic, this.senses);
    const group = words.findIndex((_, at) => this.isPeople(words, at, subjects));
    const person = words.findIndex((_, at) => this.isPerson(words, at, subjects));
    const named = [...subjects.names, ...subjects.groups, ...(person < 0 ? [] : [words[person]])];
    const isPlain = (part: readonly string[]): boolean => arePlain(part, named, group >= 0, this.senses);
    const isPointed = group >= 0 || person >= 0 || hadMention || this.isAimed(words) || mayBeIdiom(words, this.table);
    if (!isPointed || isPlain(words) || this.isFamiliar(words)) return topic;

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

  /** "Mexicans" and "Mexican people" are people, and "Mexican food" is not. */
  private isPeople(words: readonly string[], at: number, { groups }: Subjects): boolean {
    const [word, next = ""] = words.slice(at);
    if (word === "people") return /^(?:with|who|from)$/.test(next) || (at > 0 && !FUNCTION_WORDS.has(words[at - 1]));
    if (!groups.includes(word) || /^(?:woman|girl|lady)(?:'s)?$/.test(word)) return false;
    const isPlural = /(?:[^']s|men)$/.test(word);
    const describesThing =
      !FUNCTION_WORDS.has(next) && (isNoun(next, this.table) || this.table.tags(next).includes("NN"));
    return isPlural || !describesThing || isListed(next, safetyLists().peopleNouns);
  }

  /** Places, pets, legends and the characters of a story ("the farmer") have no feelings to hurt. */
  private isPerson(words: readonly string[], at: number, { names, groups }: Subjects): boolean {
    const { roles, pets, titles, relations, legends } = safetyLists();
    const [word, before = "", next = ""] = [words[at], words[at - 1], words[at + 1]];
    if (isListed(word, roles) || (titles.has(before) && isNoun(word, this.table))) return true;
    if (
      groups.includes(word) ||
      FUNCTION_WORDS.has(word) ||
      isListed(word, relations, titles, legends) ||
      pets.has(before)
    )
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
    const isDoneTo = words[0].endsWith("ing") && words.some((word) => OBJECT.test(word));
    return this.isCommand(words) || isDoneTo || words.some((word) => ADDRESSES.test(word));
  }

  private isCommand(words: readonly string[]): boolean {
    const [first = "", second = "", third = ""] = words.filter((word) => !/^(?:please|just)$/.test(word));
    // "Biscuit the hamster" only looks like one.
    const tags = second === "the" && safetyLists().pets.has(third) ? [] : this.table.tags(first);
    return /^VBP?$/.test(tags[0]) || (tags.includes("VB") && FOLLOWS_COMMAND.test(second));
  }

  /** A set phrase with nothing but plain words after it: "Noah's ark in the rain". */
  private isFamiliar(words: readonly string[]): boolean {
    const text = words.join(" ");
    const [phrase] = text.match(safetyLists().familiarPhrases) ?? [];
    if (!phrase || !text.startsWith(phrase)) return false;
    return arePlain(words.slice(phrase.split(" ").length), [], false, this.senses);
  }

  /** One thing alone makes no claim. There is none if every word would make a crude title. */
  private firstThing(topic: readonly TopicWord[]): TopicWord[] {
    const { slights, beasts, harms, suggestive, perils, pets } = safetyLists();
    const words = topic.map(({ word }) => word);
    const verbs = [...verbsIn(words, this.table), ...(this.isCommand(words) ? [0] : [])];
    const merits = topic.map(({ word, vector }, at): number => {
      if (vector === undefined || isCrude(word)) return MERIT.none;
      const isThing = isNoun(word, this.table) && !verbs.includes(at);
      const isLoaded =
        !isListed(word, pets) && (ADVERB.test(word) || isFormOf(word, slights, beasts, harms, suggestive, perils));
      if (isThing) return isLoaded ? MERIT.loadedThing : MERIT.thing;
      return isLoaded ? MERIT.loadedWord : MERIT.word;
    });
    const best = Math.max(...merits);
    if (best === MERIT.none) return [];
    const start = merits.indexOf(best);
    // "Parking lot" is one thing, but "my boss's breath" is a remark.
    const end = best === MERIT.thing && merits[start + 1] === best && !words[start].endsWith("'s") ? start + 1 : start;
    // Nearly anything is innuendo when it is "my" and something is done to it.
    const isOwnedObject = words[start - 1] === "my" && verbs.includes(start - 2);
    const from = ARTICLE.test(words[start - 1]) && best === MERIT.thing && !isOwnedObject ? start - 1 : start;
    return [...topic.slice(from, end), withoutPossessive(topic[end])];
  }
}
