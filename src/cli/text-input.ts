import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { messageOf, UserError } from "../errors.js";

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

export function inputName(path: string): string {
  return path === "-" ? "Standard input" : path;
}

/** Reads UTF-8 text from a file, or from standard input for "-". Stops as soon as it passes `maxBytes`. */
export async function readTextInput(path: string, maxBytes: number): Promise<string> {
  const name = inputName(path);
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      if (size > maxBytes) break;
      chunks.push(chunk);
    }
  } catch (error) {
    throw new UserError(
      `Cannot read ${name}: ${REASONS[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error)}.`,
    );
  }
  if (size > maxBytes) throw new UserError(`${name} is too large: the limit is ${maxBytes / 1e6} MB. Split it up.`);
  const bytes = Buffer.concat(chunks);
  if (bytes.includes(0) || !isUtf8(bytes))
    throw new UserError(`${name} is not UTF-8 text. Save it as plain text in UTF-8.`);
  return new TextDecoder().decode(bytes);
}
