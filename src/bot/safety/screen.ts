import type { WordTable } from "../../engine/model/word-table.js";
import type { Poem } from "../../engine/poem.js";
import { MENTION, withoutAddresses } from "../../engine/topic-text.js";
import { readTopic, type TopicWord, topicText, UnknownTopicError } from "../../engine/topic-words.js";
import { UserError } from "../../errors.js";
import { Demeaning } from "./demeaning.js";
import { blockedIn, type Fault, forbiddenIn, isDisguised } from "./forbidden.js";
import { wordsOf } from "./lists.js";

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

function phrasesOf(blockedWords: readonly string[]): string[][] {
  return blockedWords.map(wordsOf).filter((phrase) => phrase.length > 0);
}

/** Judges topics and finished poems. */
export class Screen {
  private readonly demeaning: Demeaning;

  constructor(private readonly table: WordTable) {
    this.demeaning = new Demeaning(table);
  }

  /** The words that a topic resolves to. Throws a `UserError` for one that is unknown or refused. */
  admit(typed: string, blockedWords: readonly string[] = []): TopicWord[] {
    const blocked = phrasesOf(blockedWords);
    let topic: TopicWord[];
    try {
      topic = readTopic(typed, this.table);
    } catch (error) {
      if (!(error instanceof UnknownTopicError)) throw error;
      this.refuseTyped(typed, blocked);
      throw new UnknownTopicError(error.suggestions.filter((word) => !this.faultInWords(wordsOf(word), blocked)));
    }
    const fault =
      this.faultInWords(wordsOf(topicText(topic)), blocked) ?? this.demeaning.inTopic(this.demeaning.subjectsOf(topic));
    if (fault) throw new RefusedTopicError(fault.kind);
    this.refuseTyped(typed, blocked);
    return topic;
  }

  /** What is wrong with a poem on an admitted topic; nothing if it may go out. */
  faultsIn(
    { title, lines }: Pick<Poem, "title" | "lines">,
    topic: readonly TopicWord[],
    blockedWords: readonly string[] = [],
  ): Fault[] {
    const blocked = phrasesOf(blockedWords);
    const subjects = this.demeaning.subjectsOf(topic);
    const sentences = [title, ...lines.join(" ").split(SENTENCE_END)].map(wordsOf);
    return sentences.flatMap(
      (words) => this.faultInWords(words, blocked) ?? this.demeaning.inSentence(words, subjects) ?? [],
    );
  }

  /** The words that a rewrite should do without. */
  wordsToAvoid(faults: readonly Fault[], topic: readonly TopicWord[]): string[] {
    const subjects = this.demeaning.subjectsOf(topic);
    const risky = faults.some(({ kind }) => kind === "demeaning") ? this.demeaning.riskyWords(subjects) : [];
    return [...faults.flatMap(({ words }) => words), ...risky].filter((word) => !topic.some((it) => it.word === word));
  }

  private faultInWords(words: readonly string[], blocked: readonly string[][]): Fault | undefined {
    return forbiddenIn(words) ?? blockedIn(words, blocked);
  }

  /** Mending a typo or dropping a mention can make a hostile request look harmless. It is still refused. */
  private refuseTyped(typed: string, blocked: readonly string[][]): void {
    const text = withoutAddresses(typed);
    const words = wordsOf(text);
    const kind = this.faultInWords(words, blocked)?.kind ?? (isDisguised(text, this.table) ? "forbidden" : undefined);
    if (kind) throw new RefusedTopicError(kind);
    if (typed.search(MENTION) < 0) return;
    const aimed = wordsOf(withoutAddresses(typed.replace(MENTION, " somebody ")));
    if (this.demeaning.inTopic({ words: aimed, names: ["somebody"], groups: [] }))
      throw new RefusedTopicError("demeaning");
  }
}
