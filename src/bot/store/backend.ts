/** Begins the keys of what matters only to running processes. It is in no backup, and a power cut may lose it. */
export const TRANSIENT = "sonneteer-live:";
/** Sorts after every character that a key can go on with. */
export const LAST_CHARACTER = "\u{10FFFF}";

/** The part of a keyv adapter that keyv calls. */
export interface Adapter {
  get(key: string): unknown;
  set(key: string, value: string, ttlMs?: number): unknown;
  delete(key: string): unknown;
  clear(): unknown;
}

/** A keyv adapter, and what keyv lacks: it has no compare-and-set, and its iterator cannot narrow to a prefix. */
export interface Backend {
  /** For people: never holds a password. */
  readonly label: string;
  readonly adapter: Adapter;
  /** Replaces a serialised value in one step if it is still `expected`, and says whether it was. Undefined is none. */
  swap(key: string, expected: string | undefined, value: string | undefined, ttlMs?: number): Promise<boolean>;
  keys(prefix: string): Promise<string[]>;
  /** Keys with their serialised values, expired ones perhaps among them. */
  entries(prefix: string): Promise<[string, string][]>;
  removeExpired(): Promise<void>;
  close(): Promise<void>;
}
