/** A word with its inner apostrophes and hyphens, once `straightened`. */
export const WORD: RegExp = /\p{L}[\p{L}\p{M}]*(?:['-]\p{L}[\p{L}\p{M}]*)*/u;
/** What `spellNumber` reads: "1,000", "3:45", "21st", "1920s". */
export const NUMERAL: RegExp = /\d+(?:,\d{3})*(?:[.:]\d+)?(?:(?:st|nd|rd|th|'?s)(?!\p{L}))?/u;

/** Makes every mark that people type for an apostrophe the plain one. */
export function straightened(text: string): string {
  return text.replace(/[’‘ʼ`´]/g, "'");
}
