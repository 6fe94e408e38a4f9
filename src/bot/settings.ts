import { resolve } from "node:path";
import { type ZodType, z } from "zod";
import { UserError } from "../errors.js";
import { SECOND } from "./time.js";

export const DEFAULT_DATA_FOLDER = "data";

export type Environment = Readonly<Record<string, string | undefined>>;

/**
 * Validates the variables that a schema names; a blank one counts as unset. Each message in the
 * schema goes on from the variable's name and gives the fix. Values are never quoted: they may be secrets.
 */
export function readVariables<T>(environment: Environment, schema: ZodType<T>): T {
  const given = Object.entries(environment).map(([name, value]) => [name, value?.trim() || undefined]);
  const result = schema.safeParse(Object.fromEntries(given));
  if (result.success) return result.data;
  throw new UserError(result.error.issues.map(({ path, message }) => `${String(path[0])} ${message}.`).join(" "));
}

/** A variable that `parse` understands. It returns undefined, or throws, for one that it does not. */
export function parsedVariable<T>(parse: (text: string) => T | undefined, fix: string): ZodType<T, string> {
  return z.string({ error: fix }).transform((text, context) => {
    try {
      const value = parse(text);
      if (value !== undefined) return value;
    } catch {
      // Reported below, with the variable's name.
    }
    context.addIssue({ code: "custom", message: fix });
    return z.NEVER;
  });
}

export function numberVariable(least: number, most: number): ZodType<number, string> {
  return parsedVariable(
    (text) => (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most ? Number(text) : undefined),
    `must be a whole number from ${least} to ${most}`,
  );
}

export function choiceVariable<const T extends string>(choices: readonly T[]): ZodType<T, string> {
  return parsedVariable(
    (text) => choices.find((choice) => choice === text.toLowerCase()),
    `must be one of: ${choices.join(", ")}`,
  );
}

export function switchVariable(): ZodType<boolean, string> {
  return z.stringbool({ error: "must be true or false" });
}

export function urlVariable(...protocols: string[]): ZodType<string, string> {
  return parsedVariable(
    (text) => (protocols.includes(new URL(text).protocol.slice(0, -1)) ? text : undefined),
    `must be a URL that starts with ${protocols.map((protocol) => `${protocol}://`).join(" or ")}`,
  );
}

function parseBans(text: string): string[] | undefined {
  const bans = text
    .toLowerCase()
    .split(/[\s,;]+/)
    .filter(Boolean);
  return bans.every((ban) => /^[a-z]+:.+$/.test(ban)) ? bans : undefined;
}

export function isRedis(storeUrl: string | undefined): storeUrl is string {
  return /^redis/i.test(storeUrl ?? "");
}

const schema = z
  .object({
    SONNETEER_DATA: z.string().default(DEFAULT_DATA_FOLDER),
    SONNETEER_STORE_URL: urlVariable("redis", "rediss", "postgres", "postgresql").optional(),
    SONNETEER_ROLE: choiceVariable(["all", "gateway", "worker"]).default("all"),
    SONNETEER_LEASE_SECONDS: numberVariable(2, 600).default(10),
    SONNETEER_METRICS_PORT: numberVariable(1, 65_535).optional(),
    SONNETEER_METRICS_HOST: z.string().default("127.0.0.1"),
    SONNETEER_MODEL: z.string().optional(),
    SONNETEER_THREADS: numberVariable(1, 64).default(1),
    SONNETEER_COOLDOWN_SECONDS: numberVariable(0, 3600).default(5),
    SONNETEER_QUEUE_LIMIT: numberVariable(1, 1000).default(120),
    SONNETEER_BANNED: parsedVariable(parseBans, "must list platform:id, as in discord:1234,discord:5678").default([]),
    SONNETEER_ALERT_WEBHOOK: urlVariable("https", "http").optional(),
    SONNETEER_LOG_LEVEL: choiceVariable(["debug", "info", "warn", "error", "silent"]).default("info"),
  })
  .refine((variables) => variables.SONNETEER_ROLE === "all" || isRedis(variables.SONNETEER_STORE_URL), {
    path: ["SONNETEER_STORE_URL"],
    message: "must be a redis:// URL while SONNETEER_ROLE is gateway or worker",
  })
  .transform((variables) => ({
    dataFolder: resolve(variables.SONNETEER_DATA),
    storeUrl: variables.SONNETEER_STORE_URL,
    role: variables.SONNETEER_ROLE,
    leaseMs: variables.SONNETEER_LEASE_SECONDS * SECOND,
    metricsPort: variables.SONNETEER_METRICS_PORT,
    metricsHost: variables.SONNETEER_METRICS_HOST,
    model: variables.SONNETEER_MODEL,
    threads: variables.SONNETEER_THREADS,
    cooldownMs: variables.SONNETEER_COOLDOWN_SECONDS * SECOND,
    queueLimit: variables.SONNETEER_QUEUE_LIMIT,
    banned: variables.SONNETEER_BANNED,
    alertWebhook: variables.SONNETEER_ALERT_WEBHOOK,
    logLevel: variables.SONNETEER_LOG_LEVEL,
  }));

export type Settings = z.infer<typeof schema>;

/** The settings that are not one platform's. */
export function readSettings(environment: Environment): Settings {
  return readVariables(environment, schema);
}
