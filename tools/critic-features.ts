import { outputPlaces } from "../src/engine/critic.js";
import { findForm } from "../src/engine/forms.js";
import { readGrammarRules } from "../src/engine/grammar.js";
import { Lexicon } from "../src/engine/lexicon.js";
import { CorpusMemory } from "../src/engine/model/corpus-memory.js";
import type { Manifest } from "../src/engine/model/files.js";
import { StepModel, scoreOf } from "../src/engine/model/step-model.js";
import { STOP_TOKEN } from "../src/engine/model/tokens.js";
import { loadWordTable } from "../src/engine/model/word-table.js";
import { contextBefore, planPoem } from "../src/engine/plan.js";
import { readAll, type Target, targetsOf } from "../src/engine/reading.js";
import { findSettings } from "../src/engine/settings.js";
import { speakerFor } from "../src/engine/speaker.js";
import { type Topic, understandTopic } from "../src/engine/topic.js";
import { readTopic } from "../src/engine/topic-words.js";
import { findVoice } from "../src/engine/voices.js";
import { Random } from "../src/random.js";
import { remember } from "../src/remember.js";
import { type RatedQuatrain, wordsOfLines } from "./rated-quatrains.js";
import { addScaled } from "./ridge.js";

/** Each line's features start with these, which the search already weighs, so that the critic learns the rest. */
export const KNOWN_FEATURES = ["tokens", "likelihood", "surprises", "strange pairs"] as const;
const SURPRISING_NATS = 4;
const BATCH = 128;

export interface DescribedQuatrain extends RatedQuatrain {
  /** For each line: the known features, then the sum of the network's outputs as it read the line. */
  readonly features: readonly Float32Array[];
}

/** Has a model read quatrains as it would have written them. Those with a word that it lacks are left out. */
export async function describeQuatrains(
  quatrains: readonly RatedQuatrain[],
  folder: string,
  manifest: Manifest,
): Promise<DescribedQuatrain[]> {
  const table = loadWordTable(folder, manifest);
  const lexicon = new Lexicon(manifest.vocabulary, table, readGrammarRules());
  const memory = CorpusMemory.load(folder, manifest);
  const model = await StepModel.open(folder, manifest);
  const settings = findSettings();
  const speaker = speakerFor(findVoice(), undefined, settings, { authors: manifest.authors, lexicon, table });
  const places = outputPlaces(manifest.shape);
  const topics = new Map<string, Topic>();
  const blank = (): Float32Array => new Float32Array(KNOWN_FEATURES.length + places.length);
  const ofStep = blank();

  const readable = quatrains.flatMap((quatrain) => {
    const { lines, topic: asked } = quatrain;
    const topic = remember(topics, asked, () => understandTopic(readTopic(asked, table), lexicon, table));
    const words = wordsOfLines(lines, topic, lexicon);
    if (!words) return [];
    const context = { ...speaker.context, topic: topic.vector.map((part) => part * settings.strengths.topic) };
    const longSentenceShare = /[.?]$/.test(lines[1]) ? 0 : 1;
    const plan = planPoem(findForm("quatrain"), () => context, [], { ...settings, longSentenceShare }, new Random(0));
    const targets: Target[] = [...targetsOf(words, plan), { tokens: [STOP_TOKEN], context: contextBefore(plan, 0) }];
    return { ...quatrain, targets, features: lines.map(blank) };
  });

  for (let start = 0; start < readable.length; start += BATCH) {
    const batch = readable.slice(start, start + BATCH);
    const texts = batch.map(({ targets }) => targets);
    await readAll(model, texts, (text, step, { scores, state }) => {
      if (step === 0) return;
      const { targets, features } = batch[text];
      const [next, read] = [targets[step], targets[step - 1]];
      const likelihood = scoreOf(next.tokens, scores);
      const isStrange = !memory.hasPair(next.tokens, read.tokens);
      ofStep.set([1, likelihood, Math.min(0, likelihood + SURPRISING_NATS), Number(isStrange)]);
      for (let i = 0; i < places.length; i++) ofStep[KNOWN_FEATURES.length + i] = state[places[i]];
      addScaled(features[read.context.stanzaLinesBefore ?? 0], ofStep, 1);
    });
  }
  await model.close();
  return readable;
}
