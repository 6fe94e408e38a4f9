/** The part of a keyv adapter that keyv calls. */
export interface Adapter {
  get(key: string): unknown;
  set(key: string, value: string, ttlMs?: number): unknown;
  delete(key: string): unknown;
  clear(): unknown;
}

/** A keyv adapter, and what keyv lacks: its own iterator cannot narrow to a prefix. */
export interface Backend {
  /** For people: never holds a password. */
  readonly label: string;
  readonly adapter: Adapter;
  keys(prefix: string): Promise<string[]>;
  /** Keys with their serialised values, expired ones perhaps among them. */
  entries(prefix: string): Promise<[string, string][]>;
  removeExpired(): Promise<void>;
  close(): Promise<void>;
}
