import { createRequire } from "node:module";
import { createCanvas, GlobalFonts, type SKRSContext2D } from "@napi-rs/canvas";
import { type Poem, stanzasOf } from "../engine/poem.js";
import { DEFAULT_VOICE, listVoices } from "../engine/voices.js";
import { splitToFit } from "./posts.js";
import { type PoemText, poemText } from "./text.js";

export interface Card {
  readonly png: Buffer;
  readonly width: number;
  readonly height: number;
  /** The poem as text, for people who cannot see the image. */
  readonly alt: string;
}

interface Style {
  readonly face: (typeof FACES)[number];
  readonly size: number;
  readonly color: string;
}

/** Lines that share a style, and the space above them. */
interface Block {
  readonly lines: readonly string[];
  readonly style: Style;
  readonly gap: number;
  /** The left edge; centred if there is none. */
  readonly left?: number;
}

export const ALT_LIMIT = 1000;

const WIDTH = 1200;
const MARGIN = 84;
const MEASURE: number = WIDTH - 2 * MARGIN;
const FRAME_INSET = 28;
/** Timelines crop an image that is wider than 16:9. */
const LEAST_HEIGHT = 675;
const LEADING = 1.34;
/** Below this a phone cannot show the verse legibly, so a longer line is turned over instead. */
const SMALLEST_SIZE = 42;
const TURNOVER_INDENT = "      ";

const FACES = ["500-normal", "600-normal", "500-italic"] as const;
const SUBSETS: readonly string[] = ["latin", "latin-ext"];
const PAPER = "#fbf6ea";
const FRAME = "#d9cbad";
const TITLE: Style = { face: "600-normal", size: 72, color: "#7a2618" };
const VERSE: Style = { face: "500-normal", size: 56, color: "#221d17" };
const CREDIT: Style = { face: "500-italic", size: 36, color: "#6b5f4d" };

const familyOf = (subset: string, face: string): string => `Sonneteer ${subset} ${face}`;

function registerFonts(): void {
  const { resolve } = createRequire(import.meta.url);
  for (const subset of SUBSETS) {
    for (const face of FACES.filter((it) => !GlobalFonts.has(familyOf(subset, it)))) {
      const path = resolve(`@fontsource/eb-garamond/files/eb-garamond-${subset}-${face}.woff2`);
      if (!GlobalFonts.registerFromPath(path, familyOf(subset, face))) throw new Error(`Cannot load the font ${path}`);
    }
  }
}

function use(context: SKRSContext2D, { face, size, color }: Style): void {
  context.font = `${size}px ${SUBSETS.map((subset) => `"${familyOf(subset, face)}"`).join(", ")}`;
  context.fillStyle = color;
}

function widthOf(context: SKRSContext2D, lines: readonly string[], style: Style): number {
  use(context, style);
  return Math.max(...lines.map((line) => context.measureText(line).width));
}

function shrunkToFit(context: SKRSContext2D, lines: readonly string[], style: Style, smallest: number): Style {
  const size = Math.floor((style.size * MEASURE) / widthOf(context, lines, style));
  return { ...style, size: Math.max(smallest, Math.min(style.size, size)) };
}

function titleBlock(context: SKRSContext2D, title: string): Block {
  const style = shrunkToFit(context, [title], TITLE, VERSE.size);
  const wrap = (measure: number): string[] => splitToFit(title, (text) => widthOf(context, [text], style) <= measure);
  const lines = wrap(MEASURE);
  // Lines of like length look better than one stray word.
  const even =
    lines.length > 1 ? wrap(Math.min(MEASURE, (1.2 * widthOf(context, [title], style)) / lines.length)) : lines;
  return { lines: even.length === lines.length && title.includes(" ") ? even : lines, style, gap: 0 };
}

function verseBlocks(context: SKRSContext2D, poem: PoemText): Block[] {
  const style = shrunkToFit(context, poem.lines, VERSE, SMALLEST_SIZE);
  const fits = (text: string): boolean => widthOf(context, [text], style) <= MEASURE;
  const turnOver = (line: string): string[] =>
    fits(line)
      ? [line]
      : splitToFit(line, (text) => fits(TURNOVER_INDENT + text)).map((part, i) =>
          i > 0 ? TURNOVER_INDENT + part : part,
        );
  const stanzas = stanzasOf(poem).map((stanza) => stanza.flatMap(turnOver));
  const left = (WIDTH - widthOf(context, stanzas.flat(), style)) / 2;
  return stanzas.map((lines) => ({ lines, style, left, gap: 0.7 * style.size }));
}

function creditOf(voice: string): string {
  const imitated = listVoices().find(({ name }) => name === voice && name !== DEFAULT_VOICE);
  return imitated ? `Sonneteer, after ${imitated.label}` : "Sonneteer";
}

function altOf(poem: PoemText): string {
  const text = poemText(poem);
  return text.length <= ALT_LIMIT ? text : `${text.slice(0, ALT_LIMIT - 1).replace(/\s+\S*$/, "")}…`;
}

const curled = (text: string): string => text.replaceAll("'", "’");

/** Sets a poem as a PNG that is readable on a phone. */
export async function renderCard(poem: PoemText & Pick<Poem, "voice">): Promise<Card> {
  registerFonts();
  const ruler = createCanvas(1, 1).getContext("2d");
  const blocks: Block[] = [
    titleBlock(ruler, curled(poem.title)),
    ...verseBlocks(ruler, { ...poem, lines: poem.lines.map(curled) }),
    { lines: [creditOf(poem.voice)], style: CREDIT, gap: 44 },
  ];
  const textHeight = blocks.reduce((sum, { lines, style, gap }) => sum + gap + lines.length * style.size * LEADING, 0);
  const height = Math.max(LEAST_HEIGHT, Math.ceil(textHeight + 2 * MARGIN));

  const canvas = createCanvas(WIDTH, height);
  const context = canvas.getContext("2d");
  context.fillStyle = PAPER;
  context.fillRect(0, 0, WIDTH, height);
  context.strokeStyle = FRAME;
  context.lineWidth = 2;
  context.strokeRect(FRAME_INSET, FRAME_INSET, WIDTH - 2 * FRAME_INSET, height - 2 * FRAME_INSET);
  let top = (height - textHeight) / 2;
  for (const { lines, style, gap, left } of blocks) {
    use(context, style);
    context.textAlign = left === undefined ? "center" : "left";
    top += gap;
    for (const line of lines) {
      context.fillText(line, left ?? WIDTH / 2, top + style.size);
      top += style.size * LEADING;
    }
  }
  return { png: await canvas.encode("png"), width: WIDTH, height, alt: altOf(poem) };
}
