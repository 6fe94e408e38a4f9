import fc from "fast-check";
import { expect, test } from "vitest";
import { Screen } from "../../src/bot/safety/screen.js";
import { listThemes, randomTheme, themeFor } from "../../src/bot/themes.js";
import { loadWordTable } from "../../src/engine/model/word-table.js";
import { topicText } from "../../src/engine/topic-words.js";
import { UserError } from "../../src/errors.js";

const days = (year, count) =>
  Array.from({ length: count }, (_, i) => new Date(Date.UTC(year, 0, 1 + i)).toISOString().slice(0, 10));

test("every theme passes the screen as it is written", () => {
  const screen = new Screen(loadWordTable());
  expect(listThemes().length).toBeGreaterThanOrEqual(150);
  expect(listThemes().map((theme) => topicText(screen.admit(theme)))).toEqual(listThemes());
  expect(listThemes()).toContain(randomTheme());
});

test("no theme returns within 90 days, across year ends and leap days", () => {
  fc.assert(
    fc.property(
      fc.string(),
      fc.constantFrom("north", "south"),
      fc.integer({ min: 2026, max: 2100 }),
      (key, hemisphere, year) => {
        const themes = days(year, 800).map((date) => themeFor(date, { key, hemisphere }));
        expect(themes.filter((theme, i) => themes.slice(i + 1, i + 91).includes(theme))).toEqual([]);
      },
    ),
    { seed: 1, numRuns: 12 },
  );
});

test.each([
  ["2027-12-25", "Christmas"],
  ["2027-03-28", "Easter"],
  ["2038-04-25", "Easter"],
  ["2049-04-18", "Easter"],
  ["2027-05-09", "mother"],
  ["2027-11-25", "gratitude"],
])("%s is %s", (date, theme) => {
  expect(themeFor(date, { key: "a" })).toBe(theme);
});

test("snow falls in each hemisphere's own winter", () => {
  const monthsOfSnow = (hemisphere) =>
    days(2027, 1500)
      .filter((date) => themeFor(date, { key: "a", hemisphere }) === "snow")
      .map((date) => date.slice(5, 7));
  expect(monthsOfSnow("north").join(" ")).toMatch(/^(?:(?:12|01|02) ?)+$/);
  expect(monthsOfSnow("south").join(" ")).toMatch(/^(?:0[678] ?)+$/);
});

test("each target has an order of its own, which never changes", () => {
  const month = (key) => days(2027, 30).map((date) => themeFor(date, { key }));
  expect(month("a")).toEqual(month("a"));
  expect(month("a")).not.toEqual(month("b"));
});

test("a server's own themes take turns, on holidays too", () => {
  const themes = days(2027, 400).map((date) =>
    themeFor(date, { key: "a", ownThemes: ["cats", "tea", " ", "tea ", "owls"] }),
  );
  expect(themes.slice(0, 3).sort()).toEqual(["cats", "owls", "tea"]);
  expect(themes.slice(3)).toEqual(themes.slice(0, -3));
});

test.each(["2027-02-30", "1/2/2027", ""])("%j is no date", (date) => {
  expect(() => themeFor(date, { key: "a" })).toThrow(UserError);
});
