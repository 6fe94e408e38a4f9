import { randomInt } from "node:crypto";
import { z } from "zod";
import { UserError } from "../errors.js";
import { readConfig } from "../package-files.js";
import { Random } from "../random.js";

export type Hemisphere = "north" | "south";

export interface ThemeOptions {
  /** Names the target, so that each one gets an order of its own. */
  readonly key: string;
  readonly hemisphere?: Hemisphere;
  /** Replaces the calendar; these take turns. */
  readonly ownThemes?: readonly string[];
}

const DAY_MS = 86_400_000;
const NO_REPEAT_DAYS = 90;
/** Every third day has a seasonal theme. */
const SEASONAL_EVERY = 3;
/** From December, in the north. */
const SEASONS = ["winter", "spring", "summer", "autumn"] as const;
/** The most seasonal days that a season can have. */
const SEASON_THEMES = 31;

const themesSchema = (least: number): z.ZodType<string[]> => z.array(z.string().trim().min(1)).min(least);
const calendarSchema = z
  .object({
    /** By "MM-DD", by "easter", or by "MM-weekday-n" for the nth Sunday (0) to Saturday (6) of a month. */
    holidays: z.record(z.string().regex(/^(?:easter|\d\d-\d\d|\d\d-[0-6]-[1-5])$/), z.string()),
    seasons: z.record(z.enum(SEASONS), themesSchema(SEASON_THEMES)),
    anyDay: themesSchema(Math.floor((NO_REPEAT_DAYS * (SEASONAL_EVERY - 1)) / SEASONAL_EVERY) + 1),
  })
  .refine((it) => new Set(themesOf(it)).size === themesOf(it).length, { message: "List each theme only once" });

interface Calendar {
  readonly holidays: Record<string, string>;
  readonly seasons: Record<(typeof SEASONS)[number], string[]>;
  readonly anyDay: string[];
}

let calendar: Calendar | undefined;

function readCalendar(): Calendar {
  calendar ??= readConfig("themes.json", calendarSchema);
  return calendar;
}

function themesOf({ holidays, seasons, anyDay }: Calendar): string[] {
  return [...Object.values(holidays), ...Object.values(seasons).flat(), ...anyDay];
}

/** Every theme of the calendar. */
export function listThemes(): string[] {
  return themesOf(readCalendar());
}

/** Western Easter, by Gauss's rule, as a day since 1970. */
function easterDay(year: number): number {
  const century = Math.floor(year / 100);
  const leapDays = century - Math.floor(century / 4);
  const fullMoon = (19 * (year % 19) + 15 + leapDays - Math.floor((13 + 8 * century) / 25)) % 30;
  const early = fullMoon === 29 || (fullMoon === 28 && year % 19 > 10) ? 1 : 0;
  const moon = new Date(Date.UTC(year, 2, 21 + fullMoon - early));
  return moon.getTime() / DAY_MS + 7 - moon.getUTCDay();
}

function holidayOn(date: Date): string | undefined {
  const { holidays } = readCalendar();
  const monthAndDay = date.toISOString().slice(5, 10);
  const nthWeekday = `${monthAndDay.slice(0, 2)}-${date.getUTCDay()}-${Math.ceil(date.getUTCDate() / 7)}`;
  const easter = date.getTime() / DAY_MS === easterDay(date.getUTCFullYear()) ? holidays.easter : undefined;
  return easter ?? holidays[monthAndDay] ?? holidays[nthWeekday];
}

/** One fixed order for each key, gone through in a circle: no theme returns before all have had their turn. */
function inTurn(themes: readonly string[], turn: number, random?: Random): string {
  const order = themes.map((theme) => ({ theme, place: random?.next() ?? 0 })).sort((a, b) => a.place - b.place);
  return order[((turn % order.length) + order.length) % order.length].theme;
}

/**
 * The theme of a target's daily post. It depends on nothing but the arguments and `config/themes.json`.
 * @param localDate As YYYY-MM-DD.
 */
export function themeFor(localDate: string, { key, hemisphere = "north", ownThemes = [] }: ThemeOptions): string {
  const date = new Date(`${localDate}T00:00:00Z`);
  if (date.toJSON()?.slice(0, 10) !== localDate)
    throw new UserError("Give the date as YYYY-MM-DD, such as 2027-03-21.");
  const day = date.getTime() / DAY_MS;
  const own = new Map(ownThemes.map((theme) => [theme.trim().toLowerCase(), theme.trim()]));
  own.delete("");
  if (own.size > 0) return inTurn([...own.values()], day);

  const { seasons, anyDay } = readCalendar();
  const season = SEASONS[(Math.floor((date.getUTCMonth() + 1) / 3) + (hemisphere === "south" ? 2 : 0)) % 4];
  const seasonalDays = Math.floor(day / SEASONAL_EVERY);
  const random = new Random(key);
  const isSeasonal = day % SEASONAL_EVERY === 0;
  return (
    holidayOn(date) ??
    (isSeasonal ? inTurn(seasons[season], seasonalDays, random) : inTurn(anyDay, day - seasonalDays, random))
  );
}

/** A theme for a request that names none. */
export function randomTheme(): string {
  const { anyDay } = readCalendar();
  return anyDay[randomInt(anyDay.length)];
}
