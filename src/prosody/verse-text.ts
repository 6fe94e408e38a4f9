import { stripVTControlCharacters } from "node:util";

/** A line of the input, trimmed, with its place in the file. */
export interface TextLine {
  readonly text: string;
  /** From 1. */
  readonly number: number;
}

export type TextStanza = TextLine[];
export type TextPoem = TextStanza[];

/**
 * Splits text into poems (two blank lines) of stanzas (one). A row of marks alone, such as "* * *", counts as
 * a break between stanzas.
 */
export function splitVerse(text: string): TextPoem[] {
  const poems: TextPoem[] = [];
  let blanks = 2;
  let number = 0;
  let afterMarks = false;
  for (const raw of stripVTControlCharacters(text)
    .normalize("NFC")
    .split(/\r\n?|[\n\u2028\u2029\v\u0085]/)) {
    const line = raw.replace(/[\u00ad\u200b\u2060\ufeff]/g, "").trim();
    number++;
    if (!/[\p{L}\p{N}]/u.test(line)) {
      afterMarks ||= line !== "" && poems.length > 0 && blanks < 2;
      blanks = afterMarks ? 1 : blanks + 1;
      continue;
    }
    if (blanks > 1) poems.push([]);
    const poem = poems[poems.length - 1];
    if (blanks > 0) poem.push([]);
    poem[poem.length - 1].push({ text: line, number });
    blanks = 0;
    afterMarks = false;
  }
  return poems;
}

/** Control characters in a poem must not reach a terminal as commands. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}
