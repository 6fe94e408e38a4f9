import { RESTJSONErrorCodes as Code, DiscordAPIError, HTTPError } from "discord.js";
import { asPlatformError, type FailureKind, kindOfStatus, PlatformError } from "../../bot/platform-error.js";
import { messageOf } from "../../errors.js";

export const BAD_TOKEN =
  "Discord refused DISCORD_TOKEN. Reset the token in the Developer Portal, put it in .env and restart.";

const KNOWN: ReadonlyMap<unknown, readonly [FailureKind, string]> = new Map([
  [Code.UnknownChannel, ["gone", "The channel does not exist any more."]],
  [Code.UnknownGuild, ["gone", "The server does not exist any more."]],
  [Code.MissingAccess, ["refused", "I cannot see the channel. Give me View Channel there."]],
  [Code.MissingPermissions, ["refused", "I may not post in the channel. Give me Send Messages there."]],
  [Code.MessageWasBlockedByAutomaticModeration, ["refused", "The server's AutoMod blocked the poem."]],
]);

/** How discord.js words a refused token: at login, on the gateway, and on each call after a 401. */
const TOKEN_FAULT = /invalid token|authentication failed|expected token to be set/i;

/** After these, the interaction takes no answer. */
const SPENT: ReadonlySet<unknown> = new Set([
  Code.UnknownInteraction,
  Code.InteractionHasAlreadyBeenAcknowledged,
  Code.UnknownWebhook,
  Code.InvalidWebhookToken,
  Code.UnknownMessage,
]);

/** The three seconds for a first answer have passed. */
export function isLate(error: unknown): boolean {
  return error instanceof DiscordAPIError && error.code === Code.UnknownInteraction;
}

export function isSpent(error: unknown): boolean {
  return error instanceof DiscordAPIError && SPENT.has(error.code);
}

export function discordError(error: unknown): PlatformError {
  if (error instanceof DiscordAPIError || error instanceof HTTPError) {
    if (error.status === 401) return new PlatformError("operator", BAD_TOKEN);
    const known = "code" in error ? KNOWN.get(error.code) : undefined;
    return new PlatformError(
      ...(known ?? [kindOfStatus(error.status), `Discord answered ${error.status}: ${error.message}`]),
    );
  }
  return TOKEN_FAULT.test(messageOf(error)) ? new PlatformError("operator", BAD_TOKEN) : asPlatformError(error);
}

export async function callDiscord<T>(call: Promise<unknown>): Promise<T> {
  try {
    return (await call) as T;
  } catch (error) {
    throw discordError(error);
  }
}
