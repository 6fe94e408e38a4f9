#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command } from "commander";
import { config } from "dotenv";
import { DEFAULT_DATA_FOLDER } from "../bot/settings.js";
import { useOwnVoices } from "../engine/own-voices.js";
import { messageOf } from "../errors.js";
import { packagePath } from "../package-files.js";
import { backupCommand, restoreCommand } from "./backup.js";
import { discoverCommand } from "./discover.js";
import { doctorCommand } from "./doctor.js";
import { postCommand } from "./post.js";
import { scanCommand } from "./scan.js";
import { startCommand } from "./start.js";
import { trainCommand } from "./train.js";
import { voiceCommand } from "./voice.js";
import { writeCommand } from "./write.js";

config({ quiet: true });
// A blank setting counts as unset, also where it stands in for a command's option.
for (const [name, value] of Object.entries(process.env))
  if (name.startsWith("SONNETEER_") && !value?.trim()) delete process.env[name];
useOwnVoices(process.env.SONNETEER_DATA?.trim() ?? DEFAULT_DATA_FOLDER);

const { version, description } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
const program: Command = new Command("sonneteer").description(description).version(version);
program.addCommand(writeCommand());
program.addCommand(scanCommand());
program.addCommand(discoverCommand());
program.addCommand(startCommand());
program.addCommand(postCommand());
program.addCommand(doctorCommand());
program.addCommand(backupCommand());
program.addCommand(restoreCommand());
program.addCommand(voiceCommand());
program.addCommand(trainCommand());

// A reader such as `head` may close the pipe before the output ends.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
