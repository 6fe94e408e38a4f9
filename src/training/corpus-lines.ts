import { KnownLines } from "../engine/model/known-lines.js";
import { PENTAMETER_SYLLABLES } from "../prosody/meter.js";
import type { Corpus } from "./corpus.js";

/** The writer may hear a syllable more or less in a line than the corpus's scanner did. */
function couldBeOurs(syllables: number): boolean {
  return Math.abs(syllables - PENTAMETER_SYLLABLES) <= 1;
}

/** Every line of the corpus that the writer could hit upon. */
export function knownLinesOf({ works, spellings }: Corpus): KnownLines {
  const known = KnownLines.withRoomFor(
    works.reduce((sum, work) => sum + work.lineLengths.filter(couldBeOurs).length, 0),
  );
  for (const { lineIndexes, lineLengths, spellingIds } of works) {
    let words: string[] = [];
    lineIndexes.forEach((line, at) => {
      const { word, stresses } = spellings.all[spellingIds[at]];
      if (stresses.length > 0) words.push(word);
      if (lineIndexes[at + 1] === line) return;
      if (couldBeOurs(lineLengths[line])) known.add(words);
      words = [];
    });
  }
  return known;
}
