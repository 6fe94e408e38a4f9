import { Parser } from "htmlparser2";

const BREAKS: ReadonlySet<string> = new Set(["br", "p", "li", "blockquote", "div"]);

export interface StatusText {
  /** Without mentions and links. Hashtags stay. */
  readonly text: string;
  /** The addresses of mentions that come after the first word. Those before it may be a client's own doing. */
  readonly typedMentions: readonly string[];
}

/** Reads a status's HTML. */
export function readStatus(html: string): StatusText {
  let text = "";
  let hasWords = false;
  const typedMentions: string[] = [];
  /** For each open element, whether its text is left out. */
  const hidden: boolean[] = [];
  new Parser({
    onopentag(name, { class: classList = "", href = "", rel = "" }) {
      const classes = classList.split(/\s+/);
      const isHashtag = classes.includes("hashtag") || rel.split(/\s+/).includes("tag");
      const isLink = name === "a" && !isHashtag;
      hidden.push(isLink || classes.includes("quote-inline") || hidden.at(-1) === true);
      if (isLink || BREAKS.has(name)) text += " ";
      if (isLink && hasWords && classes.includes("mention")) typedMentions.push(href);
    },
    ontext(words) {
      if (hidden.at(-1)) return;
      text += words;
      hasWords ||= words.trim() !== "";
    },
    onclosetag(name) {
      hidden.pop();
      if (BREAKS.has(name)) text += " ";
    },
  }).end(html);
  return { text: text.replace(/\s+/g, " ").trim(), typedMentions };
}
