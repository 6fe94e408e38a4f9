// The service as `sonneteer start` runs it, but with a stand-in for the engine and on the bench's fast clock.
import { setTimeout as sleep } from "node:timers/promises";
import { FeedPlatform } from "../../src/bot/feeds/platform.js";
import type { Platform } from "../../src/bot/platform.js";
import type { Service } from "../../src/bot/service.js";
import { readSettings } from "../../src/bot/settings.js";
import { configurePlatforms, withCleanup } from "../../src/cli/assemble.js";
import { serve } from "../../src/cli/serve.js";
import { FakePoet } from "../../test/support/bot.js";
import { setClock } from "../clock.js";
import { DAILY_PLANS } from "./plan.js";

const BEAT_MS = 700;

async function repeat(work: () => unknown, ms: number = BEAT_MS): Promise<void> {
  while (await sleep(ms, true)) await work();
}

/** The service's own timers do not follow the fast clock. */
function keepTime(service: Service, platforms: ReadonlyMap<string, Platform>): void {
  void repeat(() => void service.tick());
  void repeat(() => process.send?.(Object.values(service.states()).includes("up")), 100);
  for (const [name, platform] of platforms) {
    if (!(platform instanceof FeedPlatform)) continue;
    void repeat(() => service.states()[name] === "up" && platform.poll());
    // An account posts one thread a day, too few to be killed in.
    platform.dailyTargets = async () =>
      DAILY_PLANS.map((plan, i) => ({ ...plan, platform: name, id: String(i), address: {} }));
  }
}

setClock(JSON.parse(process.argv[2]));
process.on("message", setClock).on("disconnect", () => process.exit());
const environment = process.env;
const settings = readSettings(environment);
const poet = Object.assign(new FakePoet(), { whileWriting: () => sleep(Math.random() * 150) });
await withCleanup((defer) =>
  serve(defer, {
    environment,
    settings,
    openers: configurePlatforms(environment),
    openPoet: async () => {
      if (settings.role === "worker") process.send?.(true);
      return poet;
    },
    onStart: keepTime,
  }),
);
