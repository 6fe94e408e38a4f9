export interface PoemRequest {
  /** A word or short phrase. */
  readonly topic: string;
  /** A name in `config/forms.json`; "sonnet" by default. */
  readonly form?: string;
  /** A name in `config/voices.json`, or "random"; "house" by default. */
  readonly voice?: string;
  /** A mood in `config/controls.json`. By default the topic decides. */
  readonly mood?: string;
  /** How adventurous the words are: "plain", "usual" (the default) or "bold". */
  readonly wording?: string;
  /** The same request and seed give the same poem. A fresh one is drawn by default. */
  readonly seed?: number;
  /** A name in `config/search.json`; "paper" runs the published algorithm. */
  readonly preset?: string;
  /** Lower-case words that the poem must not use. */
  readonly avoid?: readonly string[];
}

export interface Poem {
  /** As it was asked for. */
  readonly topic: string;
  readonly form: string;
  /** Never "random": this is the voice that was drawn. */
  readonly voice: string;
  /** These two are present if they were asked for. */
  readonly mood?: string;
  readonly wording?: string;
  readonly seed: number;
  readonly title: string;
  readonly lines: string[];
  /** How many lines each stanza has. */
  readonly stanzas: number[];
  /** Time taken to write it. */
  readonly ms: number;
}

/** Rejects with a `UserError` when the request itself is at fault. */
export interface PoemWriter {
  write(request: PoemRequest): Promise<Poem>;
}

export function stanzasOf({ lines, stanzas }: Pick<Poem, "lines" | "stanzas">): string[][] {
  let start = 0;
  return stanzas.map((length) => {
    start += length;
    return lines.slice(start - length, start);
  });
}
