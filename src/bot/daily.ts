import { setImmediate as breathe } from "node:timers/promises";
import { hashText } from "../random.js";
import { remember } from "../remember.js";
import type { Poet } from "./bot.js";
import type { Courier } from "./courier.js";
import type { Order, Outcome } from "./delivery.js";
import { addDays, type LocalTime, laterDate, localTime } from "./local-time.js";
import type { Store, Table } from "./store/store.js";
import { themeFor } from "./themes.js";
import { DAY, MINUTE } from "./time.js";

const MINUTES_A_DAY: number = 24 * 60;
/** How late a post may be and still go out after its day has ended, as when 23:59 falls in a restart. */
const GRACE_MINUTES = 120;
/** Stand-ins for a blocked theme come from a year on, so they are in season and no recent repeat. */
const STAND_IN_DAYS: readonly number[] = [360, 361, 362, 363];
const KEEP_MS: number = 400 * DAY;
/** Past this, as after a start, reading the whole table is quicker. */
const MOST_SINGLE_READS = 500;

export interface DailyPlan {
  /** Local time, in minutes since midnight. */
  readonly minutes: number;
  readonly timeZone: string;
  readonly hemisphere?: "north" | "south";
  readonly form?: string;
  readonly voice?: string;
  readonly ownThemes?: readonly string[];
  readonly blockedWords?: readonly string[];
}

export interface DailyTarget<Address = unknown> extends DailyPlan {
  readonly platform: string;
  /** Names the target within its platform, whatever else about it changes. */
  readonly id: string;
  readonly address: Address;
}

interface Progress {
  /** Posts that fell due before this are not owed. */
  readonly since: number;
  readonly last?: { readonly date: string; readonly timeZone: string; readonly at: number; readonly id: string };
}

/** A plan, and its open date, for which nothing was owed. Progress only moves on, so that stays true. */
interface Settled extends Pick<DailyPlan, "timeZone" | "minutes"> {
  readonly date?: string;
}

function keyOf({ platform, id }: Pick<DailyTarget, "platform" | "id">): string {
  return `${platform}:${id}`;
}

/** The first local date that is still owed a post. After a change of zone, the last post counts where it fell there. */
function firstOwedDate({ timeZone, minutes }: DailyPlan, { since, last }: Progress): string {
  const afterLast = last ? addDays(last.timeZone === timeZone ? last.date : localTime(last.at, timeZone).date, 1) : "";
  if (last && last.at >= since) return afterLast;
  const start = localTime(since, timeZone);
  const afterStart = addDays(start.date, start.minutes > minutes ? 1 : 0);
  return laterDate(afterLast, afterStart);
}

/** Where the clocks skip a day's last hour, as in Nuuk, its posts are due in the minute before. */
function dueTime(at: number, timeZone: string): LocalTime {
  const now = localTime(at, timeZone);
  return localTime(at + MINUTE, timeZone).date > now.date ? { date: now.date, minutes: MINUTES_A_DAY - 1 } : now;
}

/** The date whose post may go out now. Comparing wall clocks makes a skipped or repeated hour harmless. */
function openDate({ minutes }: DailyPlan, now: LocalTime): string | undefined {
  if (now.minutes >= minutes) return now.date;
  return now.minutes + MINUTES_A_DAY - minutes <= GRACE_MINUTES ? addDays(now.date, -1) : undefined;
}

/** Gives each target one post per local day. */
export class DailyPosts {
  private readonly progress: Table<Progress>;
  /** By platform and target. It spares the tick from reading every target's progress. */
  private readonly settled = new Map<string, Map<string, Settled>>();

  constructor(
    store: Store,
    private readonly courier: Courier,
    private readonly poet: Poet,
  ) {
    this.progress = store.table("daily", KEEP_MS);
  }

  /** Starts a target's schedule from now. One that `postDue` has never seen is started there. */
  enrol(target: DailyTarget): Promise<Progress> {
    return this.progress.update(keyOf(target), (known) => ({ ...known, since: Date.now() }));
  }

