import type { Bot } from "../src/bot/bot.js";
import { type Environment, readSettings } from "../src/bot/settings.js";
import { openStore } from "../src/bot/store/open.js";
import { createBot, type Defer } from "../src/cli/assemble.js";
import { FakePoet } from "../test/support/bot.js";

/** A bot on the store that the settings name, with a stand-in for the engine. */
export async function openQuietBot(defer: Defer, environment: Environment): Promise<Bot & { poet: FakePoet }> {
  const settings = readSettings({ SONNETEER_LOG_LEVEL: "warn", ...environment });
  const store = await openStore(settings);
  defer(() => store.close());
  return createBot(environment, { settings, store, poet: new FakePoet() }) as Bot & { poet: FakePoet };
}
