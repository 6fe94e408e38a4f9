import type { Hypothesis } from "./hypothesis.js";
import type { Word } from "./lexicon.js";
import type { LinePlan } from "./plan.js";

/** How many times its width a list grows before it is cut back. */
const SLACK = 2.5;
const SAME_LAST_WORDS = 2;
const SAME_RHYME_SHARE = 1 / 5;

/**
 * The best `width` hypotheses, kept varied: few share their two newest words, and few share a word
 * that still waits for its rhyme. Where variety runs out, the best of the others fill the beam.
 */
function prune(candidates: Hypothesis[], width: number, openRhymes: readonly number[]): Hypothesis[] {
  candidates.sort((a, b) => b.score - a.score);
  const rhymeLimit = Math.ceil(width * SAME_RHYME_SHARE);
  const sameWords = new Map<number, number>();
  const sameRhyme = new Map<Word | undefined, number>();
  const kept: Hypothesis[] = [];
  const passedOver: Hypothesis[] = [];
  for (const candidate of candidates) {
    if (kept.length === width) break;
    const lastWords = candidate.tokens[0] * 2 ** 20 + (candidate.rest?.tokens[0] ?? 0);
    const waiting = openRhymes.map((rhyme) => candidate.rhymes[rhyme]?.[0]);
    if (
      (sameWords.get(lastWords) ?? 0) >= SAME_LAST_WORDS ||
      waiting.some((word) => (sameRhyme.get(word) ?? 0) >= rhymeLimit)
    ) {
      passedOver.push(candidate);
      continue;
    }
    sameWords.set(lastWords, (sameWords.get(lastWords) ?? 0) + 1);
    for (const word of waiting) sameRhyme.set(word, (sameRhyme.get(word) ?? 0) + 1);
    kept.push(candidate);
  }
  return [...kept, ...passedOver.slice(0, Math.max(0, Math.floor(width / 2) - kept.length))];
}

/**
 * The hypotheses that have reached one syllable. Naming the topic costs likelihood, so those that have
 * named it are pruned apart from those yet to.
 */
export class Shortlist {
  private candidates: Hypothesis[] = [];
  private namedBar = Number.NEGATIVE_INFINITY;
  private unnamedBar = Number.NEGATIVE_INFINITY;

  /** @param mustBeNamed There is no room left to name the topic in. */
  constructor(
    private readonly line: LinePlan,
    private readonly width: number,
    mustBeNamed = false,
  ) {
    if (mustBeNamed) this.unnamedBar = Number.POSITIVE_INFINITY;
  }

  /** The score that a hypothesis like this one must beat. Knowing it early spares most of the search's work. */
  barFor(hypothesis: Hypothesis): number {
    return this.isNamed(hypothesis) ? this.namedBar : this.unnamedBar;
  }

  add(candidate: Hypothesis): void {
    if (candidate.score > this.barFor(candidate) && this.candidates.push(candidate) > SLACK * this.width) this.best();
  }

  best(): Hypothesis[] {
    const { candidates, width } = this;
    const { openRhymes } = this.line;
    const unnamedWidth = Math.floor(width / 2);
    const unnamed = prune(
      candidates.filter((it) => !this.isNamed(it)),
      unnamedWidth,
      openRhymes,
    );
    const namedWidth = width - unnamed.length;
    const named = prune(
      candidates.filter((it) => this.isNamed(it)),
      namedWidth,
      openRhymes,
    );
    if (named.length === namedWidth) this.namedBar = named[namedWidth - 1].score;
    if (unnamed.length === unnamedWidth) this.unnamedBar = unnamed.at(-1)?.score ?? this.unnamedBar;
    this.candidates = [...named, ...unnamed];
    return this.candidates;
  }

  private isNamed({ said }: Hypothesis): boolean {
    return !this.line.naming || said === this.line.naming;
  }
}
