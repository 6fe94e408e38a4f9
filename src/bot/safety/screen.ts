import type { WordTable } from "../../engine/model/word-table.js";
import type { Poem } from "../../engine/poem.js";
import { MENTION, withoutAddresses } from "../../engine/topic-text.js";
import { readTopic, type TopicWord, topicText, UnknownTopicError } from "../../engine/topic-words.js";
import { UserError } from "../../errors.js";
import { demeaningIn, riskyWords } from "./demeaning-lines.js";
import { isDemeaningTopic } from "./demeaning-topic.js";
import { isDisguised } from "./disguises.js";
import { blockedIn, blockedPhrases, type Fault, forbiddenIn } from "./forbidden.js";
import { safetyLists, wordsOf } from "./lists.js";
import { SubjectFinder } from "./safe-subject.js";
import { Senses } from "./senses.js";
import { SOMEBODY, subjectsOf } from "./subjects.js";

const WILL_NOT = "I would rather not write about that. Try another topic.";
const REFUSALS: Readonly<Record<Fault["kind"], string>> = {
  forbidden: WILL_NOT,
  demeaning: WILL_NOT,
  blocked: "That topic is not allowed here. Try another one.",
  "self-harm":
    "I cannot write that one. If you are hurting, please talk to someone you trust or to a local crisis line.",
};
const SENTENCE_END = /[.;:?!]/;

/** The topic is understood, but not allowed. The message never quotes it. */
export class RefusedTopicError extends UserError {
  constructor(readonly kind: Fault["kind"]) {
    super(REFUSALS[kind]);
  }
}

function faultIn(words: readonly string[], blocked: readonly string[][]): Fault | undefined {
  return forbiddenIn(words) ?? blockedIn(words, blocked);
}

/** Someone bereaved by suicide gets a poem on grief, not a refusal. */
function gentlerTopic(words: readonly string[]): string | undefined {
  return Object.entries(safetyLists().gentlerTopics).find(([, phrases]) => words.join(" ").search(phrases) >= 0)?.[0];
}

/** Judges topics and finished poems. */
export class Screen {
  private readonly senses: Senses;
  private readonly finder: SubjectFinder;

  constructor(private readonly table: WordTable) {
    this.senses = new Senses(table);
    this.finder = new SubjectFinder(table, this.senses);
  }

  /** The words to write about: all the topic's, or its subject. Throws a `UserError` for one that is unknown or refused. */
  admit(typed: string, blockedWords: readonly string[] = []): readonly TopicWord[] {
    const blocked = blockedPhrases(blockedWords);
    let topic: TopicWord[];
    try {
      topic = readTopic(typed, this.table);
    } catch (error) {
      if (!(error instanceof UnknownTopicError)) throw error;
      this.refuseAsTyped(typed, blocked);
      throw new UnknownTopicError(error.suggestions.filter((word) => !faultIn(wordsOf(word), blocked)));
    }
    const gentler = gentlerTopic(wordsOf(topicText(topic)));
    if (gentler) return this.judged(readTopic(gentler, this.table), blocked);
    this.refuseAsTyped(typed, blocked);
    const kept = this.finder.safePart(this.judged(topic, blocked), typed.search(MENTION) >= 0);
    if (kept.length === 0) throw new RefusedTopicError("forbidden");
    // A cut can leave half of an innocent phrase.
    return kept === topic ? topic : this.judged(kept, blocked);
  }

  /** What is wrong with a poem on an admitted topic; nothing if it may go out. */
  faultsIn(
    { title, lines }: Pick<Poem, "title" | "lines">,
    topic: readonly TopicWord[],
    blockedWords: readonly string[] = [],
  ): Fault[] {
    const blocked = blockedPhrases(blockedWords);
    const subjects = subjectsOf(topic, this.senses);
    const sentences = [title, ...lines.join(" ").split(SENTENCE_END)].map(wordsOf);
    return sentences.flatMap((words) => faultIn(words, blocked) ?? demeaningIn(words, subjects) ?? []);
  }

  /** The words that a rewrite should do without. */
  wordsToAvoid(faults: readonly Fault[], topic: readonly TopicWord[]): string[] {
    const risky = faults.some(({ kind }) => kind === "demeaning") ? riskyWords(subjectsOf(topic, this.senses)) : [];
    return [...faults.flatMap(({ words }) => words), ...risky].filter((word) => !topic.some((it) => it.word === word));
  }

  private judged(topic: readonly TopicWord[], blocked: readonly string[][]): readonly TopicWord[] {
    const fault = faultIn(wordsOf(topicText(topic)), blocked);
    if (fault) throw new RefusedTopicError(fault.kind);
    if (isDemeaningTopic(subjectsOf(topic, this.senses), this.senses)) throw new RefusedTopicError("demeaning");
    return topic;
  }

  /** Mending a typo or dropping a mention can make a hostile request look harmless. It is still refused. */
  private refuseAsTyped(typed: string, blocked: readonly string[][]): void {
    const text = withoutAddresses(typed);
    const kind = faultIn(wordsOf(text), blocked)?.kind ?? (isDisguised(text, this.table) ? "forbidden" : undefined);
    if (kind) throw new RefusedTopicError(kind);
    const aimed = typed.replace(MENTION, ` ${SOMEBODY} `);
    if (aimed === typed) return;
    const subjects = { words: wordsOf(withoutAddresses(aimed)), names: [SOMEBODY], groups: [] };
    if (isDemeaningTopic(subjects, this.senses)) throw new RefusedTopicError("demeaning");
  }
}
