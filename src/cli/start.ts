import { Command } from "commander";
import { UserError } from "../errors.js";

/** How long connections that a client library leaves open may delay the exit. */
const EXIT_WAIT_MS = 500;

async function start({ dryRun }: { dryRun?: boolean }): Promise<void> {
  const [{ configurePlatforms, createBot, openEngine, openPlatforms, withCleanup }, { readSettings }] =
    await Promise.all([import("./assemble.js"), import("../bot/settings.js")]);
  const environment = process.env;
  const settings = readSettings(environment);
  const openers = configurePlatforms(environment);

  await withCleanup(async (defer) => {
    if (openers.size === 0) {
      const { pool, poet } = await openEngine({ model: settings.model, threads: 1 });
      defer(() => pool.close());
      const { runTerminal } = await import("../adapters/terminal.js");
      return runTerminal(poet, { input: process.stdin, output: process.stdout });
    }

    const [{ lockService }, { openStore }, { Service }] = await Promise.all([
      import("../bot/store/service-lock.js"),
      import("../bot/store/open.js"),
      import("../bot/service.js"),
    ]);
    defer(() => setTimeout(() => process.exit(), EXIT_WAIT_MS).unref());
    if (!dryRun) defer(lockService(settings.dataFolder));
    const store = await openStore(settings, { dryRun });
    defer(() => store.close());
    const { pool, poet } = await openEngine(settings);
    defer(() => pool.close());
    const bot = createBot(environment, { settings, store, poet, dryRun });
    const service = new Service(bot, await openPlatforms(bot, openers));
    defer(() => service.stop());

    // One platform's stray failure must not end the others.
    process.on("unhandledRejection", (error) => bot.health.report("unhandled", error));
    if (dryRun) bot.say("Dry run: nothing will be sent or stored.");
    await new Promise<void>((resolve, reject) => {
      // These stay in place, since npm passes on a Ctrl-C that the terminal has sent already.
      for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => resolve());
      service.start().then((isUp) => {
        if (!isUp) reject(new UserError("No platform could start. Run `sonneteer doctor` to see what to mend."));
      }, reject);
    });
  });
}

export function startCommand(): Command {
  return new Command("start")
    .description("run the bot on each platform that has credentials, or at a prompt if none has")
    .option("--dry-run", "listen and print what would go out, sending and storing nothing")
    .action(start);
}
