import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runCommand } from "../support/command.js";
import { openDiscord } from "../support/discord-bot.js";
import { TOKEN } from "../support/discord-payloads.js";

/** Runs the built command in a new folder that holds only this `.env`. */
function installation(variables: Record<string, string>) {
  const cwd = mkdtempSync(join(tmpdir(), "sonneteer-"));
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  writeFileSync(
    join(cwd, ".env"),
    `\uFEFF${Object.entries(variables)
      .map(([name, value]) => `${name}=${value}\r\n`)
      .join("")}`,
  );
  return (...words: string[]) => {
    const command = runCommand(cwd, {}, ...words);
    onTestFinished(() => void command.child.kill("SIGKILL"));
    return command;
  };
}

test("with no credentials, start writes a poem, takes topics and ends with its input", async () => {
  const { child, ended } = installation({ DISCORD_TOKEN: "" })("start");
  child.stdin.end("a couplet about the ocean\n");
  const { code, stdout, stderr } = await ended;
  expect([code, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(/^.+\n\n(?:(?:.+\n){4}\n){3}.+\n.+\n\n[\s\S]*DISCORD_TOKEN[\s\S]*\n\n.*ocean/i);
});

test("write takes its model from .env, where a blank counts as unset", async () => {
  const [named, blank] = await Promise.all(
    ["nowhere", ""].map((SONNETEER_MODEL) => installation({ SONNETEER_MODEL })("write", "--form", "couplet").ended),
  );
  expect(named).toMatchObject({ code: 1, stderr: expect.stringContaining("nowhere") });
  expect(blank.code).toBe(0);
});

test("with a token, start answers /sonnet with a real sonnet, beside the other commands and after a kill", async () => {
  const discord = await openDiscord();
  const run = installation(discord.env);
  const service = run("start");
  await service.says("oauth2/authorize?client_id=900");
  const { message } = await discord.command("sonnet", { topic: "sad" });
  const stanzas = message.content.split("\n\n").slice(1, -1);
  expect(stanzas.map((stanza: string) => stanza.split("\n").length)).toEqual([4, 4, 4, 2]);
  expect(stanzas.join(" ")).toMatch(/\bsad\b/i);

  const [second, doctor, post] = await Promise.all([
    run("start").ended,
    run("doctor").ended,
    run("post", "rain", "--form", "couplet", "--channel", "102").ended,
  ]);
  expect(second).toMatchObject({ code: 1, stderr: expect.stringMatching(/^Another Sonneteer service is using .*\n$/) });
  expect(doctor).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/ok +runtime.*\nok +model.*\nok +store.*\nok +discord/),
  });
  expect(post.code).toBe(0);
  expect(discord.messages).toMatchObject([{ channel_id: "102", content: expect.stringMatching(/rain/i) }]);

  service.child.kill("SIGKILL");
  await service.ended;
  const next = run("start");
  await next.says("Connected to Discord");
  expect((await discord.press(message, "Card", { user: "6" })).message.attachments[0].description).toContain(
    stanzas[3].split("\n")[0],
  );
  next.child.kill("SIGTERM");
  const { code, stdout, stderr } = await next.ended;
  expect(code).toBe(0);
  expect(stdout + stderr).not.toContain(TOKEN);
});
