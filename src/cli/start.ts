import { Command } from "commander";
import type { Poet } from "../bot/bot.js";
import { UserError } from "../errors.js";

async function start({ dryRun }: { dryRun?: boolean }): Promise<void> {
  const [{ configurePlatforms, openEngine, openScreen, withCleanup }, { readSettings }] = await Promise.all([
    import("./assemble.js"),
    import("../bot/settings.js"),
  ]);
  const environment = process.env;
  const settings = readSettings(environment);
  const { role } = settings;
  const openers = role === "worker" ? new Map() : configurePlatforms(environment);
  if (role === "gateway" && openers.size === 0)
    throw new UserError("A gateway needs a platform's credentials. See .env.example.");
  if (role === "worker" && dryRun) throw new UserError("A worker posts nothing, so it has no dry run.");

  await withCleanup(async (defer) => {
    const openPoet = async (threads: number): Promise<Poet> => {
      const { pool, poet } = await openEngine({ model: settings.model, threads });
      defer(() => pool.close());
      return poet;
    };
    if (role === "all" && openers.size === 0) {
      const { runTerminal } = await import("../adapters/terminal.js");
      return runTerminal(await openPoet(1), { input: process.stdin, output: process.stdout });
    }
    const { serve } = await import("./serve.js");
    await serve(defer, {
      environment,
      settings,
      openers,
      dryRun,
      openPoet: async () => (role === "gateway" && !dryRun ? openScreen(settings) : openPoet(settings.threads)),
    });
  });
}

export function startCommand(): Command {
  return new Command("start")
    .description("run the bot on each platform that has credentials, or at a prompt if none has")
    .option("--dry-run", "listen and print what would go out, sending and storing nothing")
    .action(start);
}
