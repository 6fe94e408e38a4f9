import { foldSpelling, inDictionary } from "./dictionary.js";

const OLD_SPELLINGS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    "thro'": "through",
    thro: "through",
    "tho'": "though",
    "th'": "the",
    "o'": "of",
    "i'": "in",
    "an'": "and",
    "t'": "to",
    tis: "'tis",
    twas: "'twas",
    "'mid": "mid",
    "'till": "till",
    "'round": "round",
    grey: "gray",
    shew: "show",
    shewn: "shown",
    shewed: "showed",
  }),
);

// Tried in order; a rewrite counts only if the dictionary has the result.
const BRITISH: readonly (readonly [RegExp, string])[] = [
  // The look back comes last, or it would run from every letter.
  [/our(?=(?:s|'s|ed|ing|ite|ites|able|ably|less|ful|er|ers|hood)?$)(?<=[aeiouy][a-z]+our)/, "or"],
  [/(?<=..[bt])re(?=s?$)/, "er"],
];
const CONTRACTED: readonly (readonly [RegExp, string])[] = [
  [/y'd$/, "ied"],
  [/(?<=.)'(?!s$|$)/, "e"],
  [/(?<=.)'(?=r)/, "o"],
  [/(?<=.)'(?=r)/, "u"],
  [/in'$/, "ing"],
  [/(?<=ss|[pkxf]|sh|ch)t$/, "ed"],
];
const SAME_IN_AMERICA = /^(?:de|con|down|out)(?:v|t|p)our/;

function rewritten(word: string, rewrites: typeof BRITISH): string | undefined {
  return rewrites.map(([from, to]) => word.replace(from, to)).find((it) => it !== word && inDictionary(it));
}

/** One spelling per word: lov'd is loved, heav'n is heaven and colour is color. */
export function modernSpelling(spelling: string): string {
  const folded = foldSpelling(spelling);
  const listed = OLD_SPELLINGS.get(folded);
  if (listed) return listed;
  const known = [folded, folded.replace(/^'|'$/g, "")].find(inDictionary);
  const word = known ?? rewritten(folded, CONTRACTED) ?? folded.replace(/^'|'$/g, "");
  return (!SAME_IN_AMERICA.test(word) && rewritten(word, BRITISH)) || word;
}
