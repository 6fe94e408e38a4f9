import { z } from "zod";
import { readConfig } from "../package-files.js";
import { repeatScheme, rhymeGroups, type Scheme, schemeOf } from "../prosody/scheme.js";
import { PairIds } from "./ids.js";
import type { Stanza } from "./stanzas.js";

/** For a stanza whose length no listed scheme has. */
const REPEATED_PATTERNS: readonly string[] = ["A", "AA", "ABAB", "ABBA", "ABCB"];

export interface ListedScheme {
  readonly id: number;
  readonly scheme: Scheme;
  /** The lines that open a rhyme. */
  readonly openers: Int32Array;
  /** The pairs of lines that rhyme, as numbers in the menu's `linePairs`. */
  readonly pairs: Int32Array;
}

/** The schemes that a stanza may choose from. */
export interface Menu {
  readonly schemes: readonly ListedScheme[];
  readonly linePairs: PairIds;
}

export function listedSchemes(): Scheme[] {
  const rows = readConfig("rhyme-schemes.json", z.array(z.string().regex(/^\d+(?: \d+)*$/)));
  return rows.map((row) => schemeOf(row.split(" ")));
}

/** A fixed list of schemes, laid out for the paper's models. */
export class SchemeList {
  private readonly ids: Map<string, number> = new Map();
  private readonly menus: Map<number, Menu> = new Map();

  constructor(private readonly listed: readonly Scheme[]) {}

  get size(): number {
    return this.ids.size;
  }

  menuFor({ words: { length }, label }: Stanza): Menu {
    if (label) return this.menuOf([label]);
    let menu = this.menus.get(length);
    if (!menu) {
      const listed = this.listed.filter((scheme) => scheme.length === length);
      menu = this.menuOf(
        listed.length > 0 ? listed : REPEATED_PATTERNS.map((it) => repeatScheme(schemeOf(it), length)),
      );
      this.menus.set(length, menu);
    }
    return menu;
  }

  private menuOf(schemes: readonly Scheme[]): Menu {
    const linePairs = new PairIds();
    const distinct = new Map(schemes.map((scheme) => [scheme.join(), scheme]));
    const listed = Array.from(distinct, ([key, scheme]) => {
      const groups = rhymeGroups(scheme);
      const pairs = groups.flatMap((lines) =>
        lines.flatMap((line, i) => lines.slice(0, i).map((other) => linePairs.idOf(other, line))),
      );
      const id = this.ids.get(key) ?? this.ids.size;
      this.ids.set(key, id);
      return { id, scheme, openers: Int32Array.from(groups, ([line]) => line), pairs: Int32Array.from(pairs) };
    });
    return { schemes: listed, linePairs };
  }
}
