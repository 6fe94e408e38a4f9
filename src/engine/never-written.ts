import { z } from "zod";
import { readConfig } from "../package-files.js";

let words: ReadonlySet<string> | undefined;

/** Lower-case words that the engine neither writes nor suggests of its own accord. */
export function neverWritten(): ReadonlySet<string> {
  words ??= new Set(readConfig("never-written.json", z.array(z.string())));
  return words;
}
