import { type APIActionRowComponent, type APIButtonComponent, ButtonStyle, ComponentType } from "discord.js";
import { findForm } from "../../engine/forms.js";
import type { Poem } from "../../engine/poem.js";
import { DEFAULT_VOICE, findVoice } from "../../engine/voices.js";
import { poemText } from "../../render/text.js";

export const NO_PINGS = { parse: [], repliedUser: false } as const;
export const LONGEST_CONTENT = 2000;

const LABELS = { again: "Another try", voice: "Another voice", card: "Card", remove: "Remove" } as const;
export type Action = keyof typeof LABELS;

/** The library's `escapeMarkdown` leaves quotes, small print and mentions alone. */
export function asPlainText(text: string): string {
  return text.replace(/[\\*_~`|<>[\]#@]|^ *[-+]|(?<=^ *\d+)\.|:(?=\/\/)/gm, (mark) => `\\${mark.trim()}`);
}

/** Plain content, not an embed, so that Send Messages is the only permission a poem needs. */
export function poemContent(poem: Poem): string {
  const body = poemText({ ...poem, title: `**${asPlainText(poem.title)}**`, lines: poem.lines.map(asPlainText) });
  const voice = poem.voice === DEFAULT_VOICE ? "the house voice" : `the voice of ${findVoice(poem.voice).label}`;
  return `${body}\n\n-# ${findForm(poem.form).label} in ${voice}`;
}

/** Each button names a stored poem, so it works for as long as that is kept. */
export function buttonsFor(
  poemKey: string,
  actions: readonly Action[] = ["again", "voice", "card", "remove"],
): APIActionRowComponent<APIButtonComponent>[] {
  const components = actions.map(
    (action): APIButtonComponent => ({
      type: ComponentType.Button,
      style: ButtonStyle.Secondary,
      label: LABELS[action],
      custom_id: `${action}:${poemKey}`,
    }),
  );
  return [{ type: ComponentType.ActionRow, components }];
}

/** A message's words as a reader sees them, less its small print, mentions and custom emoji. */
export function withoutMarkup(content: string): string {
  return content
    .replace(/^-# .*|^```\w*$|<(?:[@#][!&]?|a?:\w+:)\d+>/gm, "")
    .replace(/^(?:>>>|>|#{1,3})(?: |$)/gm, "")
    .replace(/\\(\W)|[*_~`|]/g, "$1")
    .trim();
}
