import type { Search } from "./beam.js";
import { type Hypothesis, type PlacedWord, wordsOf } from "./hypothesis.js";
import { scoreSentences, sentencesOf } from "./sentence-scores.js";

const FINALISTS = 16;

/**
 * The best of the finished poems. In a single stanza of two sentences, a finalist gains by how much
 * likelier they are together than apart, since couplets that share only a rhyme are the commonest fault.
 */
export async function chooseBest(
  { model, plan, settings }: Search,
  beam: readonly Hypothesis[],
): Promise<PlacedWord[]> {
  const finalists = beam.toSorted((a, b) => b.score - a.score).slice(0, FINALISTS);
  const poems = finalists.map(wordsOf);
  if (settings.weights.connection === 0 || sentencesOf(poems[0]).length !== 2) return poems[0];
  const scores = await scoreSentences(
    model,
    poems.flatMap((words) => [words, ...sentencesOf(words)]),
    plan,
  );
  const totals = finalists.map(({ score }, i) => {
    const [together, first, second] = scores.slice(3 * i);
    return score + settings.weights.connection * (together.total - first.total - second.total);
  });
  return poems[totals.indexOf(Math.max(...totals))];
}
