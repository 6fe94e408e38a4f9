import { z } from "zod";
import { UserError } from "../errors.js";
import { type Scheme, schemeOf } from "../prosody/scheme.js";
import { endWord, type Stanza } from "./stanzas.js";

const labelSchema = z.object({
  words: z.array(z.string()).nonempty(),
  scheme: z.union([z.array(z.number()), z.string().transform((letters) => [...letters.replace(/\s/g, "")])]),
});

function parseLabel(row: string): z.infer<typeof labelSchema> | undefined {
  try {
    return labelSchema.parse(JSON.parse(row));
  } catch {
    return undefined;
  }
}

/**
 * Gives stanzas the schemes that the user knows. Each line of `text` is JSON as `discover --json` prints it,
 * and applies to every stanza with those end words.
 */
export function withLabels<T extends Stanza>(stanzas: readonly T[], text: string, file: string): T[] {
  const present = new Set(stanzas.map(({ words }) => words.join(" ")));
  const labels = new Map<string, Scheme>();
  for (const [index, row] of text.split(/\r\n?|\n/).entries()) {
    if (row.trim() === "") continue;
    const fault = (reason: string): UserError => new UserError(`${file}, line ${index + 1}: ${reason}.`);
    const label = parseLabel(row);
    if (!label) throw fault('write a label like {"words":["night","day","light","way"],"scheme":[1,2,1,2]}');
    const key = label.words.map((word) => endWord(word.normalize("NFC"))).join(" ");
    const scheme = schemeOf(label.scheme);
    if (scheme.length !== label.words.length)
      throw fault(`${label.words.length} words, but a scheme of ${scheme.length}`);
    if (!present.has(key)) throw fault("no stanza ends its lines in these words");
    if (labels.has(key) && labels.get(key)?.join() !== scheme.join())
      throw fault("these words already have another scheme");
    labels.set(key, scheme);
  }
  if (labels.size === 0) throw new UserError(`${file} has no labels.`);
  return stanzas.map((stanza) => ({ ...stanza, label: labels.get(stanza.words.join(" ")) }));
}
