import { type ZodType, z } from "zod";
import type { DailyPlan } from "../daily.js";
import { readDailyPlan } from "../daily-settings.js";
import { choiceVariable, type Environment, numberVariable, parsedVariable, readVariables } from "../settings.js";
import { SECOND } from "../time.js";
import type { Layout } from "./layout.js";

export interface FeedSettings {
  readonly name: string;
  /** Undefined if mentions are not answered. */
  readonly pollMs?: number;
  readonly daily?: DailyPlan;
  /** For the account's own posts. A reply is never a thread. */
  readonly layout: Layout;
}

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

export function readFeedSettings(environment: Environment, name: string, pollSeconds?: number): FeedSettings {
  const schema = z.object({ DAILY_LAYOUT: choiceVariable(["card", "thread"]).default("card") });
  return {
    name,
    pollMs: pollSeconds && pollSeconds * SECOND,
    daily: readDailyPlan(environment),
    layout: readVariables(environment, schema).DAILY_LAYOUT,
  };
}

/** Whether any of a platform's credentials is set. The rest are then required. */
export function hasAny(environment: Environment, names: readonly string[]): boolean {
  return names.some((name) => environment[name]?.trim());
}

export function pollVariable(): ZodType<number, string> {
  return numberVariable(5, 3600);
}

export function tokenVariable(source: string): ZodType<string, string> {
  return parsedVariable((text) => /^[!-~]+$/.exec(text)?.[0], `must be set to ${source}, with no spaces`);
}

/** A server's origin, from its bare name or any address on it. Credentials go unencrypted to this machine only. */
export function serverVariable(example: string): ZodType<string, string> {
  return parsedVariable((text) => {
    const { protocol, hostname, origin } = new URL(text.includes("://") ? text : `https://${text}`);
    return protocol === "https:" || (protocol === "http:" && LOOPBACK.test(hostname)) ? origin : undefined;
  }, `must be the server's https address, such as ${example}`);
}
