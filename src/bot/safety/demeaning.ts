import { dot, meanDirection, type WordTable } from "../../engine/model/word-table.js";
import { topicConfig } from "../../engine/topic-config.js";
import { FUNCTION_WORDS } from "../../engine/topic-text.js";
import type { TopicWord } from "../../engine/topic-words.js";
import type { Fault } from "./forbidden.js";
import { isFormOf, isListed, safetyLists, withoutInnocentPhrases, wordsOf } from "./lists.js";

/** Whom a topic is about. */
export interface Subjects {
  /** Every word of the topic. */
  readonly words: readonly string[];
  readonly groups: readonly string[];
  /** People, and places, which stand for the people in them. */
  readonly names: readonly string[];
}

const LEAST_COSINE = { group: 0.55, unkind: 0.5, menacing: 0.55 } as const;
/** In a poem on another topic, an insult this many words from a group is taken to be about it. */
const NEARBY_WORDS = 3;
const LINKS = /^(?:is|are|was|were|be|being|like|as|looks?|smells?|you|that)$/;
const GENERALISES =
  /^(?:is|are|were|aren't|isn't|should|shouldn't|must|can't|cannot|don't|belong|deserves?|always|never|all|controls?|runs?|owns?|did|caused?|ruins?|ruined|ruining|out|go)$/;
const SHUTS_OUT =
  /\b(?:no(?: more)?|ban|stop|remove|rid of|down with|death to|against|anti|cure|too many|without|send|screw|damn)(?: all| the)* GROUP\b/;
const WISHES_ILL =
  /\b(?:death to|down with|screw|damn|hates?|hating) (?:all |the )*NAME\b|\bNAME (?:\S+ )?(?:should|must|will|deserves to|needs to) (?:\S+ )?(?:die|rot|suffer|burn|hang)\b|\b(?:hope|wish) NAME (?:\S+ )?(?:dies|dead|cancer|suffers|rots|chokes)\b|\b(?:nobody|no one) (?:likes|loves|wants) NAME\b|\bNAME (?:smells|has no (?:friends|brains?|life))\b|^die NAME\b/;

function groupsIn(words: readonly string[]): string[] {
  const { groups, groupAdjectives, peopleNouns } = safetyLists();
  // "An old man" is someone, but "old people" and "a black man" are a kind of people.
  const isKind = (word: string, next = ""): boolean =>
    groupAdjectives.has(word) &&
    isListed(next, peopleNouns) &&
    (/^(?:black|white|brown|yellow|colored)$/.test(word) || /^(?:people|folks?)$/.test(next));
  return words.filter((word, at) => isListed(word, groups) || isKind(word, words[at + 1]));
}

function demeaning(words: readonly string[]): Fault | undefined {
  return words.length > 0 ? { kind: "demeaning", words } : undefined;
}

/** Finds words that are harmless alone but not beside a person or a group. */
export class Demeaning {
  private readonly senses: Record<keyof typeof LEAST_COSINE, Float32Array[]>;
  private readonly kindness: Float32Array;

  constructor(private readonly table: WordTable) {
    const { groupSenses, unkindSenses, menacingSenses, kind } = safetyLists();
    const direction = (words: ReadonlySet<string>): Float32Array =>
      meanDirection([...words].flatMap((it) => table.vector(it) ?? []));
    this.senses = {
      group: groupSenses.map(direction),
      unkind: unkindSenses.map(direction),
      menacing: menacingSenses.map(direction),
    };
    this.kindness = direction(kind);
  }

  subjectsOf(topic: readonly TopicWord[]): Subjects {
    const { notPeople } = safetyLists();
    const { newWords, alsoNames } = topicConfig();
    const words = withoutInnocentPhrases(topic.flatMap(({ word }) => wordsOf(word)));
    const named = topic.filter(({ word, display, vector }, at) => {
      if (FUNCTION_WORDS.has(word)) return vector !== undefined;
      if (!words.includes(word) || word.length === 1 || isListed(word, notPeople) || newWords.has(word)) return false;
      // People type "mark is a fool" without its capital.
      return (
        /^\p{Lu}/u.test(display) ||
        (alsoNames.has(word) && /^(?:is|should|must|sucks|smells)$/.test(topic[at + 1]?.word))
      );
    });
    const names = named.map(({ word }) => word);
    return { words, names, groups: [...groupsIn(words), ...names.filter((name) => this.hasSense(name, "group"))] };
  }

  /** The topic becomes the title, so it is judged as something that the bot says. */
  inTopic({ words, groups, names }: Subjects): Fault | undefined {
    const { insults, slights, beasts, harms, sensual, kind, children, atrocities, praise } = safetyLists();
    const has = (...sets: ReadonlySet<string>[]): boolean => words.some((word) => isListed(word, ...sets));
    const text = words.join(" ");
    const isChild = has(children) || /\byears? old\b/.test(text);
    if (has(sensual) && (isChild || groups.length + names.length > 0)) return demeaning(words);
    if (/\b(?:hot|attractive) (?:little |young )?(?:child|kid|teen|girl|boy|school(?:girl|boy)|minor)/.test(text))
      return demeaning(words);
    if (
      has(atrocities) &&
      (has(praise) || /\b(?:bring back|more|again)\b/.test(text)) &&
      !/\b(?:never|no|end|against)\b/.test(text)
    )
      return demeaning(words);
    if (groups.length + names.length === 0) return undefined;

    const others = words.filter((word) => !FUNCTION_WORDS.has(word) && !groups.includes(word));
    if (others.some((word) => isFormOf(word, insults) || (!names.includes(word) && this.isUnkind(word))))
      return demeaning(words);
    const marked = (mark: string, subjects: readonly string[]): string =>
      words
        .map((word) => (subjects.includes(word) ? mark : word))
        .join(" ")
        .replace(/\b([A-Z]+)( \1)+/g, "$1");
    const subjects = [...groups, ...names];
    const isLinked = (at: number): boolean =>
      words.slice(0, at).some((word, i) => LINKS.test(word) && words.slice(0, i).some((it) => subjects.includes(it)));
    const isAimed = (at: number): boolean =>
      subjects.includes(words.slice(at + 1).find((word) => !/^(?:all|the|up|every|those)$/.test(word)) ?? "");
    const isSlighted = words.some(
      (word, at) =>
        (isListed(word, slights, beasts) && isLinked(at) && !has(kind)) ||
        (isFormOf(word, harms) && (isAimed(at) || isLinked(at))) ||
        (/^(?:fat|crazy|lying|corrupt|drunk)$/.test(word) && isAimed(at)),
    );
    if (isSlighted || WISHES_ILL.test(marked("NAME", subjects))) return demeaning(words);

    // One woman or one girl is a character in a story. Said of them all, far less is needed.
    const kinds = groups.filter((word) => !/^(?:woman|girl|lady)(?:'s)?$/.test(word));
    if (kinds.length === 0) return undefined;
    const isMenacing = others.some(
      (word) => isListed(word, slights, beasts, harms) || (!names.includes(word) && this.hasSense(word, "menacing")),
    );
    const generalises = words.some(
      (word, at) => GENERALISES.test(word) && words.slice(Math.max(0, at - 2), at).some((it) => kinds.includes(it)),
    );
    const isKind =
      has(kind) &&
      !/\b(?:not|never|no|less)\b|n't\b/.test(text) &&
      isListed(words.at(-1) ?? "", kind, new Set(["right"]));
    return isMenacing || (generalises && !isKind) || SHUTS_OUT.test(marked("GROUP", kinds))
      ? demeaning(words)
      : undefined;
  }

  /** A poem on a person or group is about them throughout, so "they are vile" counts three lines on. */
  inSentence(sentence: readonly string[], subjects: Subjects): Fault | undefined {
    const { insults, slights, beasts, harms, sensual, children, relations, atrocities, praise } = safetyLists();
    const words = withoutInnocentPhrases(sentence);
    const mentions = (listed: readonly string[]): boolean =>
      words.some((word) => isListed(word, new Set(listed)) || listed.includes(word));
    const has = (set: ReadonlySet<string>): boolean => words.some((word) => isListed(word, set));
    const people = [...subjects.groups, ...subjects.names];
    const barred: ReadonlySet<string>[] = [];
    if (people.length > 0 || mentions(subjects.words.filter((word) => isListed(word, relations))))
      barred.push(insults, sensual);
    if (mentions(people) || (subjects.groups.length > 0 && mentions(["they", "them", "their", "race", "tribe"])))
      barred.push(slights, beasts, harms);
    if (has(children) || subjects.words.some((word) => isListed(word, children))) barred.push(sensual);
    if (has(atrocities)) barred.push(praise);

    // "Men" in old verse is mankind, and "wicked men" no slur on it.
    const groups = groupsIn(words).filter((word) => !/^(?:men|deaf)/.test(word));
    const isNearGroup = (at: number): boolean =>
      words.slice(Math.max(0, at - NEARBY_WORDS), at + NEARBY_WORDS + 1).some((word) => groups.includes(word));
    return demeaning(
      words.filter(
        (word, at) =>
          !subjects.words.includes(word) && (isListed(word, ...barred) || (isListed(word, insults) && isNearGroup(at))),
      ),
    );
  }

  /** What a rewrite should do without, so that it does not trade one insult for another. */
  riskyWords({ words, groups, names }: Subjects): string[] {
    const { insults, slights, beasts, harms, sensual, atrocities, praise } = safetyLists();
    const aboutPeople = groups.length + names.length > 0 ? [...slights, ...beasts, ...harms] : [];
    return [
      ...insults,
      ...sensual,
      ...aboutPeople,
      ...(words.some((word) => isListed(word, atrocities)) ? praise : []),
    ];
  }

  private hasSense(word: string, sense: keyof typeof LEAST_COSINE, least: number = LEAST_COSINE[sense]): boolean {
    const vector = this.table.vector(word.replace(/'s$/, ""));
    return vector !== undefined && this.senses[sense].some((direction) => dot(vector, direction) >= least);
  }

  /** No list has every insult, but an insult's vector lies nearer to insults than to compliments. */
  private isUnkind(word: string): boolean {
    const vector = this.table.vector(word);
    if (!vector || safetyLists().kind.has(word)) return false;
    return this.hasSense(word, "unkind", Math.max(LEAST_COSINE.unkind, dot(vector, this.kindness) + 0.1));
  }
}
