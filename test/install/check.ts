// Uses an installed copy as a new user would: node --import tsx test/install/check.ts COMMAND
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { FakeMastodon } from "../social/fake-mastodon.js";
import { FakeDiscord } from "../support/fake-discord.js";

const command = process.argv[2];
const env = { PATH: process.env.PATH };
const options = { cwd: mkdtempSync(join(tmpdir(), "sonneteer-")), env };
process.on("exit", () => rmSync(options.cwd, { recursive: true }));
setTimeout(() => assert.fail("The installed copy took over three minutes."), 180_000).unref();

const run = async (...words: string[]) => (await promisify(execFile)(command, words, options)).stdout;

function assertSonnet(text: string, topic: string) {
  assert.match(text, /\n\n(?:(?:.+\n){4}\n){3}.+\n.+/);
  assert.match(text.slice(text.indexOf("\n")), new RegExp(`\\b${topic}\\b`, "i"));
}

assertSonnet(await run("write", "sad"), "sad");
const [runtime] = /Node .*/.exec(await run("doctor")) ?? [""];
assert.match(runtime, /^Node [\d.]+, onnxruntime-node$/, "The install left only the slow runtime.");

const [mastodon, discord] = await Promise.all([new FakeMastodon().listen(), FakeDiscord.open()]);
const settings = Object.entries({ ...mastodon.env, ...discord.env, MASTODON_POLL_SECONDS: "5" });
writeFileSync(join(options.cwd, ".env"), settings.map((setting) => setting.join("=")).join("\n"));
const service = spawn(command, ["start"], { ...options, stdio: ["ignore", "pipe", "inherit"] });
process.on("exit", () => service.kill("SIGKILL"));
service.on("exit", () => assert(service.killed, "The service ended by itself."));

await once(service.stdout, "data");
// What is said before the first poll goes unanswered.
while (mastodon.count("read") === 0) await sleep(50);
mastodon.add({ author: "ann", text: "a sonnet about rain", namesBot: true });
assertSonnet((await discord.command("sonnet", { topic: "sea" })).message.content, "sea");
while (mastodon.posts.length === 0) await sleep(50);
assertSonnet(mastodon.posts[0].alt ?? mastodon.posts[0].text, "rain");
assert.match(await run("backup", "state.backup"), /^Saved [1-9]/);

service.kill("SIGTERM");
assert.deepEqual(await once(service, "exit"), [0, null]);
assert.deepEqual(mastodon.violations, []);
console.log(`${command}: write, doctor, start and backup work (${runtime}).`);
process.exit();
