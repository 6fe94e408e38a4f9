import type { WordTable } from "../../engine/model/word-table.js";
import type { Poem, PoemRequest, PoemWriter } from "../../engine/poem.js";
import { topicText } from "../../engine/topic-words.js";
import { UserError } from "../../errors.js";
import { hashText } from "../../random.js";
import { blockedPhrases } from "./forbidden.js";
import { Screen } from "./screen.js";

export const MOST_REWRITES = 3;

/** A writer whose poems may be posted: it screens the topic, the title and the lines. */
export class SafeWriter implements PoemWriter {
  private readonly screen: Screen;

  constructor(
    private readonly writer: PoemWriter,
    table: WordTable,
  ) {
    this.screen = new Screen(table);
  }

  /**
   * Throws a `UserError`, whose message is safe to show, if the topic is unknown or refused. It writes nothing.
   * A topic that passes may still be cut down, so show `shown(topic)` or the poem's `topic`, never the typed one.
   */
  check(topic: string, blockedWords: readonly string[] = []): void {
    this.screen.admit(topic, blockedWords);
  }

  /** The topic as it may be shown, which is the `topic` that its poem will have. Throws as `check` does. */
  shown(topic: string, blockedWords: readonly string[] = []): string {
    return topicText(this.screen.admit(topic, blockedWords));
  }

  /**
   * The writer's own poem if it passes, or else a rewrite. Either way `seed` is the first one, so that
   * asking again with it gives the same poem, and `topic` is the part that was written about, which is safe to show.
   */
  async write(request: PoemRequest, blockedWords: readonly string[] = []): Promise<Poem> {
    const topic = this.screen.admit(request.topic, blockedWords);
    // The screen may have cut the topic down, and the writer must see no more than it kept.
    const admitted = { ...request, topic: topicText(topic) };
    const blocked = blockedPhrases(blockedWords).flatMap((phrase) => (phrase.length === 1 ? phrase : []));
    const avoid = new Set([...(request.avoid ?? []), ...blocked]);
    let poem = await this.writer.write(avoid.size > 0 ? { ...admitted, avoid: [...avoid] } : admitted);
    const { seed } = poem;
    let { ms } = poem;
    for (let rewrite = 1; ; rewrite++) {
      const faults = this.screen.faultsIn(poem, topic, blockedWords);
      if (faults.length === 0) return { ...poem, topic: admitted.topic, seed, ms };
      if (rewrite > MOST_REWRITES)
        throw new UserError("I could not write a poem on that which I would want to share. Try another topic.");
      for (const word of this.screen.wordsToAvoid(faults, topic)) avoid.add(word);
      poem = await this.writer.write({ ...admitted, seed: hashText(`${seed} ${rewrite}`), avoid: [...avoid] });
      ms += poem.ms;
    }
  }
}
