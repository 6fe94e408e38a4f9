import { PENTAMETER_SYLLABLES } from "../prosody/meter.js";
import type { Random } from "../random.js";
import type { Lexicon } from "./lexicon.js";
import type { Context } from "./model/context.js";
import type { StepModel } from "./model/step-model.js";
import { STOP_TOKEN } from "./model/tokens.js";
import { meanDirection, type WordTable } from "./model/word-table.js";
import type { Topic } from "./topic.js";

/** A noun nearer than `most` is more often the topic's rival, as "summer" is winter's, than a side of it. */
const FACET_COSINE = { least: 0.2, most: 0.7 };
const FACETS = 16;
/** How much of a noun's likelihood with no topic is held against it. */
const COMMONNESS = 0.7;
const NOUN_TAG = /^NNS?$/;

interface Sources {
  readonly model: StepModel;
  readonly lexicon: Lexicon;
  readonly table: WordTable;
}

/** The vectors of the nouns that the network most expects in verse on a topic: "sleet" for winter, "crust" for pizza. */
export async function findFacets(topic: Topic, voice: Context, sources: Sources): Promise<Float32Array[]> {
  const { model, lexicon, table } = sources;
  const lineEnd = { ...voice, syllable: PENTAMETER_SYLLABLES, lineLength: PENTAMETER_SYLLABLES, regular: true };
  const contexts = [{ ...lineEnd, topic: topic.vector }, lineEnd];
  const rows = contexts.map(() => ({ tokens: [STOP_TOKEN] }));
  const [onTopic, onAny] = await model.step(rows, contexts, (_, { scores }) => scores.slice());
  const lift = (token: number): number => onTopic[token] - COMMONNESS * onAny[token];
  const { cosines } = topic;
  return [...cosines.keys()]
    .filter((token) => cosines[token] > FACET_COSINE.least && cosines[token] < FACET_COSINE.most)
    .filter((token) => NOUN_TAG.test(lexicon.wordsByToken[token][0]?.tags[0]))
    .sort((a, b) => lift(b) - lift(a))
    .slice(0, FACETS)
    .map((token) => table.vector(lexicon.wordsByToken[token][0].key))
    .filter((vector) => vector !== undefined);
}

/** Gives the topic's unit vector leaning towards another facet each time, or upright once they run out. */
export function leaningTopics(
  topic: Topic,
  facets: readonly Float32Array[],
  lean: number,
  random: Random,
): () => Float32Array {
  const unused = [...facets];
  return () => {
    const drawn = unused.splice(random.below(unused.length), 1);
    return meanDirection([topic.vector, ...drawn.map((facet) => facet.map((part) => part * lean))]);
  };
}
