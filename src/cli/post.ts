import { randomUUID } from "node:crypto";
import { Command } from "commander";
import { HOUR } from "../bot/time.js";
import { UserError } from "../errors.js";
import { wholeNumber } from "./arguments.js";

interface PostOptions {
  readonly to?: string;
  readonly channel?: string;
  readonly form?: string;
  readonly voice?: string;
  readonly seed?: number;
  readonly dryRun?: boolean;
}

async function post(words: string[], { to, channel, form, voice, seed, dryRun }: PostOptions): Promise<void> {
  const [
    { configurePlatforms, createBot, openEngine, openPlatforms, withCleanup },
    { readSettings },
    { openStore },
    { randomTheme },
    { poemText },
  ] = await Promise.all([
    import("./assemble.js"),
    import("../bot/settings.js"),
    import("../bot/store/open.js"),
    import("../bot/themes.js"),
    import("../render/text.js"),
  ]);
  const environment = process.env;
  const settings = readSettings(environment);
  const configured = configurePlatforms(environment);
  // A channel is Discord's, so naming one must not also post to the operator's public accounts.
  const wanted = (to ?? (channel && "discord"))?.toLowerCase().split(/\s*,\s*/) ?? [...configured.keys()];
  if (wanted.some((name) => !configured.has(name)) || (wanted.length === 0 && !dryRun))
    throw new UserError(
      `Nowhere to post. Put the platform's credentials in .env (see .env.example). Set up now: ${[...configured.keys()].join(", ") || "none"}.`,
    );

  await withCleanup(async (defer) => {
    const { pool, poet } = await openEngine({ model: settings.model, threads: 1 });
    defer(() => pool.close());
    const poem = await poet.write({ topic: words.join(" ") || randomTheme(), form, voice, seed });
    if (wanted.length === 0) return console.log(`Dry run: no platform has credentials. The poem:\n\n${poemText(poem)}`);

    const store = await openStore(settings, { dryRun });
    defer(() => store.close());
    const bot = createBot(environment, { settings: { ...settings, logLevel: "error" }, store, poet, dryRun });
    const platforms = await openPlatforms(bot, new Map([...configured].filter(([name]) => wanted.includes(name))));
    for (const [name, platform] of platforms) {
      defer(() => platform.stop());
      const fail = (reason: string): void => {
        console.error(bot.hideSecrets(`${name}: ${reason}`));
        process.exitCode = 1;
      };
      const address = platform.manualAddress({ channel });
      if (address === undefined) {
        const reason = "not posted. Say where with --channel and the channel's id.";
        if (wanted.length > 1) console.error(`${name}: ${reason}`);
        else fail(reason);
        continue;
      }
      const id = `manual:${randomUUID()}`;
      const expiresAt = Date.now() + HOUR;
      const delivery = {
        id,
        platform: name,
        kind: "manual",
        address,
        subject: { poem },
        group: name,
        expiresAt,
      } as const;
      const { status, posts, problem = "" } = await bot.courier.deliver(delivery);
      if (status !== "sent") fail(`${posts.length > 0 ? "only partly posted" : "no post was confirmed"}. ${problem}`);
      else if (!dryRun) bot.say(`${name}: posted "${poem.title}".`);
    }
  });
}

export function postCommand(): Command {
  return new Command("post")
    .description("send one poem now")
    .argument("[topic...]", "what it is about; a theme is picked if there is none")
    .option("--to <platforms>", "names with commas between; by default, every platform that has credentials")
    .option("--channel <id>", "the Discord channel")
    .option("--form <form>", "as for write")
    .option("--voice <voice>", "as for write")
    .option("--seed <number>", "the same seed gives the same poem", wholeNumber)
    .option("--dry-run", "print what would go out, sending and storing nothing")
    .action(post);
}
