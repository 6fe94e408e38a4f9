import { BloomFilter } from "../engine/model/bloom-filter.js";
import { lineKey, pairKey } from "../engine/model/corpus-memory.js";
import { LINES_FILE, PAIRS_FILE, type VocabularyEntry } from "../engine/model/files.js";
import { STOP_TOKEN } from "../engine/model/tokens.js";
import { PENTAMETER_SYLLABLES } from "../prosody/meter.js";
import type { Corpus } from "./corpus.js";
import type { Tables } from "./model-folder.js";

const BITS_PER_KEY = { lines: 12, pairs: 8 };

/** Every line that the writer could hit upon. It may hear a syllable more or less than the corpus's scanner did. */
function lineKeysOf({ works, spellings }: Corpus): number[] {
  const keys: number[] = [];
  for (const { lineIndexes, lineLengths, spellingIds } of works) {
    let words: string[] = [];
    lineIndexes.forEach((line, at) => {
      const { word, stresses } = spellings.all[spellingIds[at]];
      if (stresses.length > 0) words.push(word);
      if (lineIndexes[at + 1] === line) return;
      if (Math.abs(lineLengths[line] - PENTAMETER_SYLLABLES) <= 1) keys.push(lineKey(words));
      words = [];
    });
  }
  return keys;
}

function pairKeysOf({ works, spellings }: Corpus, vocabulary: readonly VocabularyEntry[]): Int32Array {
  const tokens = spellings.tokenIds(vocabulary);
  const keys = new Int32Array(works.reduce((sum, work) => sum + work.spellingIds.length, 0));
  let size = 0;
  for (const { spellingIds: ids } of works) {
    for (let at = 0; at < ids.length; at++)
      keys[size++] = pairKey(at > 0 ? tokens[ids[at - 1]] : STOP_TOKEN, tokens[ids[at]]);
  }
  return keys.sort().filter((key, at) => key !== keys[at - 1]);
}

function filterOf(keys: readonly number[] | Int32Array, bitsPerKey: number): Uint8Array {
  const filter = BloomFilter.withRoomFor(keys.length, bitsPerKey);
  for (const key of keys) filter.add(key);
  return filter.bytes;
}

/** The files that `CorpusMemory` reads. */
export function memorize(corpus: Corpus, vocabulary: readonly VocabularyEntry[]): Tables {
  return {
    [LINES_FILE]: filterOf(lineKeysOf(corpus), BITS_PER_KEY.lines),
    [PAIRS_FILE]: filterOf(pairKeysOf(corpus, vocabulary), BITS_PER_KEY.pairs),
  };
}
