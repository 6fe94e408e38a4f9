import { z } from "zod";
import { FeedPlatform } from "../../bot/feeds/platform.js";
import { hasAny, pollVariable, readFeedSettings, serverVariable, tokenVariable } from "../../bot/feeds/settings.js";
import type { PlatformKind } from "../../bot/platform.js";
import { choiceVariable, readVariables } from "../../bot/settings.js";

const credentials = z.object({
  MASTODON_URL: serverVariable("https://mastodon.example"),
  MASTODON_ACCESS_TOKEN: tokenVariable("the access token from the account's Development page"),
});

const schema = credentials.extend({
  MASTODON_VISIBILITY: choiceVariable(["public", "unlisted", "private"]).default("public"),
  MASTODON_POLL_SECONDS: pollVariable().default(30),
});

export type MastodonVariables = z.infer<typeof schema>;

export const mastodon: PlatformKind = {
  name: "mastodon",
  configure(environment) {
    if (!hasAny(environment, Object.keys(credentials.shape))) return undefined;
    const variables = readVariables(environment, schema);
    const settings = readFeedSettings(environment, mastodon.name, variables.MASTODON_POLL_SECONDS);
    return async (bot) => {
      const { MastodonNetwork } = await import("./network.js");
      return new FeedPlatform(bot, new MastodonNetwork(bot.poet, variables), settings);
    };
  },
};
