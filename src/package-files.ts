import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type ZodType, z } from "zod";
import { messageOf, UserError } from "./errors.js";

// The compiled copy of this file sits one folder deeper than its source.
const parent: string = dirname(dirname(fileURLToPath(import.meta.url)));
const packageRoot: string = existsSync(join(parent, "package.json")) ? parent : dirname(parent);

/** The absolute path of a file that ships with the package. */
export function packagePath(...parts: string[]): string {
  return join(packageRoot, ...parts);
}

/** Reads and validates one of the editable JSON files in `config/`. */
export function readConfig<T>(name: string, schema: ZodType<T>): T {
  const path = packagePath("config", name);
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(readFileSync(path))));
  } catch (error) {
    const reason = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new UserError(`Fix ${path}: ${reason.replace(/\s+/g, " ")}`);
  }
}