  /** Records every post that is due, for the courier to send. */
  async postDue(platform: string, targets: readonly DailyTarget[]): Promise<void> {
    const [settled, clocks] = [remember(this.settled, platform, () => new Map()), new Map<string, LocalTime>()];
    const at = Date.now();
    const changed: [DailyTarget, Settled][] = [];
    for (const target of targets) {
      const { id, timeZone, minutes } = target;
      const date = openDate(
        target,
        remember(clocks, timeZone, () => dueTime(at, timeZone)),
      );
      const was = settled.get(id);
      if (was?.timeZone !== timeZone || was.minutes !== minutes || was.date !== date)
        changed.push([target, { timeZone, minutes, date }]);
    }
    const known = changed.length > MOST_SINGLE_READS ? await this.progress.entries(`${platform}:`) : undefined;
    for (const [target, state] of changed) {
      const isOwed = (progress?: Progress): boolean =>
        !progress || (state.date !== undefined && state.date >= firstOwedDate(target, progress));
      if (isOwed(known?.get(keyOf(target)))) {
        const progress = await this.progressOf(target);
        if (state.date !== undefined && isOwed(progress)) await this.post(target, state.date, progress);
        // SQLite answers without yielding, and commands must be acknowledged meanwhile.
        await breathe();
      }
      settled.set(target.id, state);
    }
  }

  /** Sends today's post ahead of its time, or again if it failed. Undefined if it is out or on its way already. */
  async postNow(target: DailyTarget): Promise<Outcome | undefined> {
    const progress = await this.progressOf(target);
    const today = localTime(Date.now(), target.timeZone).date;
    const { last } = progress;
    if (!last || today >= firstOwedDate(target, { since: 0, last }))
      return (await this.post(target, today, progress)).outcome;
    const outcome = await this.courier.outcomeOf(target.platform, last.id);
    if (outcome?.status !== "failed" && outcome?.status !== "skipped") return undefined;
    return (await this.post(target, today, { since: progress.since }, `${last.id}+`)).outcome;
  }

  /** The next post, and what became of the last. */
  async status(target: DailyTarget): Promise<{ date: string; order: Order; last?: Outcome & { date: string } }> {
    const progress = await this.progressOf(target);
    const date = laterDate(localTime(Date.now(), target.timeZone).date, firstOwedDate(target, progress));
    const { last } = progress;
    const outcome = last && (await this.courier.outcomeOf(target.platform, last.id));
    return { date, order: this.orderFor(target, date, progress), last: outcome && { ...outcome, date: last.date } };
  }

  /** Drops a post that has not gone out yet. */
  async cancel(platform: string, id: string): Promise<void> {
    await this.courier.cancel(platform, (delivery) => delivery.id.startsWith(`daily:${id}:`));
  }

  async forget(platform: string, id: string): Promise<void> {
    this.settled.get(platform)?.delete(id);
    await this.cancel(platform, id);
    await this.courier.forget(platform, `daily:${id}:`);
    await this.progress.delete(keyOf({ platform, id }));
  }

  /** The seed is fixed too, so that a preview is the very poem that will be posted. */
  private orderFor(target: DailyTarget, date: string, { last }: Progress): Order {
    const { hemisphere, ownThemes, form, voice, blockedWords } = target;
    // Moving west can bring a date round twice.
    const key = last && date <= last.date ? `${keyOf(target)}:${target.timeZone}` : keyOf(target);
    const themeIn = (days: number): string => themeFor(addDays(date, days), { key, hemisphere, ownThemes });
    const allowed = blockedWords?.length
      ? [0, ...STAND_IN_DAYS].map(themeIn).find((theme) => this.isAllowed(theme, blockedWords))
      : undefined;
    return { topic: allowed ?? themeIn(0), form, voice, blockedWords, seed: hashText(`${key}:${date}`) };
  }

  private isAllowed(theme: string, blockedWords: readonly string[]): boolean {
    try {
      this.poet.check(theme, blockedWords);
      return true;
    } catch {
      return false;
    }
  }

  private async progressOf(target: DailyTarget): Promise<Progress> {
    return (await this.progress.get(keyOf(target))) ?? (await this.enrol(target));
  }

  /** The id is the same on a second try, so a crash between the two writes cannot post twice. */
  private async post(
    target: DailyTarget,
    date: string,
    progress: Progress,
    id = `daily:${target.id}:${date}:${target.timeZone}`,
  ): Promise<{ outcome: Promise<Outcome> }> {
    const { platform, address, timeZone } = target;
    const at = Date.now();
    const now = localTime(at, timeZone);
    const minutesLeft = now.date === date ? MINUTES_A_DAY - now.minutes : 0;
    const accepted = await this.courier.accept({
      id,
      platform,
      kind: "daily",
      address,
      subject: { order: this.orderFor(target, date, progress) },
      group: keyOf(target),
      expiresAt: at + Math.max(minutesLeft, GRACE_MINUTES) * MINUTE,
    });
    await this.progress.set(keyOf(target), { since: progress.since, last: { date, timeZone, at, id } });
    return accepted;
  }
}
