import type { PlacedWord } from "./hypothesis.js";
import type { TopicWord } from "./topic-words.js";

const SMALL_IN_TITLES: ReadonlySet<string> = new Set(
  "a an the and but or nor of in on at to by for from with".split(" "),
);
const LONGEST_TITLE_WORDS = 4;

/** A word with capitals of its own, such as "iPhone", keeps them. */
function capitalized(text: string): string {
  return /^\S*\p{Lu}/u.test(text) ? text : text.replace(/\p{L}/u, (letter) => letter.toUpperCase());
}

export function setLines(words: readonly PlacedWord[]): string[] {
  const lines: string[][] = [];
  for (const { word, line, mark = "" } of words) {
    lines[line] ??= [];
    lines[line].push((lines[line].length === 0 ? capitalized(word.text) : word.text) + mark);
  }
  return lines.map((line) => line.join(" "));
}

/** The noun phrase in which the poem first says a word, such as "the same sad tale". */
function phraseAround(key: string, words: readonly PlacedWord[]): string[] | undefined {
  const at = words.findIndex(({ word }) => word.key === key);
  const tagAt = (i: number): string => (words[i]?.line === words[at]?.line ? (words[i]?.word.tags[0] ?? "") : "");
  const joinsNext = (i: number, tags: RegExp): boolean => tags.test(tagAt(i)) && !words[i].mark;
  let end = at;
  while (joinsNext(end, /^JJ$/)) end++;
  let start = at;
  while (joinsNext(start - 1, /^JJ$/)) start--;
  // Without an article before it and a clear end after it, the tags are too rough to trust.
  const opens = joinsNext(start - 1, /./) && /^(?:the|an?|my|our|your|this)$/.test(words[start - 1].word.key);
  const closes =
    /^NN/.test(tagAt(end)) &&
    (words[end].mark !== undefined || !/^(?:NN|JJ|POS|VBG)/.test(words[end + 1].word.tags[0]));
  if (!opens || !closes || end === start || end - start + 2 > LONGEST_TITLE_WORDS) return undefined;
  return words.slice(start - 1, end + 1).map(({ word }) => word.text);
}

/** A one-word topic takes its title from the poem if it can; otherwise the topic is the title. */
export function titleOf(topic: readonly TopicWord[], words: readonly PlacedWord[]): string {
  const parts = (topic.length === 1 && phraseAround(topic[0].word, words)) || topic.map(({ display }) => display);
  return parts
    .map((part, i) => (i > 0 && i < parts.length - 1 && SMALL_IN_TITLES.has(part) ? part : capitalized(part)))
    .join(" ");
}
