import { modernSpelling } from "../../prosody/spelling.js";

/** The input that starts a passage: the network reads backwards, so it stands after the text. */
const END = "<end>";
export const NAME = "<name>";
export const UNKNOWN = "<unknown>";
export const SENTENCE_ENDS: readonly string[] = ["?", "!", ".", ";", ":"];
/** Strongest first: of several marks in a row, the strongest is kept. */
const MARKS: readonly string[] = [...SENTENCE_ENDS, "—", ",", "-"];
/** These open every vocabulary, in this order. */
export const SPECIAL_TOKENS: readonly string[] = [END, NAME, UNKNOWN, ...MARKS];
export const END_TOKEN: number = SPECIAL_TOKENS.indexOf(END);
export const STOP_TOKEN: number = SPECIAL_TOKENS.indexOf(".");
export const COMMA_TOKEN: number = SPECIAL_TOKENS.indexOf(",");

export interface Token {
  /** A punctuation mark, or a word in lower case and modern spelling. */
  readonly text: string;
  readonly isWord: boolean;
  readonly capitalized: boolean;
}

const PIECES = /(?:Mrs?|Dr|St)\.|[’']?\p{L}+(?:[’']\p{L}+)*[’']?|\d+|--+|[?!.;:,—–…()]|(?<=\p{L})-(?=\p{L})/gu;
const MARK_SPELLINGS: Readonly<Record<string, string>> = { "(": ",", ")": ",", "–": "—", "…": "—" };
const JOINED_TODAY = /\b(to)-(day|night|morrow)\b/gi;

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
