import Keyv from "keyv";
import { remember } from "../../remember.js";
import { type Backend, TRANSIENT } from "./backend.js";
import { guarded } from "./guard.js";
import { Leases } from "./leases.js";

export { StoreError } from "./guard.js";

/** Undefined if it has expired. This is how keyv serialises a record. */
function parseRecord<T>(json: string | undefined): T | undefined {
  const { value, expires }: { value?: T; expires?: number } = JSON.parse(json ?? "{}");
  return !expires || expires >= Date.now() ? value : undefined;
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
    return guarded(this.backend, () => this.keyv.get<T>(this.prefix + key));
  }

  async set(key: string, value: T): Promise<void> {
    await guarded(this.backend, () => this.keyv.set(this.prefix + key, value, this.keepMs));
  }

  async delete(key: string): Promise<void> {
    await guarded(this.backend, () => this.keyv.delete(this.prefix + key));
  }

  /**
   * Reads, changes and writes a record. Undefined deletes it. If another process wrote it meanwhile,
   * `change` is called again on what that wrote.
   */
  update<Next extends T | undefined>(key: string, change: (value: T | undefined) => Next): Promise<Next> {
    const { backend, keepMs } = this;
    const name = this.prefix + key;
    const apply = async (): Promise<Next> => {
      const stored = await guarded(backend, async () => (await backend.adapter.get(name)) as string | undefined);
      const value = change(parseRecord<T>(stored));
      const json = value === undefined ? undefined : JSON.stringify({ value, expires: keepMs && Date.now() + keepMs });
      if (stored === undefined && json === undefined) return value;
      return (await guarded(backend, () => backend.swap(name, stored, json, keepMs))) ? value : apply();
    };
    const update = (this.updates.get(key) ?? Promise.resolve()).then(apply, apply).finally(() => {
      if (this.updates.get(key) === update) this.updates.delete(key);
    });
    this.updates.set(key, update);
    return update;
  }

  async entries(keyPrefix = ""): Promise<Map<string, T>> {
    const entries = new Map<string, T>();
    for (const [key, json] of await guarded(this.backend, () => this.backend.entries(this.prefix + keyPrefix))) {
      const value = parseRecord<T>(json);
      if (value !== undefined) entries.set(key.slice(this.prefix.length), value);
    }
    return entries;
  }

  /** Deletes the records whose keys start with the prefix and pass the test, and says how many there were. */
  async deleteAll(keyPrefix: string, matches: (key: string) => boolean = () => true): Promise<number> {
    const stored = await guarded(this.backend, () => this.backend.keys(this.prefix + keyPrefix));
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
  readonly leases: Leases;
  private readonly keyv: Keyv;
  private readonly tables = new Map<string, Table<unknown>>();

  constructor(private readonly backend: Backend) {
    this.leases = new Leases(backend);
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
    return this.tableAt(`${ROOT}${name}:`, keepMs);
  }

  /** For records that outlive a process but are soon worthless. They are quicker to write, and in no backup. */
  transientTable<T>(name: string, keepMs: number): Table<T> {
    return this.tableAt(`${TRANSIENT}${name}:`, keepMs);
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
    return guarded(this.backend, () => this.backend.removeExpired());
  }

  close(): Promise<void> {
    return this.backend.close();
  }

  private tableAt<T>(prefix: string, keepMs?: number): Table<T> {
    return remember(this.tables, prefix, () => new Table(this.keyv, this.backend, prefix, keepMs)) as Table<T>;
  }
}
