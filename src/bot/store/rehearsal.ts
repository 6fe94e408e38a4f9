import type { Backend } from "./backend.js";

/** Reads the real store but keeps every change in memory, so that a dry run marks nothing as done. */
export function rehearsalBackend(real: Backend): Backend {
  const changes = new Map<string, string | undefined>();
  const entries = async (prefix: string): Promise<[string, string][]> =>
    [...new Map([...(await real.entries(prefix)), ...changes])].filter(
      (entry): entry is [string, string] => entry[0].startsWith(prefix) && entry[1] !== undefined,
    );
  return {
    label: real.label,
    adapter: {
      get: (key) => (changes.has(key) ? changes.get(key) : real.adapter.get(key)),
      set: (key, value) => void changes.set(key, value),
      delete: (key) => changes.set(key, undefined).has(key),
      clear: () => changes.clear(),
    },
    swap: async (key, _expected, value) => changes.set(key, value).has(key),
    entries,
    keys: async (prefix) => (await entries(prefix)).map(([key]) => key),
    removeExpired: async () => {},
    close: () => real.close(),
  };
}
