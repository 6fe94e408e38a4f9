import { remember } from "../remember.js";
import type { Hypothesis } from "./hypothesis.js";
import { type Slot, slotsOf, type Word } from "./lexicon.js";
import type { LinePlan } from "./plan.js";
import type { RhymeBook, RhymeWord } from "./rhyme-book.js";
import type { SearchSettings } from "./settings.js";

/** Past this many uses in the corpus a pair starts to sound worn out. */
const WORN_FROM_USES = 150;
/** The commonest end words come with lines that suit any topic, so the search would settle for those. */
const STALE_FROM_ENDINGS = 200;
const AMPLE_PARTNER_USES = 300;

/** Which words may end each line, given the end words of the lines after it. */
export class LineEndings {
  private readonly drawnWords: ReadonlySet<Word>;
  private readonly openers = new Map<number, Slot[]>();
  private readonly closers = new Map<readonly RhymeWord[], Slot[]>();

  /** @param drawn By rhyme number: the sampler's words. */
  constructor(
    private readonly book: RhymeBook,
    private readonly plan: readonly LinePlan[],
    private readonly drawn: readonly (readonly RhymeWord[])[],
    private readonly settings: SearchSettings,
  ) {
    this.drawnWords = new Set(drawn.flat());
  }

  slots(hypothesis: Hypothesis, line: number): Slot[] {
    const { rhyme } = this.plan[line];
    const later = hypothesis.rhymes[rhyme];
    if (this.settings.rhymes === "fixed") return slotsOf([this.drawn[rhyme][later?.length ?? 0]]);
    if (later) return remember(this.closers, later, () => this.closing(later));
    const size = this.plan.filter((other) => other.rhyme === rhyme).length;
    return remember(this.openers, size, () => this.opening(size).map((slot) => ({ ...slot, opensRhyme: true })));
  }

  /** No sound serves two rhymes of one poem. */
  allows(hypothesis: Hypothesis, line: number, word: Word): boolean {
    return hypothesis.rhymes.every(
      (words, rhyme) => rhyme === this.plan[line].rhyme || words?.[0].rhyme.sound !== word.rhyme?.sound,
    );
  }

  private opening(size: number): Slot[] {
    const { book, settings } = this;
    const onsets = (word: Word): number => new Set(book.partners(word).map((it) => it.word.rhyme.onset)).size;
    const words = book.words.filter((word) => (size === 2 ? book.partners(word).length > 0 : onsets(word) > size));
    return this.withExtras(words, (word) => {
      const uses = book.partners(word).reduce((sum, it) => sum + Math.min(it.uses, AMPLE_PARTNER_USES / 5), 0);
      return settings.weights.rhymePartners * Math.log(Math.min(1, uses / AMPLE_PARTNER_USES / (size - 1)));
    });
  }

  private closing(later: readonly RhymeWord[]): Slot[] {
    const { book } = this;
    const { usedRhyme, wornRhyme } = this.settings.weights;
    const words = book.sounding(later[0]).filter((word) => later.every((other) => book.rhyme(word, other)));
    return this.withExtras(words, (word) => {
      const uses = book.uses(word, later[later.length - 1]);
      return (uses > 0 ? 0 : -usedRhyme) - wornRhyme * Math.log(Math.max(1, uses / WORN_FROM_USES));
    });
  }

  private withExtras(words: readonly Word[], extraOf: (word: Word) => number): Slot[] {
    const guide = (word: Word): number => (this.drawnWords.has(word) ? this.settings.weights.drawnRhyme : 0);
    const staleness = (word: Word): number =>
      this.settings.weights.rhymeRarity * Math.log(Math.max(1, this.book.endings(word) / STALE_FROM_ENDINGS));
    return slotsOf(words).map((slot) => ({
      ...slot,
      extras: Float32Array.from(slot.words, (word) => extraOf(word) + guide(word) - staleness(word)),
    }));
  }
}
