import { DAY } from "./time.js";

/** What a wall clock and calendar show somewhere. */
export interface LocalTime {
  /** YYYY-MM-DD, so that dates compare as strings. */
  readonly date: string;
  /** Since midnight. */
  readonly minutes: number;
}

const formats: Map<string, Intl.DateTimeFormat> = new Map();

export function localTime(instant: number, timeZone: string): LocalTime {
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat("en-US", {
      timeZone,
      year: "numeric",
      month: "2-digit",
      day: "2-digit",
      hour: "2-digit",
      minute: "2-digit",
      hourCycle: "h23",
    });
  formats.set(timeZone, format);
  // Several times quicker than `formatToParts`.
  const [month, day, year, hour, minute] = format.format(instant).split(/\D+/);
  return { date: `${year}-${month}-${day}`, minutes: Number(hour) * 60 + Number(minute) };
}

export function laterDate(a: string, b: string): string {
  return [a, b].sort()[1];
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10);
}

/** Minutes since midnight for "9:00", "21.30", "9am" or "9:30 PM". A bare "9" is on the 24-hour clock. */
export function parseTimeOfDay(text: string): number | undefined {
  const match = /^(\d{1,2})(?:[:.h]?([0-5]\d))?\s*(?:([ap])\.?m?\.?)?$/.exec(
    text
      .trim()
      .toLowerCase()
      .replace(/^noon$/, "12")
      .replace(/^midnight$/, "0"),
  );
  if (!match) return undefined;
  const [hour, minute, half] = [Number(match[1]), Number(match[2] ?? 0), match[3]];
  if (half ? hour < 1 || hour > 12 : hour > 23) return undefined;
  return (half ? (hour % 12) + (half === "p" ? 12 : 0) : hour) * 60 + minute;
}

export function formatTimeOfDay(minutes: number): string {
  return [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, "0")).join(":");
}
