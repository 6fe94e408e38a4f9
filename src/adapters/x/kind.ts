import { z } from "zod";
import { LONGEST_THREAD } from "../../bot/feeds/layout.js";
import { FeedPlatform } from "../../bot/feeds/platform.js";
import { hasAny, pollVariable, readFeedSettings, serverVariable, tokenVariable } from "../../bot/feeds/settings.js";
import type { PlatformKind } from "../../bot/platform.js";
import { numberVariable, parsedVariable, readVariables, switchVariable } from "../../bot/settings.js";
import { UserError } from "../../errors.js";
import { SMALLEST_PAGE } from "./budget.js";

const credentials = z.object({
  X_API_KEY: tokenVariable("the app's API key"),
  X_API_SECRET: tokenVariable("the app's API key secret"),
  X_ACCESS_TOKEN: tokenVariable("the account's OAuth 1.0a access token"),
  X_ACCESS_SECRET: tokenVariable("the account's access token secret"),
});

const price = parsedVariable(
  (text) => (/^\d*\.?\d+$/.test(text) ? Number(text) : undefined),
  "must be a price in dollars, such as 0.02",
);

const schema = credentials.extend({
  X_REPLIES: switchVariable().default(false),
  X_POSTS_PER_DAY: numberVariable(1, 10_000).default(10),
  X_READS_PER_DAY: numberVariable(SMALLEST_PAGE, 100_000).default(200),
  X_POLL_SECONDS: pollVariable().default(120),
  X_POST_DOLLARS: price.default(0.02),
  X_READ_DOLLARS: price.default(0.005),
  X_API_URL: serverVariable("https://api.x.com").optional(),
});

export type XVariables = z.infer<typeof schema>;

export const x: PlatformKind = {
  name: "x",
  configure(environment) {
    if (!hasAny(environment, Object.keys(credentials.shape))) return undefined;
    const variables = readVariables(environment, schema);
    const settings = readFeedSettings(environment, x.name, variables.X_REPLIES ? variables.X_POLL_SECONDS : undefined);
    const dailyPosts = settings.layout === "thread" ? LONGEST_THREAD : 1;
    if (variables.X_POSTS_PER_DAY < dailyPosts)
      throw new UserError(`X_POSTS_PER_DAY must be at least ${dailyPosts} while DAILY_LAYOUT is thread.`);
    return async (bot) => {
      const { XNetwork } = await import("./network.js");
      return new FeedPlatform(bot, new XNetwork(bot, variables, settings.daily ? dailyPosts : 0), settings);
    };
  },
};
