import { UserError } from "../errors.js";

/** Finds a named entry whatever its letter case, or says which names there are. */
export function choose<T extends { name: string; aliases?: readonly string[] }>(
  kind: string,
  options: readonly T[],
  name: string,
): T {
  const wanted = name.trim().toLowerCase();
  const found = options.find((option) => option.name === wanted || option.aliases?.includes(wanted));
  if (found) return found;
  throw new UserError(`There is no such ${kind}. Choose one of: ${options.map((option) => option.name).join(", ")}.`);
}
