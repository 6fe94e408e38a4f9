import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { UserError } from "../errors.js";

/** A poem, scene or chapter: stanzas of lines, or for prose one group of paragraphs. */
export type Work = string[][];

/** From a poem's first line, if that reads `# topic` or `# topic | mood`. */
export interface Heading {
  readonly topic: string;
  readonly mood?: string;
}

export interface CorpusFile {
  /** From the corpus folder, with forward slashes. */
  readonly path: string;
  readonly author: string;
  readonly isProse: boolean;
  readonly works: Work[];
  readonly headings: ReadonlyMap<Work, Heading>;
}

const LAYOUT = /^(verse|prose)\/([^/]+)\/.+\.txt$/i;
const HEADING = /^#+([^|]*)(?:\|(.*))?$/;
/** Prose files mark no chapters, so runs of paragraphs about as long as one stand in for them. */
const CHAPTER_CHARACTERS = 16_000;

function linesOf(text: string): string[] {
  return text.split("\n").filter((line) => line !== "");
}

export function splitWorks(text: string, isProse: boolean): Work[] {
  const clean = text.split(/\r\n?|\n/).map((line) => line.trim());
  if (!isProse) {
    const poems = clean
      .join("\n")
      .trim()
      .split(/\n{3,}/);
    return poems.filter((poem) => poem !== "").map((poem) => poem.split("\n\n").map(linesOf));
  }
  const chapters: Work[] = [];
  let length = CHAPTER_CHARACTERS;
  for (const paragraph of clean.filter((line) => line !== "")) {
    if (length >= CHAPTER_CHARACTERS) {
      chapters.push([[]]);
      length = 0;
    }
    chapters[chapters.length - 1][0].push(paragraph);
    length += paragraph.length;
  }
  return chapters;
}

function withHeadings(poems: readonly Work[]): Pick<CorpusFile, "works" | "headings"> {
  const headings = new Map<Work, Heading>();
  const works = poems.map((poem) => {
    const [, topic, mood] = HEADING.exec(poem[0][0]) ?? [];
    if (topic === undefined) return poem;
    const work = [poem[0].slice(1), ...poem.slice(1)].filter((stanza) => stanza.length > 0);
    headings.set(work, { topic: topic.trim(), mood: mood?.trim().toLowerCase() || undefined });
    return work;
  });
  return { works: works.filter((work) => work.length > 0), headings };
}

export function corpusFileOf(text: string, about: Omit<CorpusFile, "works" | "headings">): CorpusFile {
  const works = splitWorks(text, about.isProse);
  return { ...about, ...(about.isProse ? { works, headings: new Map() } : withHeadings(works)) };
}

/** Reads `verse/AUTHOR/*.txt` and `prose/AUTHOR/*.txt` below a folder, one file at a time. */
export function* readCorpusFiles(folder: string): Generator<CorpusFile> {
  const isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  const names = isFolder ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const matches = names
    .map((name) => name.replaceAll(sep, "/"))
    .sort()
    .map((path) => LAYOUT.exec(path))
    .filter((match) => match !== null);
  if (matches.length === 0) {
    throw new UserError(`No text in ${folder}. Put it in verse/AUTHOR/TITLE.txt or prose/AUTHOR/TITLE.txt there.`);
  }
  for (const [path, kind, author] of matches) {
    yield corpusFileOf(readUtf8(join(folder, path)), { path, author, isProse: kind.toLowerCase() === "prose" });
  }
}

function readUtf8(path: string): string {
  const bytes = readFileSync(path);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new UserError(`${path} is not UTF-8 text. Save it as UTF-8.`);
  }
}
