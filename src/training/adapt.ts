import { contextSize } from "../engine/model/context.js";
import { BORROWED_TOKENS } from "../engine/model/step-model.js";
import type { WordTable } from "../engine/model/word-table.js";
import type { Checkpoint } from "./checkpoint.js";
import type { Architecture, Weight, Weights } from "./weights.js";

/** Each new row is the mean of some old ones, or zeros if it has none. */
function mixRows({ shape: [, columns], values }: Weight, sources: readonly (readonly number[])[]): Weight {
  const mixed = new Float32Array(sources.length * columns);
  sources.forEach((rows, to) => {
    for (const from of rows)
      for (let i = 0; i < columns; i++) mixed[to * columns + i] += values[from * columns + i] / rows.length;
  });
  return { shape: [sources.length, columns], values: mixed };
}

/** For each new token: itself in the old vocabulary, or else its nearest neighbours there with the same tag. */
function tokenSources(old: Architecture, { vocabulary }: Architecture, table: WordTable): number[][] {
  const oldTokens = new Map(old.vocabulary.map(([text], token) => [text, token]));
  const known = old.vocabulary.flatMap(([text], token) => {
    const row = table.rowOf(text);
    return row === undefined ? [] : { token, row, tag: table.tags(text)[0] };
  });
  return vocabulary.map(([text]) => {
    const same = oldTokens.get(text);
    if (same !== undefined) return [same];
    const word = text.toLowerCase().replace(/'s$/, "");
    const vector = table.vector(word);
    if (!vector) return [];
    const [tag] = table.tags(word);
    return known
      .map((it) => ({ token: it.token, nearness: table.cosine(it.row, vector) + Number(it.tag === tag) }))
      .sort((a, b) => b.nearness - a.nearness)
      .slice(0, BORROWED_TOKENS)
      .map(({ token }) => token);
  });
}

/** A trained network's weights, rearranged for another vocabulary and other authors. */
export function adaptWeights(
  { architecture: old, weights }: Checkpoint,
  next: Architecture,
  table: WordTable,
): Weights {
  const tokens = tokenSources(old, next, table);
  const inputs = [
    ...Array.from({ length: contextSize(0) }, (_, row) => [row]),
    ...next.authors.map((author) => (old.authors.includes(author) ? [contextSize(old.authors.indexOf(author))] : [])),
  ];
  return {
    ...weights,
    embedding: mixRows(weights.embedding, tokens),
    wordBias: mixRows(weights.wordBias, tokens),
    inputContext: mixRows(weights.inputContext, inputs),
    outputContext: mixRows(weights.outputContext, inputs),
  };
}
