import { onTestFinished } from "vitest";
import { discord as kind } from "../../src/adapters/discord/kind.js";
import type { Platform } from "../../src/bot/platform.js";
import { Service } from "../../src/bot/service.js";
import { type TestBotOptions, testBot } from "./bot.js";
import { FakeDiscord } from "./fake-discord.js";

export async function openDiscord() {
  const discord = await FakeDiscord.open();
  onTestFinished(() => discord.close());
  return discord;
}

/** The service, with real discord.js and a fake poet, connected to a fake Discord until the test ends. */
export async function discordBot(options: TestBotOptions & { discord?: FakeDiscord } = {}) {
  const discord = options.discord ?? (await openDiscord());
  const env = { ...discord.env, ...options.env };
  const parts = testBot({ ...options, env });
  const platform = (await kind.configure(env)?.(parts.bot)) as Platform;
  parts.bot.addOutlet(kind.name, platform.outlet);
  const service = new Service(parts.bot, new Map([[kind.name, platform]]));
  onTestFinished(() => service.stop());
  const isUp = await service.start();

  /** Resolves once the bot has dealt with every event sent so far. */
  const settle = async () => {
    await discord.command("help");
    await parts.bot.courier.idle();
  };
  const tick = async () => {
    await service.tick();
    await parts.bot.courier.idle();
  };
  const restart = async () => {
    await service.stop();
    return discordBot({ ...options, discord, store: parts.store });
  };
  return { ...parts, discord, service, isUp, settle, tick, restart };
}
