// Ticks the service through every minute of a year, and counts each zone's posts by local day.
import { Command } from "commander";
import type { DailyTarget } from "../src/bot/daily.js";
import { parseTimeOfDay } from "../src/bot/local-time.js";
import type { Platform } from "../src/bot/platform.js";
import { Service } from "../src/bot/service.js";
import { DAY, MINUTE } from "../src/bot/time.js";
import { wholeNumber } from "../src/cli/arguments.js";
import { type Defer, withCleanup } from "../src/cli/assemble.js";
import { Random } from "../src/random.js";
import { FakeOutlet } from "../test/support/fake-outlet.js";
import { setClock } from "./clock.js";
import { openQuietBot } from "./quiet-bot.js";
import { scratchFolder } from "./scratch.js";
import { judge } from "./verdict.js";

/** Most of these times are skipped or repeated when the zone's clocks change. */
const TIMES: Record<string, string> = {
  "America/New_York": "02:30",
  "Europe/London": "01:30",
  "America/Santiago": "00:00",
  "Africa/Cairo": "23:30",
  "America/Nuuk": "23:30",
  "Australia/Lord_Howe": "02:15",
  "Pacific/Chatham": "03:00",
  "Asia/Kathmandu": "09:00",
  "Pacific/Kiritimati": "00:01",
  "Pacific/Pago_Pago": "23:59",
};

const { year }: { year: number } = new Command()
  .option("--year <year>", "the year to go through", wholeNumber, 2028)
  .parse()
  .opts();

const outlet = new FakeOutlet();
const targets: DailyTarget[] = Object.entries(TIMES).map(([timeZone, time]) => {
  const minutes = parseTimeOfDay(time) as number;
  return { platform: "fake", id: timeZone, address: timeZone, timeZone, minutes, form: "couplet" };
});
const platform: Platform = {
  outlet,
  start: async () => {},
  stop: async () => {},
  check: async () => "",
  manualAddress: () => undefined,
  dailyTargets: async () => targets,
};

async function runUntil(defer: Defer, folder: string, end: number): Promise<void> {
  const bot = await openQuietBot(defer, { SONNETEER_DATA: folder });
  bot.addOutlet("fake", outlet);
  const service = new Service(bot, new Map([["fake", platform]]));
  defer(() => service.stop());
  await service.start();
  while (Date.now() < end) {
    await bot.courier.idle();
    setClock({ shownAt: Date.now() + MINUTE });
    await service.tick();
  }
}

await withCleanup(async (defer) => {
  const folder = scratchFolder(defer);
  const random = new Random(String(year));
  const [start, end] = [Date.UTC(year, 0, 1), Date.UTC(year + 1, 0, 1)];
  let restarts = 0;
  for (setClock({ shownAt: start - 2 * DAY }); Date.now() < end + 2 * DAY; restarts++)
    await withCleanup((inRun) => runUntil(inRun, folder, Date.now() + random.next() * 14 * DAY));

  const days = (end - start) / DAY;
  for (const timeZone of Object.keys(TIMES)) {
    // Not by the service's own reckoning of local time.
    const dates = outlet.posts
      .filter(({ delivery }) => delivery.address === timeZone)
      .map(({ firstTriedAt }) => new Date(firstTriedAt).toLocaleDateString("sv-SE", { timeZone }))
      .filter((date) => date.startsWith(`${year}-`));
    const isMet = dates.length === days && new Set(dates).size === days;
    judge(
      `${timeZone} at ${TIMES[timeZone]}`,
      isMet,
      `${dates.length} posts on ${new Set(dates).size} of ${days} days`,
    );
  }
  console.log(`The service was started ${restarts} times.`);
});
