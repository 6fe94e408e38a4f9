import { PLATFORMS } from "../adapters/platforms.js";
import { Bot, type Poet } from "../bot/bot.js";
import { createLog, secretHider } from "../bot/log.js";
import type { Platform } from "../bot/platform.js";
import { createPoet } from "../bot/poet.js";
import type { Environment, Settings } from "../bot/settings.js";
import type { Store } from "../bot/store/store.js";
import { loadWordTable } from "../engine/model/word-table.js";
import { WriterPool } from "../engine/pool.js";

/** Registers something to be undone at the end. */
export type Defer = (undo: () => unknown) => void;

export type Openers = Map<string, (bot: Bot) => Promise<Platform>>;

/** The platforms that have credentials. */
export function configurePlatforms(environment: Environment): Openers {
  const openers: Openers = new Map();
  for (const kind of PLATFORMS) {
    const open = kind.configure(environment);
    if (open) openers.set(kind.name, open);
  }
  return openers;
}

export async function openEngine({
  model,
  threads,
}: Pick<Settings, "model" | "threads">): Promise<{ pool: WriterPool; poet: Poet }> {
  const pool = await WriterPool.open({ model, threads });
  return { pool, poet: createPoet(pool, loadWordTable(model)) };
}

/** For a gateway, which screens topics and leaves the writing to workers. */
export function openScreen({ model }: Pick<Settings, "model">): Poet {
  return createPoet({ write: () => Promise.reject(new Error("A gateway has no engine.")) }, loadWordTable(model));
}

export function createBot(
  environment: Environment,
  options: { settings: Settings; store: Store; poet: Poet; dryRun?: boolean },
): Bot {
  const hideSecrets = secretHider(environment);
  const log = createLog(options.settings.logLevel, hideSecrets);
  return new Bot({ ...options, log, hideSecrets, say: (text) => console.log(hideSecrets(text)) });
}

export async function openPlatforms(bot: Bot, openers: Openers): Promise<Map<string, Platform>> {
  const platforms = new Map<string, Platform>();
  for (const [name, open] of openers) {
    const platform = await open(bot);
    bot.addOutlet(name, platform.outlet);
    platforms.set(name, platform);
  }
  return platforms;
}

/** Runs the work, then what it asked to have undone, last first. */
export async function withCleanup(work: (defer: Defer) => Promise<void>): Promise<void> {
  const undos: (() => unknown)[] = [];
  try {
    await work((undo) => undos.unshift(undo));
  } finally {
    for (const undo of undos) await undo();
  }
}
