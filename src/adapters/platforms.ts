import type { PlatformKind } from "../bot/platform.js";
import { bluesky } from "./bluesky/kind.js";
import { discord } from "./discord/kind.js";
import { mastodon } from "./mastodon/kind.js";
import { x } from "./x/kind.js";

/** Every platform that the bot can live on. Each is switched on by its credentials. */
export const PLATFORMS: readonly PlatformKind[] = [discord, x, bluesky, mastodon];
