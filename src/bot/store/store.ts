import Keyv from "keyv";
import { messageOf } from "../../errors.js";
import { SECOND, withTimeout } from "../time.js";
import type { Backend } from "./backend.js";

const CALL_TIMEOUT_MS: number = 10 * SECOND;

/** The store could not say. This is never to be read as "there is no record". */
export class StoreError extends Error {
  override readonly name: string = "StoreError";
}

async function guarded<T>(backend: Backend, call: Promise<T>): Promise<T> {
  try {
    return await withTimeout(call, CALL_TIMEOUT_MS);
  } catch (error) {
    throw new StoreError(`The store (${backend.label}) failed: ${messageOf(error)}`);
  }
}

/** Records of one kind, as JSON. Every method rejects with a `StoreError` when the store is away. */
export class Table<T> {
  private readonly updates = new Map<string, Promise<unknown>>();

  constructor(
    private readonly keyv: Keyv,
    private readonly backend: Backend,
    private readonly prefix: string,
    private readonly keepMs?: number,
  ) {}

  get(key: string): Promise<T | undefined> {
    return guarded(this.backend, this.keyv.get<T>(this.prefix + key));
  }

  async set(key: string, value: T): Promise<void> {
    await guarded(this.backend, this.keyv.set(this.prefix + key, value, this.keepMs));
  }

  async delete(key: string): Promise<void> {
    await guarded(this.backend, this.keyv.delete(this.prefix + key));
  }

  /** Reads, changes and writes a record, one caller of this process at a time. Undefined deletes it. */
  update<Next extends T | undefined>(key: string, change: (value: T | undefined) => Next): Promise<Next> {
    const apply = async (): Promise<Next> => {
      const value = change(await this.get(key));
      await (value === undefined ? this.delete(key) : this.set(key, value));
      return value;
    };
    const update = (this.updates.get(key) ?? Promise.resolve()).then(apply, apply).finally(() => {
      if (this.updates.get(key) === update) this.updates.delete(key);
    });
    this.updates.set(key, update);
    return update;
  }

  async entries(keyPrefix = ""): Promise<Map<string, T>> {
    const entries = new Map<string, T>();
    for (const [key, json] of await guarded(this.backend, this.backend.entries(this.prefix + keyPrefix))) {
      const { value, expires }: { value: T; expires?: number } = JSON.parse(json);
      if (!expires || expires >= Date.now()) entries.set(key.slice(this.prefix.length), value);
    }
    return entries;
  }

  /** Deletes the records whose keys start with the prefix and pass the test, and says how many there were. */
  async deleteAll(keyPrefix: string, matches: (key: string) => boolean = () => true): Promise<number> {
    const stored = await guarded(this.backend, this.backend.keys(this.prefix + keyPrefix));
    const keys = stored.map((key) => key.slice(this.prefix.length)).filter(matches);
    for (const key of keys) await this.delete(key);
    return keys.length;
  }
}

/** A record of any table. Its name is the table's, a colon and its key. */
export interface Row {
  readonly name: string;
  readonly value: unknown;
  readonly expires?: number;
}

const ROOT = "sonneteer:";

export class Store {
  private readonly keyv: Keyv;
  private readonly tables = new Map<string, Table<unknown>>();

  constructor(private readonly backend: Backend) {
    this.keyv = new Keyv({
      store: backend.adapter,
      namespace: undefined,
      useKeyPrefix: false,
      // Without this, keyv reads an outage as a missing record.
      throwOnErrors: true,
      serialize: JSON.stringify,
      deserialize: JSON.parse,
    });
  }

  get label(): string {
    return this.backend.label;
  }

  /** A record expires `keepMs` after it was last written, or never. */
  table<T>(name: string, keepMs?: number): Table<T> {
    const table = this.tables.get(name) ?? new Table(this.keyv, this.backend, `${ROOT}${name}:`, keepMs);
    this.tables.set(name, table);
    return table as Table<T>;
  }

  /** Every record that has not expired. A large store may take long, so this has no time limit. */
  async rows(): Promise<Row[]> {
    return (await this.backend.entries(ROOT))
      .map(([key, json]): Row => ({ name: key.slice(ROOT.length), ...JSON.parse(json) }))
      .filter(({ expires }) => !expires || expires >= Date.now());
  }

  /** Writes a record that ends when it would have anyway. One without a value is deleted. */
  async putRow({ name, value, expires }: Row): Promise<void> {
    const keepMs = expires ? Math.max(expires - Date.now(), 1) : undefined;
    const table = new Table(this.keyv, this.backend, ROOT, keepMs);
    await (value === undefined ? table.delete(name) : table.set(name, value));
  }

  removeExpired(): Promise<void> {
    return guarded(this.backend, this.backend.removeExpired());
  }

  close(): Promise<void> {
    return this.backend.close();
  }
}
