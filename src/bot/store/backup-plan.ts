import { MINUTE } from "../time.js";
import { restoreRow } from "./restores.js";
import type { Row } from "./store.js";

/** Only ever a reason to send less, so a restore keeps the store's own beside the backup's. */
const RESTRAINTS: ReadonlySet<string> = new Set(["outcomes", "passed-over", "stops", "x-posts", "x-reads"]);
/** These set the bot to work. They are written last, so that a restore that is cut short posts nothing twice. */
const WORK: ReadonlySet<string> = new Set(["outbox", "cursors", "discord-servers"]);

export function tableOf({ name }: Row): string {
  return name.slice(0, name.indexOf(":"));
}

/** A delivery that was waiting may have gone out since. Its outcome keeps it from being taken up again. */
function settle(row: Row): Row {
  const { posts = [] } = (row.value ?? {}) as { posts?: unknown };
  const problem = "It was still waiting when the restored backup was made.";
  return { ...row, name: row.name.replace("outbox", "outcomes"), value: { status: "doubtful", posts, problem } };
}

/**
 * What to store when the bot may have run on after the backup: all that fell due up to `now` counts as done.
 * The cursors stay, so that what was said since the backup is read again for a "stop".
 */
export function withoutPastWork(backup: readonly Row[], present: readonly Row[], now: number): Row[] {
  const inTables = (rows: readonly Row[], has: (table: string) => boolean): Row[] =>
    rows.filter((row) => has(tableOf(row)));
  // Schedules count in whole minutes, and this minute's post may be out.
  const since = now + MINUTE;
  const rows = [
    ...inTables([...backup, ...present], (table) => table === "outbox").map(settle),
    ...inTables(backup, (table) => table !== "outbox").map((row) =>
      tableOf(row) === "daily" ? { ...row, value: { ...(row.value as object), since } } : row,
    ),
    ...inTables(present, (table) => RESTRAINTS.has(table)),
    restoreRow(now),
  ];
  return [...new Map(rows.map((row) => [row.name, row])).values()];
}

/** The writes that turn `present` into `wanted`, in stages that must each end before the next begins. */
export function stagesOf(wanted: readonly Row[], present: readonly Row[]): Row[][] {
  const names = new Set(wanted.map(({ name }) => name));
  const isWork = (row: Row): boolean => WORK.has(tableOf(row));
  const deletion = ({ name }: Row): Row => ({ name, value: undefined });
  return [
    present.filter(isWork).map(deletion),
    wanted.filter((row) => !isWork(row)),
    present.filter((row) => !isWork(row) && !names.has(row.name)).map(deletion),
    wanted.filter(isWork),
  ];
}
