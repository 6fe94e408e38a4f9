import { readFileSync } from "node:fs";
import { parse } from "dotenv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { discord } from "../../src/adapters/discord/kind.js";
import { readDailyPlan } from "../../src/bot/daily-settings.js";
import { formatTimeOfDay, parseTimeOfDay } from "../../src/bot/local-time.js";
import { type Environment, readSettings } from "../../src/bot/settings.js";
import { findTimeZone } from "../../src/bot/time-zones.js";
import { packagePath } from "../../src/package-files.js";
import { testBot } from "../support/bot.js";

const readAll = (env: Environment) => [readSettings(env), readDailyPlan(env), discord.configure(env)];

test("the values in .env.example are the defaults", () => {
  const example = parse(readFileSync(packagePath(".env.example"), "utf8").replace(/^# (?=[A-Z_]+=)/gm, ""));
  expect(example).toHaveProperty("SONNETEER_QUEUE_LIMIT");
  expect(readAll(example)).toEqual(readAll({}));
});

test.each([
  ["SONNETEER_THREADS", "two", "whole number from 1"],
  ["SONNETEER_STORE_URL", "mysql://user:hunter2@db", "redis://"],
  ["SONNETEER_ALERT_WEBHOOK", "hunter2", "https://"],
  ["SONNETEER_BANNED", "98765", "platform:id"],
  ["DAILY_TIME", "24:10", "such as 09:00"],
  ["DAILY_TIME_ZONE", "Mars/Olympus", "Europe/London"],
  ["DAILY_VOICE", "nobody", "keats"],
  ["DISCORD_TOKEN", "my token hunter2", "the token alone"],
])("a bad %s is named with its fix, and not quoted", (name, value, fix) => {
  const read = () => readAll({ [name]: value });
  expect(read).toThrow(new RegExp(`^${name} must .*${fix}`));
  expect(read).not.toThrow(value);
});

test("times and zones are read as people type them", () => {
  const times = ["9", " 09:00", "9.00", "0900", "9 AM", "9:30pm", "12am", "12 p.m.", "Noon", "13pm", "9:75", ""];
  expect(times.map(parseTimeOfDay)).toEqual([
    540,
    540,
    540,
    540,
    540,
    1290,
    0,
    720,
    720,
    undefined,
    undefined,
    undefined,
  ]);
  fc.assert(
    fc.property(fc.nat(1439), (minutes) => parseTimeOfDay(formatTimeOfDay(minutes)) === minutes),
    { seed: 1 },
  );
  expect(["new york", "São Paulo", "asia/kolkata", "US/Pacific", "utc", "BST", ""].map(findTimeZone)).toEqual([
    "America/New_York",
    "America/Sao_Paulo",
    "Asia/Kolkata",
    "America/Los_Angeles",
    "UTC",
    undefined,
    undefined,
  ]);
});

test("a secret in an error's message does not reach the log", () => {
  const { bot, logs } = testBot({ env: { DISCORD_TOKEN: "very-secret-token" } });
  bot.health.report("discord", new Error("bad header very-secret-token"));
  expect(JSON.parse(logs[0]).msg).toBe("bad header [secret]");
});
