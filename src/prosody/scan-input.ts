import { UserError } from "../errors.js";
import { rhymes } from "./rhyme.js";
import { splitVerse, type TextLine, type TextPoem, type TextStanza } from "./verse-text.js";

export const MAX_SCAN_CHARACTERS: number = 1_000_000;
const LONGEST_LINE: number = 500;

export interface PoemText {
  readonly title?: string;
  readonly stanzas: readonly TextStanza[];
}

const NUMBER_BEFORE: RegExp = /^[[(]?(\d{1,5})(?:[\])|]\s*|[.:](?!\d)\s*|\s+)(?=\S)/;
const NUMBER_AFTER: RegExp = /(?<=\S)\s+[[(]?(\d{1,5})[\])]?$/;
const NUMBER_ALONE: RegExp = /^[[(]?(?:\d+|(?=[CLXVI])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3}))[.)\]]?$/;
const HEADING: RegExp = /^#+\s|^title:|^(?:sonnet|canto|part|poem|no\.)\s+(?:\d+|[clxvi]+)\s*(?:$|[.:(—–-])/i;
const BYLINE: RegExp = /^(?:[Bb]y|[—–~]|--?)\s*(?:\p{Lu}[\p{L}.'’-]*,?\s*|(?:de|la|van|von)\s){1,5}[\d()–-]*$/u;
const SMALL_WORDS: RegExp = /^(?:an?|the|of|on|in|to|at|by|for|and|or|from|with|upon)$/;

function wordsOf({ text }: TextLine): string[] {
  return text.match(/[\p{L}\p{N}][\p{L}\p{N}'’]*/gu) ?? [];
}

/** Takes off numbers that count the lines, and leaves those that belong to the verse, as in "7 swans". */
function withoutLineNumbers(poem: TextPoem, pattern: RegExp): TextPoem {
  const numbered = poem.flat().flatMap((line, index) => {
    const match = pattern.exec(line.text);
    return match ? [{ line, index, value: Number(match[1]), setOff: /\s\s|\t|[.:|)\]]/.test(match[0]) }] : [];
  });
  const counting = numbered.filter((it, i) => {
    const inStep = (other?: typeof it): boolean =>
      other !== undefined &&
      [other.index - it.index, other.line.number - it.line.number].includes(other.value - it.value);
    const inPlace = it.value % 5 === 0 && [0, 1].includes(it.index + 1 - it.value);
    return it.setOff || inPlace || inStep(numbered[i - 1]) || inStep(numbered[i + 1]);
  });
  const lines = new Set(counting.map(({ line }) => line));
  return poem.map((stanza) =>
    stanza.map((line) =>
      lines.has(line) && !HEADING.test(line.text) ? { ...line, text: line.text.replace(pattern, "") } : line,
    ),
  );
}

function isTitleCase(line: TextLine): boolean {
  return wordsOf(line).every((word) => !/^\p{Ll}/u.test(word) || SMALL_WORDS.test(word));
}

/** Whether a line that is not set off by a blank one is still a title. */
function looksLikeTitle(line: TextLine, following: readonly TextLine[]): boolean {
  if (following.length === 0) return false;
  if (HEADING.test(line.text) || NUMBER_ALONE.test(line.text) || BYLINE.test(following[0].text)) return true;
  const endOf = (it: TextLine): string => wordsOf(it).at(-1) ?? "";
  if (following.length < 2 || /[,;:—]$/.test(line.text)) return false;
  const shortest = Math.min(...following.map(({ text }) => text.length));
  if (following.length >= 4 && line.text.length <= shortest * 0.4) return true;
  const standsOut = isTitleCase(line) && following.filter(isTitleCase).length < following.length / 3;
  // A title often quotes the poem, so it may rhyme with it.
  if (standsOut && following.length >= 4 && wordsOf(line).length > 2 && !/[.!?]$/.test(line.text)) return true;
  if (following.slice(0, 4).some((other) => rhymes(endOf(line), endOf(other)))) return false;
  const isUpper = ({ text }: TextLine): boolean => !/\p{Ll}/u.test(text);
  if (isUpper(line) && !following.some(isUpper)) return true;
  if (following.length >= 4 && line.text.length <= shortest * 0.55) return true;
  return standsOut;
}

function withTitle(poem: TextPoem): PoemText {
  const lines = poem.flat();
  const isSetOff =
    poem[0].length === 1 &&
    poem.length > 1 &&
    poem.slice(1).filter(({ length }) => length > 1).length >= (poem.length - 1) / 3;
  const hasTitle = (isSetOff && !/[,;]$/.test(lines[0].text)) || looksLikeTitle(lines[0], lines.slice(1, 15));
  const verse = lines.slice(hasTitle ? 1 : 0);
  const isCredit = (line: TextLine): boolean =>
    verse.length > 1 &&
    (line === verse[0] || (line === verse.at(-1) && !/^by/i.test(line.text))) &&
    BYLINE.test(line.text);
  const stanzas: TextStanza[] = [];
  for (const stanza of poem) {
    stanzas.push([]);
    for (const line of stanza) {
      if (NUMBER_ALONE.test(line.text) && lines.length > 1 && (line.text !== "I" || line === stanza[0]))
        stanzas.push([]);
      else if (!(hasTitle && line === lines[0]) && !isCredit(line)) stanzas[stanzas.length - 1].push(line);
    }
  }
  const kept = stanzas.filter(({ length }) => length > 0);
  const title = hasTitle ? lines[0].text.replace(/^#+\s+|^title:\s*/i, "").replace(/^[*_]+|[*_]+$/g, "") : undefined;
  // Pasting often puts a blank line after every line.
  return { title, stanzas: kept.length > 1 && kept.every(({ length }) => length === 1) ? [kept.flat()] : kept };
}

/** The poems in a text as people paste it, without titles, credits, and line or stanza numbers. */
export function readPoems(text: string): PoemText[] {
  if (text.length > MAX_SCAN_CHARACTERS) {
    throw new UserError(
      `That is too long to scan: the limit is ${MAX_SCAN_CHARACTERS.toLocaleString("en")} characters.`,
    );
  }
  const blocks = splitVerse(text);
  const tooLong = blocks.flat(2).find((line) => line.text.length > LONGEST_LINE);
  if (tooLong)
    throw new UserError(
      `Line ${tooLong.number} has over ${LONGEST_LINE} characters. Put each line of verse on a line of its own.`,
    );
  const poems: PoemText[] = [];
  let heading: TextPoem = [];
  for (const [index, block] of blocks.entries()) {
    const lines = block.flat();
    // A title may stand two blank lines above its poem.
    const isHeading = lines.length === 1 || (lines.length === 2 && BYLINE.test(lines[1].text));
    if (isHeading && blocks[index + 1]?.flat().length > 1 && heading.length === 0) {
      heading = block;
      continue;
    }
    poems.push(withTitle([NUMBER_BEFORE, NUMBER_AFTER].reduce(withoutLineNumbers, [...heading, ...block])));
    heading = [];
  }
  const found = poems.filter(({ stanzas }) => stanzas.length > 0);
  if (found.length === 0) throw new UserError("There is no poem to scan. Give at least one line of verse.");
  return found;
}
