import type { PlatformKind } from "../bot/platform.js";
import { discord } from "./discord/kind.js";

/** Every platform that the bot can live on. Each is switched on by its credentials. */
export const PLATFORMS: readonly PlatformKind[] = [discord];
