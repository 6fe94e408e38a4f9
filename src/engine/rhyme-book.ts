import { loadLearnedRhymes } from "../prosody/learned-rhymes.js";
import { isPerfectRhyme } from "../prosody/rhyme.js";
import { remember } from "../remember.js";
import type { Grammar } from "./grammar.js";
import type { Lexicon, Word } from "./lexicon.js";

export type RhymeWord = Word & Required<Pick<Word, "rhyme">>;

export interface Partner {
  readonly word: RhymeWord;
  /** How often poets rhymed the two. */
  readonly uses: number;
}

/** The words that may end a line, and what each rhymes with perfectly today. */
export class RhymeBook {
  readonly words: readonly RhymeWord[];
  private readonly bySound = new Map<string, RhymeWord[]>();
  private readonly partnerLists = new Map<Word, Partner[]>();
  private readonly learned = loadLearnedRhymes();

  constructor(
    private readonly lexicon: Lexicon,
    grammar: Grammar,
  ) {
    this.words = lexicon.rhymeWords.filter((word): word is RhymeWord => grammar.allowsBefore(word, "LINE"));
    for (const word of this.words) remember(this.bySound, word.rhyme.sound, () => []).push(word);
    for (const word of this.words) {
      const used = this.learned.partners(word.key);
      const partners = this.sounding(word).filter((other) => used.has(other.key) && this.rhyme(word, other));
      this.partnerLists.set(
        word,
        partners.map((other) => ({ word: other, uses: used.get(other.key) ?? 0 })),
      );
    }
  }

  /** Every word with the same rhyme sound, the word itself among them. */
  sounding(word: RhymeWord): readonly RhymeWord[] {
    return this.bySound.get(word.rhyme.sound) ?? [];
  }

  rhyme(a: RhymeWord, b: RhymeWord): boolean {
    return isPerfectRhyme(a.rhyme, b.rhyme) && a.stem !== b.stem;
  }

  /** The perfect rhymes that poets have used. */
  partners(word: Word): readonly Partner[] {
    return this.partnerLists.get(word) ?? [];
  }

  /** How often it ends a line of the corpus. */
  endings(word: Word): number {
    return this.lexicon.vocabulary[word.tokens[0]][2];
  }

  uses(a: Word, b: Word): number {
    return this.learned.count(a.key, b.key);
  }
}
