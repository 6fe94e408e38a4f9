const ENDINGS = /(?:'s|s'|ness|less|ful|ingly|ly|ings?|ed|ers?|est|es|(?<!s)s|en|y|e)$/;
const SHORTEST_STEM = 3;

/** A key that a word shares with its relatives: sad, sadly and sadness; love, loved and lovers. */
export function stemOf(word: string): string {
  let stem = word.replace(/(?<=..)i(?:es|ed|er|est|ly|ness)$/, "y");
  for (let round = 0; round < 2; round++) {
    const shorter = [stem.replace(ENDINGS, ""), stem.replace(/(?<!s)[sd]$/, "")].find(
      (it) => it.length >= SHORTEST_STEM,
    );
    if (shorter && ENDINGS.test(stem)) stem = shorter;
  }
  return stem.replace(/(.)\1$/, "$1");
}
