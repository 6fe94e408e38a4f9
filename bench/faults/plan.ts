import type { DailyPlan } from "../../src/bot/daily.js";

export const STARTS_AT: number = Date.parse("2027-03-01T00:00:00Z");
/** Daily posts fall due a minute apart, from this minute of the day. */
const FIRST_MINUTE = 30;

export const DAILY_PLANS: readonly DailyPlan[] = Array.from({ length: 240 }, (_, i) => ({
  minutes: FIRST_MINUTE + i,
  timeZone: "UTC",
  ownThemes: [`daily${i}`],
}));
