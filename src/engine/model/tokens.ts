import { foldSpelling, inDictionary } from "../../prosody/dictionary.js";

/** The input that starts a passage: the network reads backwards, so it stands after the text. */
export const END = "<end>";
export const NAME = "<name>";
export const UNKNOWN = "<unknown>";
export const SENTENCE_ENDS: readonly string[] = ["?", "!", ".", ";", ":"];
/** Strongest first: of several marks in a row, the strongest is kept. */
export const MARKS: readonly string[] = [...SENTENCE_ENDS, "—", ",", "-"];
/** These open every vocabulary, in this order. */
export const SPECIAL_TOKENS: readonly string[] = [END, NAME, UNKNOWN, ...MARKS];

export interface Token {
  /** A punctuation mark, or a word in lower case and modern spelling. */
  readonly text: string;
  readonly isWord: boolean;
  readonly capitalized: boolean;
}

const PIECES = /(?:Mrs?|Dr|St)\.|[’']?\p{L}+(?:[’']\p{L}+)*[’']?|\d+|--+|[?!.;:,—–…()]|(?<=\p{L})-(?=\p{L})/gu;
const MARK_SPELLINGS: Readonly<Record<string, string>> = { "(": ",", ")": ",", "–": "—", "…": "—" };
const JOINED_TODAY = /\b(to)-(day|night|morrow)\b/gi;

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
  [/(?<=[aeiouy][a-z]+)our(?=(?:s|'s|ed|ing|ite|ites|able|ably|less|ful|er|ers|hood)?$)/, "or"],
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

function tokenOf(piece: string): Token {
  if (/[\p{L}\d]/u.test(piece)) {
    const text = modernSpelling(piece.replace(/\.$/, ""));
    return { text, isWord: true, capitalized: /^[’']?\p{Lu}/u.test(piece) };
  }
  return { text: piece.startsWith("--") ? "—" : (MARK_SPELLINGS[piece] ?? piece), isWord: false, capitalized: false };
}

/**
 * Splits text into words and punctuation marks, dropping quotation marks.
 * @param seen Shared between calls over a long text, so that each spelling is worked out once.
 */
export function tokenize(text: string, seen: Map<string, Token> = new Map()): Token[] {
  const tokens: Token[] = [];
  for (const piece of text.normalize().replace(JOINED_TODAY, "$1$2").match(PIECES) ?? []) {
    let token = seen.get(piece);
    if (!token) {
      token = tokenOf(piece);
      seen.set(piece, token);
    }
    const last = tokens.at(-1);
    if (token.isWord || last?.isWord) tokens.push(token);
    else if (last && MARKS.indexOf(token.text) < MARKS.indexOf(last.text)) tokens[tokens.length - 1] = token;
  }
  return tokens;
}
