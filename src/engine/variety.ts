import type { Random } from "../random.js";
import type { Lexicon, Slot } from "./lexicon.js";
import type { SearchSettings } from "./settings.js";

/** In nats. A line that cannot do without a withheld word may still have it. */
const WITHHELD_COST = 8;

/**
 * Keeps seeds and topics from all finding the same likeliest lines. Each poem does without some words, which costs less
 * sense than noise would: the best of the others is still a good word, while noise lifts bad ones.
 */
export class Variety {
  /** Per token: the smallest share of withheld words that includes it. */
  private readonly lots: Float32Array;
  private readonly rhymeNoise: Float32Array;

  constructor(
    { contentTokens }: Pick<Lexicon, "contentTokens">,
    topicTokens: readonly number[],
    private readonly settings: SearchSettings["variety"],
    random: Random,
  ) {
    // Without its small words a poem would lose its grammar.
    this.lots = new Float32Array(contentTokens).map((isContent) => (isContent ? random.next() : 1));
    for (const token of topicTokens) this.lots[token] = 1;
    this.rhymeNoise = this.lots.map(() => settings.rhymeNoise * random.normal());
  }

  /** @param endsSentence Such a line is written first, with least to set it apart, so it is the likeliest to recur. */
  bonusesFor({ tokens, extras, opensRhyme }: Slot, endsSentence: boolean): Float32Array {
    const { lots, rhymeNoise, settings } = this;
    let share = endsSentence ? settings.withheldInLastLine : settings.withheld;
    // A word that closes a rhyme has few others to stand in for it.
    if (extras) share = opensRhyme ? settings.withheldRhymes : 0;
    return new Float32Array(tokens).map(
      (token) => (opensRhyme ? rhymeNoise[token] : 0) - (lots[token] < share ? WITHHELD_COST : 0),
    );
  }
}
