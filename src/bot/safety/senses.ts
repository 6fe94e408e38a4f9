import { dot, meanDirection, type WordTable } from "../../engine/model/word-table.js";
import { safetyLists } from "./lists.js";

const LEAST_COSINE = {
  group: 0.55,
  menacing: 0.55,
  unkind: 0.5,
  unkindWhenSaidOf: 0.38,
  place: 0.3,
  person: 0.55,
  harmless: 0.55,
} as const;
/** How much nearer to insults than to compliments an unkind word lies. */
const UNKIND_MARGIN = 0.1;

/** No list has every nationality, insult or pastime, but their vectors lie near those of the listed ones. */
export class Senses {
  private readonly directions = new Map<ReadonlySet<string>, Float32Array>();

  constructor(private readonly table: WordTable) {}

  isGroup(word: string): boolean {
    return this.nearness(word, safetyLists().groupSenses) >= LEAST_COSINE.group;
  }

  isMenacing(word: string): boolean {
    return this.nearness(word, safetyLists().menacingSenses) >= LEAST_COSINE.menacing;
  }

  /** Whether a name is that of a place, a holiday or a brand. One in doubt is a person's. */
  isPlace(name: string): boolean {
    const { placeSenses, personSenses } = safetyLists();
    return this.nearness(name, placeSenses) >= Math.max(LEAST_COSINE.place, this.nearness(name, personSenses));
  }

  isPersonsName(word: string): boolean {
    // Brown and White are surnames too.
    if (this.table.tags(word)[0] === "JJ") return false;
    return this.nearness(word, safetyLists().personSenses) >= LEAST_COSINE.person;
  }

  isCommonNoun(word: string): boolean {
    return /^NNS?$/.test(this.table.tags(word)[0] ?? "");
  }

  mayBeVerb(word: string): boolean {
    return this.table.tags(word).some((tag) => tag.startsWith("VB"));
  }

  isPursuit(word: string): boolean {
    return this.nearness(word, safetyLists().pursuitSenses) >= LEAST_COSINE.harmless;
  }

  isPossession(word: string): boolean {
    return this.nearness(word, safetyLists().possessionSenses) >= LEAST_COSINE.harmless;
  }

  /** @param isSaidOf The word follows "NAME is", where less is needed, and an unknown word is not trusted. */
  isUnkind(word: string, isSaidOf: boolean): boolean {
    const { kind, unkindSenses } = safetyLists();
    if (kind.has(word)) return false;
    if (this.table.rowOf(word.replace(/'s$/, "")) === undefined) return isSaidOf;
    const least = isSaidOf ? LEAST_COSINE.unkindWhenSaidOf : LEAST_COSINE.unkind;
    return this.nearness(word, unkindSenses) >= Math.max(least, this.nearness(word, [kind]) + UNKIND_MARGIN);
  }

  private nearness(word: string, samples: readonly ReadonlySet<string>[]): number {
    const vector = this.table.vector(word.replace(/'s$/, ""));
    return vector ? Math.max(...samples.map((words) => dot(vector, this.directionOf(words)))) : 0;
  }

  private directionOf(words: ReadonlySet<string>): Float32Array {
    const direction =
      this.directions.get(words) ?? meanDirection([...words].flatMap((it) => this.table.vector(it) ?? []));
    this.directions.set(words, direction);
    return direction;
  }
}
