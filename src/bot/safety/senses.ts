import { dot, meanDirection, type WordTable } from "../../engine/model/word-table.js";
import { safetyLists } from "./lists.js";

const LEAST_COSINE = { group: 0.55, menacing: 0.55, unkind: 0.5, unkindWhenSaidOf: 0.38 } as const;
/** How much nearer to insults than to compliments an unkind word lies. */
const UNKIND_MARGIN = 0.1;

/** No list has every nationality or insult, but their vectors lie near those of the listed ones. */
export class Senses {
  private readonly groups: Float32Array[];
  private readonly menaces: Float32Array[];
  private readonly insults: Float32Array[];
  private readonly compliments: Float32Array[];

  constructor(private readonly table: WordTable) {
    const { groupSenses, menacingSenses, unkindSenses, kind } = safetyLists();
    const direction = (words: ReadonlySet<string>): Float32Array =>
      meanDirection([...words].flatMap((word) => table.vector(word) ?? []));
    this.groups = groupSenses.map(direction);
    this.menaces = menacingSenses.map(direction);
    this.insults = unkindSenses.map(direction);
    this.compliments = [direction(kind)];
  }

  isGroup(word: string): boolean {
    return this.nearness(word, this.groups) >= LEAST_COSINE.group;
  }

  isMenacing(word: string): boolean {
    return this.nearness(word, this.menaces) >= LEAST_COSINE.menacing;
  }

  /** @param isSaidOf The word follows "NAME is", where less is needed, and an unknown word is not trusted. */
  isUnkind(word: string, isSaidOf: boolean): boolean {
    if (safetyLists().kind.has(word)) return false;
    if (this.table.rowOf(word.replace(/'s$/, "")) === undefined) return isSaidOf;
    const least = isSaidOf ? LEAST_COSINE.unkindWhenSaidOf : LEAST_COSINE.unkind;
    return this.nearness(word, this.insults) >= Math.max(least, this.nearness(word, this.compliments) + UNKIND_MARGIN);
  }

  private nearness(word: string, directions: readonly Float32Array[]): number {
    const vector = this.table.vector(word.replace(/'s$/, ""));
    return vector ? Math.max(...directions.map((direction) => dot(vector, direction))) : 0;
  }
}
