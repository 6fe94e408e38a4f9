import type { Row, Store } from "./store.js";

const [TABLE, KEY] = ["restores", "last"];

/** The record that a restore leaves when the bot may have run on after the backup. */
export function restoreRow(at: number): Row {
  return { name: `${TABLE}:${KEY}`, value: at };
}

/** Whether a message from that time may have had an answer that the store no longer knows of. */
export async function isBeforeRestore(store: Store, sentAt: number): Promise<boolean> {
  const restoredAt = await store.table<number>(TABLE).get(KEY);
  return restoredAt !== undefined && sentAt <= restoredAt;
}
