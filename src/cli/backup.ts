import { Command } from "commander";
import type { Settings } from "../bot/settings.js";
import type { RestoreOptions, Summary } from "../bot/store/backup.js";

async function load(): Promise<typeof import("../bot/store/backup.js") & { settings: Settings }> {
  const [backups, { readSettings }] = await Promise.all([
    import("../bot/store/backup.js"),
    import("../bot/settings.js"),
  ]);
  return { ...backups, settings: readSettings(process.env) };
}

function contents({ records, voices }: Summary): string {
  return `${records} record${records === 1 ? "" : "s"} and ${voices} voice${voices === 1 ? "" : "s"}`;
}

async function runBackup(file: string, options: { replace?: boolean }): Promise<void> {
  const { backUp, settings } = await load();
  const saved = await backUp(settings, file, options);
  console.log(`Saved ${contents(saved)} from ${saved.store} to ${file}.`);
}

async function runRestore(file: string, options: RestoreOptions): Promise<void> {
  const { restore, settings } = await load();
  const restored = await restore(settings, file, options);
  console.log(
    `Restored ${contents(restored)}, saved at ${new Date(restored.createdAt).toISOString()}, to ${restored.store}.`,
  );
  if (restored.safetyCopy) console.log(`What was there is saved in ${restored.safetyCopy}.`);
  for (const delivery of restored.dropped) console.log(`Will not be sent, as it may be out already: ${delivery}`);
  console.log(
    restored.isMove
      ? "The bot will go on where it stopped. Do not start it on the old store again."
      : 'The bot may have run since then, so it will skip mentions and daily posts from before now, but still honour a "stop". ' +
          "If it has not run since, restore again with --move --replace to keep them.",
  );
}

export function backupCommand(): Command {
  return new Command("backup")
    .description("save the store and the trained voices to one file; the service may be running")
    .argument("<file>", "the file to make")
    .option("--replace", "overwrite the file if it is an earlier backup")
    .action(runBackup);
}

export function restoreCommand(): Command {
  return new Command("restore")
    .description("load a backup into the store that the settings name: SQLite, Redis or PostgreSQL")
    .argument("<file>", "a file made by backup")
    .option("--replace", "restore over existing data, which is first saved in the data folder")
    .option("--move", "the bot has not run since the backup, so keep its waiting posts and unread mentions")
    .action(runRestore);
}
