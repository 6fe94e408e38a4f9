import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { topicConfig } from "./topic-config.js";

export interface Emoji {
  /** What it shows, in a word or two. */
  readonly words: string;
  /** A face, heart or gesture: after a topic, it is only a tone of voice. */
  readonly isMood: boolean;
}

/** One emoji: a flag, or pictures joined into one. */
export const EMOJI: RegExp =
  /\p{RI}{2}|\p{Extended_Pictographic}(?:\p{EMod}|\uFE0F|[\u{E0020}-\u{E007F}]|\u200D\p{Extended_Pictographic})*/u;

const VARIATIONS = /\p{EMod}|\uFE0F/gu;
const NOT_THE_PICTURE = /^flag | (?:with|without|of|in|on|at|behind) .*| (?:face|button|sign|symbol|selector)$/g;
const MOOD = /\b(?:face|hearts?|hands?|thumbs|sparkles|popper)\b/;

let unicodeNames: Map<string, { name: string; group: string }> | undefined;

function unicodeEntry(emoji: string): { name: string; group: string } | undefined {
  if (!unicodeNames) {
    const path = createRequire(import.meta.url).resolve("unicode-emoji-json/data-by-emoji.json");
    const entries = Object.entries<{ name: string; group: string }>(JSON.parse(readFileSync(path, "utf8")));
    unicodeNames = new Map(entries.map(([key, { name, group }]) => [key.replace(VARIATIONS, ""), { name, group }]));
  }
  return unicodeNames.get(emoji) ?? unicodeNames.get([...emoji][0]);
}

export function readEmoji(typed: string): Emoji {
  const emoji = typed.replace(VARIATIONS, "");
  const { name = "", group = "" } = unicodeEntry(emoji) ?? {};
  const listed = Object.entries(topicConfig().emoji).find(([, all]) => all.has(emoji) || all.has(typed))?.[0];
  const pictured = name.replace(/^(?:face with|\w+ of|man|woman|person) /, "").replace(NOT_THE_PICTURE, "");
  return { words: listed ?? pictured, isMood: group !== "Animals & Nature" && MOOD.test(name) };
}
