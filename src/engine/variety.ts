import { PENTAMETER_SYLLABLES } from "../prosody/meter.js";
import { mixBits, type Random } from "../random.js";
import type { Lexicon, Slot } from "./lexicon.js";
import type { SearchSettings } from "./settings.js";

/** In nats. A line that cannot do without a withheld word may still have it. */
const WITHHELD_COST = 8;

/**
 * Keeps seeds and topics from all finding the same likeliest lines. Each poem withholds some words from each syllable
 * of its lines, which costs less sense than noise would: the best of the others is still a good word, while noise lifts
 * bad ones. A word withheld from one syllable may stand at another, so even the topic's own can be withheld.
 */
export class Variety {
  private readonly contentTokens: Uint8Array;
  private readonly salt: number;
  private readonly rhymeNoise: Float32Array;

  constructor(
    { contentTokens }: Pick<Lexicon, "contentTokens">,
    private readonly settings: SearchSettings["variety"],
    random: Random,
  ) {
    this.contentTokens = contentTokens;
    this.salt = random.below(2 ** 32);
    this.rhymeNoise = new Float32Array(contentTokens.length).map(() => settings.rhymeNoise * random.normal());
  }

  /**
   * @param syllable The one on which the slot's words would end.
   * @param endsSentence Such a line is written first, with least to set it apart, so it is the likeliest to recur.
   */
  bonusesFor({ tokens, extras, opensRhyme }: Slot, syllable: number, endsSentence: boolean): Float32Array {
    const { contentTokens, rhymeNoise, settings } = this;
    const share = endsSentence ? settings.withheldInLastLine : settings.withheld;
    return new Float32Array(tokens).map((token) => {
      if (opensRhyme) return rhymeNoise[token] - this.cost(token, syllable, settings.withheldRhymes);
      // A word that closes a rhyme has few to stand in for it, and without its small words a line loses its grammar.
      return extras || !contentTokens[token] ? 0 : -this.cost(token, syllable, share);
    });
  }

  /** What it costs to end the topic's name on a syllable. Every poem has the name, so the lines around it recur most. */
  costOfName(lastToken: number, syllable: number): number {
    return this.cost(lastToken, syllable, this.settings.withheldName);
  }

  private cost(token: number, syllable: number, share: number): number {
    return mixBits(this.salt + token * PENTAMETER_SYLLABLES + syllable) < share * 2 ** 32 ? WITHHELD_COST : 0;
  }
}
