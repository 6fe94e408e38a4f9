import { existsSync } from "node:fs";
import { join } from "node:path";
import type { PlacedWord } from "./hypothesis.js";
import { type Context, type Label, turnedForwards } from "./model/context.js";
import { type Manifest, readManifest } from "./model/files.js";
import { type Runtime, StepModel, scoreOf } from "./model/step-model.js";
import { SPECIAL_TOKENS, UNKNOWN } from "./model/tokens.js";
import { meanDirection } from "./model/word-table.js";
import type { LinePlan } from "./plan.js";
import { readAll, targetsOf } from "./reading.js";

export const CRITIC_FOLDER = "critic";
const UNKNOWN_TOKEN: number = SPECIAL_TOKENS.indexOf(UNKNOWN);
/** A reader forgives many mild surprises sooner than one bad one, so what lies below this counts again. */
const JARRING = { below: -6, share: 0.7 };
/** The share of a word's rarity that is forgiven, or the blandest stanza would always win. */
const RARITY_SHARE = 0.35;

/** A second, smaller network that reads forwards, and so trips over joins that the writer could not see. */
export class Critic {
  /** Per token of the writer's: the critic's own, and what to add to its score. */
  private readonly tokens: Int32Array;
  private readonly unknownShares: Float32Array;
  private readonly authors: readonly number[];

  private constructor(
    private readonly model: StepModel,
    own: Manifest,
    writer: Manifest,
  ) {
    const ids = new Map(own.vocabulary.map(([text], token) => [text, token]));
    this.tokens = Int32Array.from(writer.vocabulary, ([text]) => ids.get(text) ?? UNKNOWN_TOKEN);
    const isUnknown = (token: number): boolean => this.tokens[token] === UNKNOWN_TOKEN;
    const unknown = writer.vocabulary.reduce((sum, [, count], token) => sum + (isUnknown(token) ? count + 1 : 0), 0);
    this.unknownShares = Float32Array.from(writer.vocabulary, ([, count], token) =>
      isUnknown(token) ? Math.log((count + 1) / unknown) : 0,
    );
    this.authors = writer.authors.map((author) => own.authors.indexOf(author));
  }

  /** A model need not have one. */
  static async open(model: string, writer: Manifest, runtime: Runtime): Promise<Critic | undefined> {
    const folder = join(model, CRITIC_FOLDER);
    if (!existsSync(folder)) return undefined;
    const manifest = readManifest(folder);
    return new Critic(await StepModel.open(folder, manifest, runtime), manifest, writer);
  }

  /**
   * In nats; higher is better.
   * @param passages Whole sentences, all on the same lines of the plan.
   */
  async judge(
    passages: readonly (readonly PlacedWord[])[],
    plan: readonly LinePlan[],
    logFrequencies: Float32Array,
  ): Promise<number[]> {
    const voice = this.voiceOf(plan[0].context);
    const originals = passages.map((words) => turnedForwards(targetsOf(words, plan)));
    const texts = originals.map((text) =>
      text.map(({ tokens, context }) => ({
        tokens: tokens.map((it) => this.tokens[it]),
        context: { ...context, ...voice },
      })),
    );
    const verdicts = passages.map(() => 0);
    await readAll(this.model, texts, (text, step, { scores }) => {
      const { tokens } = originals[text][step];
      const score = scoreOf(texts[text][step].tokens, scores) + scoreOf(tokens, this.unknownShares);
      const rarity = tokens[0] < SPECIAL_TOKENS.length ? 0 : -scoreOf(tokens, logFrequencies);
      verdicts[text] += score + JARRING.share * Math.min(0, score - JARRING.below) + RARITY_SHARE * rarity;
    });
    return verdicts;
  }

  close(): Promise<void> {
    return this.model.close();
  }

  private voiceOf({ labels = [], topic }: Context): Context {
    const own = labels.map(([index, strength]): Label => [this.authors[index], strength]);
    return { labels: own.filter(([index]) => index >= 0), topic: topic && meanDirection([topic]) };
  }
}
