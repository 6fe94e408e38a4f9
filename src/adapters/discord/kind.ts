import { z } from "zod";
import type { PlatformKind } from "../../bot/platform.js";
import { numberVariable, parsedVariable, readVariables, urlVariable } from "../../bot/settings.js";
import { UserError } from "../../errors.js";
import { MOST_SHARDS, parseShardIds, type Shards } from "./shards.js";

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
  DISCORD_SHARDS: parsedVariable(parseShardIds, "must be shard numbers, such as 0-3").optional(),
  DISCORD_SHARD_COUNT: numberVariable(1, MOST_SHARDS).optional(),
  DISCORD_API_URL: urlVariable("https", "http").optional(),
});

export interface DiscordSettings {
  readonly token: string;
  readonly channelId?: string;
  readonly privacyUrl?: string;
  readonly apiUrl?: string;
  readonly shards?: Shards;
}

function shardsOf(ids?: number[], count?: number): Shards | undefined {
  if (ids?.some((id) => id >= (count ?? 0)))
    throw new UserError("DISCORD_SHARD_COUNT must be set, and above every number in DISCORD_SHARDS.");
  return count === undefined ? undefined : { ids: ids ?? Array.from({ length: count }, (_, id) => id), count };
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
      shards: shardsOf(variables.DISCORD_SHARDS, variables.DISCORD_SHARD_COUNT),
      apiUrl: variables.DISCORD_API_URL?.replace(/\/+$/, ""),
    };
    return async (bot) => new (await import("./platform.js")).DiscordPlatform(bot, settings);
  },
};
