import type { ScannedLine, ScannedPoem } from "../prosody/scan.js";
import { printable } from "../prosody/verse-text.js";

/** Longer schemes are left to the letters beside the lines. */
const LONGEST_SCHEME_SHOWN: number = 40;

function heading({ title, form, meter, lines }: ScannedPoem): string[] {
  const scheme = lines
    .map(({ rhyme, stanza }, i) => (i > 0 && stanza !== lines[i - 1].stanza ? ` ${rhyme}` : rhyme))
    .join("");
  const facts = [
    form ?? "No named form",
    meter ?? "no regular meter",
    ...(lines.length > LONGEST_SCHEME_SHOWN ? [] : [scheme]),
  ];
  return [...(title === null ? [] : [title]), facts.join(", ")];
}

function verdict({ lines, meter, form }: ScannedPoem): string[] {
  const broken = lines.flatMap(({ problems }, i) => (problems.length > 0 ? [i + 1] : []));
  if (broken.length > 0) return ["", `The pattern breaks in line${broken.length > 1 ? "s" : ""} ${broken.join(", ")}.`];
  return meter && form ? ["", "Nothing breaks the form."] : [];
}

function details({ stress, syllables, meter, notes, problems }: ScannedLine): string[] {
  const marks = stress.replaceAll("0", "x").replaceAll("1", "/");
  const remarks = notes.length > 0 ? [`(${notes.join("; ")})`] : [];
  return [`${marks}  ${syllables}  ${meter ?? "no meter"}`, ...remarks, ...problems.map((problem) => `! ${problem}`)];
}

/** A scanned poem as plain text for a fixed-width font. Under each line, / is a beat and x an offbeat. */
export function scanReport(poem: ScannedPoem): string {
  const numberWidth = String(poem.lines.length).length;
  const letterWidth = poem.lines.reduce((widest, { rhyme }) => Math.max(widest, rhyme.length), 1);
  const body = poem.lines.flatMap((line, i) => {
    const margin = `${String(i + 1).padStart(numberWidth)} ${line.rhyme.padEnd(letterWidth)}  `;
    const gap = line.stanza === poem.lines[i - 1]?.stanza ? [] : [""];
    return [...gap, margin + line.text, ...details(line).map((detail) => " ".repeat(margin.length) + detail)];
  });
  return [...heading(poem), ...body, ...verdict(poem)].map(printable).join("\n");
}
