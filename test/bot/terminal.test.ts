import { PassThrough, Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { runTerminal } from "../../src/adapters/terminal.js";
import { FakePoet } from "../support/bot.js";

test("the prompt takes requests, goes on after a refusal, and stops at quit", async () => {
  const [poet, output] = [new FakePoet(), new PassThrough()];
  const input = Readable.from(["forbidden\r\n\r\nhelp\r\nA couplet about rain like Frost\r\nQuit\r\nsnow\r\n"]);
  await runTerminal(poet, { input, output });
  expect(await text(output.end())).toMatch(/DISCORD_TOKEN[\s\S]*Not that topic[\s\S]*Voices: house[\s\S]*On rain/);
  expect(poet.requests.slice(1)).toEqual([{ topic: "rain", form: "couplet", voice: "frost" }]);
});
