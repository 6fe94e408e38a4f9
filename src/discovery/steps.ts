import type { Scheme } from "../prosody/scheme.js";
import { REACH } from "./near-pairs.js";

/**
 * A scheme as one character a line, whose code is the distance back to the line's nearest partner, or 0 for a new
 * rhyme. Any scheme of any length can be built this way a line at a time, and it can key a Map.
 */
export type Steps = string;

/** Schemes that a stanza may have, likeliest first. */
export type Guesses = readonly { readonly steps: Steps; readonly probability: number }[];

export function stepsOf(scheme: Scheme): Steps {
  const lastLine = new Map<number, number>();
  const steps = scheme.map((label, line) => {
    const distance = line - (lastLine.get(label) ?? line);
    lastLine.set(label, line);
    return String.fromCharCode(distance > REACH ? 0 : distance);
  });
  return steps.join("");
}

export function schemeOfSteps(steps: Steps): number[] {
  const scheme: number[] = [];
  let rhymes = 0;
  for (let line = 0; line < steps.length; line++) {
    const distance = steps.charCodeAt(line);
    scheme.push(distance === 0 ? ++rhymes : scheme[line - distance]);
  }
  return scheme;
}
