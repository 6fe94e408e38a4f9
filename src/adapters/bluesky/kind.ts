import { z } from "zod";
import { FeedPlatform } from "../../bot/feeds/platform.js";
import { hasAny, pollVariable, readFeedSettings, serverVariable, tokenVariable } from "../../bot/feeds/settings.js";
import type { PlatformKind } from "../../bot/platform.js";
import { parsedVariable, readVariables } from "../../bot/settings.js";

const credentials = z.object({
  BLUESKY_HANDLE: parsedVariable(
    // Bluesky's app wraps a handle in invisible direction marks, which get copied with it.
    (text) => /^@?(\S+[.:]\S+)$/.exec(text.replace(/\p{Cf}/gu, "").toLowerCase())?.[1],
    "must be the account's whole handle, such as sonnets.bsky.social",
  ),
  BLUESKY_APP_PASSWORD: tokenVariable("an app password from Bluesky's settings"),
});

const schema = credentials.extend({
  BLUESKY_URL: serverVariable("https://bsky.social").default("https://bsky.social"),
  BLUESKY_POLL_SECONDS: pollVariable().default(30),
});

export type BlueskyVariables = z.infer<typeof schema>;

export const bluesky: PlatformKind = {
  name: "bluesky",
  configure(environment) {
    if (!hasAny(environment, Object.keys(credentials.shape))) return undefined;
    const variables = readVariables(environment, schema);
    const settings = readFeedSettings(environment, bluesky.name, variables.BLUESKY_POLL_SECONDS);
    return async (bot) => {
      const { BlueskyNetwork } = await import("./network.js");
      return new FeedPlatform(bot, new BlueskyNetwork(bot, variables), settings);
    };
  },
};
