import { Client, DefaultRestOptions, GatewayIntentBits, Options, Partials, type RESTOptions } from "discord.js";
import type { Bot } from "../../bot/bot.js";
import type { DiscordSettings } from "./kind.js";
import { NO_PINGS } from "./poem-message.js";
import { fractionOf } from "./shards.js";

const REQUESTS_A_SECOND = 50;

/** Lets reads through, and prints every write in place of sending it. */
function rehearse(say: (text: string) => void): RESTOptions["makeRequest"] {
  return async (url, init) => {
    if (init.method === "GET") return DefaultRestOptions.makeRequest(url, init);
    const body = typeof init.body === "string" ? JSON.parse(init.body) : { content: init.body && "(a file)" };
    const content = body.content ?? body.data?.content;
    if (content) say(`Dry run: would answer a Discord command:\n${content}\n`);
    return Response.json({ id: "0", channel_id: "0" }) as Awaited<ReturnType<RESTOptions["makeRequest"]>>;
  };
}

export function createClient({ dryRun, say }: Bot, { token, apiUrl, shards }: DiscordSettings): Client {
  const onlySelf = { maxSize: 0, keepOverLimit: (it: { id: string; client: Client }) => it.id === it.client.user?.id };
  const client = new Client({
    intents: [GatewayIntentBits.Guilds, GatewayIntentBits.GuildMessages, GatewayIntentBits.DirectMessages],
    partials: [Partials.Channel],
    ...(shards ? { shards: [...shards.ids], shardCount: shards.count } : { shards: "auto" }),
    allowedMentions: NO_PINGS,
    // Each event brings all that is needed of its message and author, so memory need not grow with them.
    makeCache: Options.cacheWithLimits({ MessageManager: 0, UserManager: onlySelf, GuildMemberManager: onlySelf }),
    rest: {
      globalRequestsPerSecond: Math.ceil(REQUESTS_A_SECOND * fractionOf(shards)),
      ...(apiUrl && { api: apiUrl }),
      ...(dryRun && { makeRequest: rehearse(say) }),
    },
  });
  client.rest.setToken(token);
  return client;
}
