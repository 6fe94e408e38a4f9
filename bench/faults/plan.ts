import type { DailyPlan } from "../../src/bot/daily.js";

export const STARTS_AT: number = Date.parse("2027-03-01T00:00:00Z");
/** Daily posts fall due from this minute of the day, so many a minute. */
const FIRST_MINUTE = 30;
const EACH_MINUTE = 3;

export const DAILY_PLANS: readonly DailyPlan[] = Array.from({ length: 150 }, (_, i) => ({
  minutes: FIRST_MINUTE + Math.floor(i / EACH_MINUTE),
  timeZone: "UTC",
  ownThemes: [`daily${i}`],
}));
