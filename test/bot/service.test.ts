import { afterEach, expect, test, vi } from "vitest";
import type { Platform } from "../../src/bot/platform.js";
import { PlatformError } from "../../src/bot/platform-error.js";
import { Service } from "../../src/bot/service.js";
import { MINUTE } from "../../src/bot/time.js";
import { botWithOutlet } from "../support/fake-outlet.js";

afterEach(() => vi.useRealTimers());

test("the clock posts for a working platform while others are down or hang", async () => {
  vi.useFakeTimers({ toFake: ["Date", "setTimeout", "clearTimeout"], now: new Date("2027-01-01T08:58:30Z") });
  const { bot, outlet, logs } = botWithOutlet();
  const working: Platform = {
    outlet,
    start: async () => {},
    stop: async () => {},
    check: async () => "",
    manualAddress: () => "",
    dailyTargets: async () => [
      { platform: "fake", id: "a", address: "", minutes: 540, timeZone: "UTC", form: "couplet" },
    ],
  };
  const platforms = new Map([
    ["revoked", { ...working, start: () => Promise.reject(new PlatformError("operator", "No token.")) }],
    ["hanging", { ...working, start: () => new Promise<void>(() => {}) }],
    ["fake", working],
  ]);
  const service = new Service(bot, platforms);
  void service.start();
  await vi.advanceTimersByTimeAsync(MINUTE);
  expect(outlet.posts).toEqual([]);
  await vi.advanceTimersByTimeAsync(MINUTE);
  await service.stop();
  expect(outlet.posts).toHaveLength(1);
  expect(logs.join()).toContain("Cannot start. No token.");
});
