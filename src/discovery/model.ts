import type { Scheme } from "../prosody/scheme.js";

export interface Finding {
  readonly scheme: Scheme;
  /** The model's own probability for that scheme. */
  readonly confidence: number;
  /** The stanza numbered across its poem, so that a number used earlier is a rhyme with an earlier stanza. */
  readonly poemScheme?: Scheme;
}

export interface FitOptions {
  /** Whether words that are spelled alike are taken to rhyme at the start. */
  readonly init?: "spelling" | "uniform";
  /** Known schemes, in place of the shipped list. The paper's models choose among them; the best one only leans. */
  readonly schemes?: readonly Scheme[];
  /** Called after each round, with the most rounds that there can be. */
  readonly onRound?: (done: number, most: number) => void;
}
