import { z } from "zod";
import type { PlatformKind } from "../../bot/platform.js";
import { parsedVariable, readVariables, urlVariable } from "../../bot/settings.js";

export const DISCORD = "discord";
export const SNOWFLAKE = /^\d{1,20}$/;

const schema = z.object({
  DISCORD_TOKEN: parsedVariable(
    (text) => /^(?:Bot )?([!-~]+)$/i.exec(text)?.[1],
    "must be the token alone, from the Bot page of Discord's Developer Portal",
  ).optional(),
  DISCORD_CHANNEL_ID: parsedVariable(
    (text) => SNOWFLAKE.exec(text)?.[0],
    "must be a channel's id, in digits",
  ).optional(),
  DISCORD_PRIVACY_URL: urlVariable("https", "http").optional(),
  DISCORD_API_URL: urlVariable("https", "http").optional(),
});

export interface DiscordSettings {
  readonly token: string;
  readonly channelId?: string;
  readonly privacyUrl?: string;
  readonly apiUrl?: string;
}

export const discord: PlatformKind = {
  name: DISCORD,
  configure(environment) {
    const variables = readVariables(environment, schema);
    if (variables.DISCORD_TOKEN === undefined) return undefined;
    const settings: DiscordSettings = {
      token: variables.DISCORD_TOKEN,
      channelId: variables.DISCORD_CHANNEL_ID,
      privacyUrl: variables.DISCORD_PRIVACY_URL,
      apiUrl: variables.DISCORD_API_URL?.replace(/\/+$/, ""),
    };
    return async (bot) => new (await import("./platform.js")).DiscordPlatform(bot, settings);
  },
};
