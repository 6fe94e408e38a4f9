import { unescape as unescapeUrl } from "node:querystring";
import { type DestinationStream, type Logger, pino } from "pino";
import type { Environment, Settings } from "./settings.js";

export type Log = Logger;

const SECRET_NAME = /TOKEN|SECRET|PASSWORD|_KEY|WEBHOOK|STORE_URL/;
/** Anything shorter would blot out ordinary words. */
const SHORTEST_SECRET = 8;

/** A library may quote a token without its "Bot", or a URL's password alone, and JSON escapes some signs. */
function spellingsOf(secret: string): string[] {
  const password = URL.canParse(secret) ? new URL(secret).password : "";
  return [secret, secret.replace(/^Bot /i, ""), password, unescapeUrl(password)].flatMap((text) => [
    JSON.stringify(text).slice(1, -1),
    text,
  ]);
}

/** Returns a function that blots the environment's secrets out of a text. */
export function secretHider(environment: Environment): (text: string) => string {
  const secrets = Object.entries(environment)
    .flatMap(([name, value = ""]) => (SECRET_NAME.test(name) ? spellingsOf(value.trim()) : []))
    .filter((value) => value.length >= SHORTEST_SECRET);
  return (text) => secrets.reduce((hidden, secret) => hidden.replaceAll(secret, "[secret]"), text);
}

/** One JSON object a line. Log an error's message, never the error: client libraries hang tokens on theirs. */
export function createLog(
  level: Settings["logLevel"],
  hideSecrets: (text: string) => string,
  destination: DestinationStream = process.stderr,
): Log {
  return pino(
    {
      level,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    { write: (line) => destination.write(hideSecrets(line)) },
  );
}
