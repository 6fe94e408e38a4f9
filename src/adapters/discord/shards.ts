/** The shards that this process connects, of `count` over all gateways. */
export interface Shards {
  readonly ids: readonly number[];
  readonly count: number;
}

export const MOST_SHARDS = 4096;

/** For "3", "0-3" or "0-3, 8". */
export function parseShardIds(text: string): number[] | undefined {
  const ids = new Set<number>();
  for (const range of text.split(/\s*[,;]\s*/)) {
    const [, first, last = first] = (/^(\d+)(?:\s*[-–]\s*(\d+))?$/.exec(range) ?? []).map((id) => id && Number(id));
    if (typeof first !== "number" || typeof last !== "number" || first > last || last >= MOST_SHARDS) return undefined;
    for (let id = first; id <= last; id++) ids.add(id);
  }
  return [...ids].sort((a, b) => a - b);
}

/** With no shards named, one process has them all. Direct messages come to shard 0. */
export function hasServer(shards: Shards | undefined, serverId = "0"): boolean {
  return shards?.ids.includes(Number((BigInt(serverId) >> 22n) % BigInt(shards.count))) ?? true;
}

/** Discord's limits are for the whole bot, so each gateway keeps to its part of them. */
export function fractionOf(shards: Shards | undefined): number {
  return shards ? shards.ids.length / shards.count : 1;
}

export function nameOf(shards: Shards | undefined): string {
  return shards ? `${shards.ids.join(",")}/${shards.count}` : "all";
}
