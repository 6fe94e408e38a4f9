import type { Search } from "./beam.js";
import type { PlacedWord } from "./hypothesis.js";
import { type Sentence, scoreSentences, sentencesOf } from "./sentence-scores.js";

type Placing = Pick<Search, "model" | "plan" | "grammar" | "settings" | "random">;

const MOST_ROUNDS = 4;
/** A comma this unlikely on what follows it cannot be redeemed by what comes before. */
const LEAST_COMMA_SCORE = -4;
/** A question mark must explain the sentence this much better than a stop, being that much rarer. */
const QUESTION_COST = 2.5;
const ASKING_TAG = /^(?:WP|WRB|MD)/;
/** The paper's number of commas in a sonnet. */
const PAPER_COMMAS = { mean: 9, deviation: 2, least: 3, most: 14, lines: 14 };

function marked(sentence: Sentence, gap: number, mark?: string): Sentence {
  return sentence.with(gap, { ...sentence[gap], mark });
}

/** Gaps inside the sentence where the grammar allows a comma and that split no name of the topic. */
function openGaps({ grammar, plan }: Placing, sentence: Sentence): number[] {
  return sentence.slice(0, -1).flatMap(({ word, line }, gap) => {
    const next = sentence[gap + 1].word;
    const names = [...(plan[line].naming?.name.values() ?? [])];
    const splitsName = names.some((name) => name.includes(word) && name.some(({ key }) => key === next.key));
    return grammar.allowsBefore(word, "COMMA") && grammar.allowsAfterMark(next) && !splitsName ? gap : [];
  });
}

/** A question has a clause that opens with "why", "shall", "is" or the like. */
function mayAsk(sentence: Sentence): boolean {
  const opensClause = (i: number): boolean =>
    i === 0 || sentence[i - 1].mark === "," || sentence[i - 1].word.tags[0] === "CC";
  return sentence.some(
    ({ word }, i) => opensClause(i) && (ASKING_TAG.test(word.tags[0]) || (!word.isContent && /^VB/.test(word.tags[0]))),
  );
}

/** Each round makes, in each sentence, the one change that most raises its likelihood. */
async function byLikelihood(placing: Placing, sentences: Sentence[]): Promise<void> {
  const { model, plan, grammar } = placing;
  const scores = await scoreSentences(model, sentences, plan);
  const worth = (sentence: Sentence, total: number): number =>
    total - (sentence.at(-1)?.mark === "?" ? QUESTION_COST : 0);
  let unsettled = new Set(sentences.keys());
  for (let round = 0; round < MOST_ROUNDS && unsettled.size > 0; round++) {
    const changes = [...unsettled].flatMap((index) => {
      const sentence = sentences[index];
      const variants = openGaps(placing, sentence).flatMap((gap) => {
        if (!sentence[gap].mark)
          return scores[index].commas[gap] > LEAST_COMMA_SCORE ? [marked(sentence, gap, ",")] : [];
        return grammar.allows(sentence[gap].word, sentence[gap + 1].word) ? [marked(sentence, gap)] : [];
      });
      if (sentence.at(-1)?.mark !== "?" && mayAsk(sentence)) variants.push(marked(sentence, sentence.length - 1, "?"));
      return variants.map((variant) => ({ index, variant }));
    });
    const results = await scoreSentences(
      model,
      changes.map(({ variant }) => variant),
      plan,
    );
    unsettled = new Set();
    changes.forEach(({ index, variant }, i) => {
      if (worth(variant, results[i].total) <= worth(sentences[index], scores[index].total)) return;
      sentences[index] = variant;
      scores[index] = results[i];
      unsettled.add(index);
    });
  }
}

/** The paper's way: draw a number, and fill that many of the likeliest gaps. */
async function byCount(placing: Placing, sentences: Sentence[]): Promise<void> {
  const { mean, deviation, least, most, lines } = PAPER_COMMAS;
  const perSonnet = Math.min(most, Math.max(least, mean + deviation * placing.random.normal()));
  const scores = await scoreSentences(placing.model, sentences, placing.plan);
  const gaps = sentences.flatMap((sentence, index) => openGaps(placing, sentence).map((gap) => ({ index, gap })));
  gaps.sort((a, b) => scores[b.index].commas[b.gap] - scores[a.index].commas[a.gap]);
  for (const { index, gap } of gaps.slice(0, Math.round((perSonnet * placing.plan.length) / lines))) {
    sentences[index] = marked(sentences[index], gap, ",");
  }
}

/** Has the last word on commas and question marks, once the words are fixed. */
export async function placeCommas(placing: Placing, words: readonly PlacedWord[]): Promise<PlacedWord[]> {
  const sentences = sentencesOf(words);
  await (placing.settings.commas === "count" ? byCount : byLikelihood)(placing, sentences);
  return sentences.flat();
}
