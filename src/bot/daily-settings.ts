import { z } from "zod";
import { findForm, listForms } from "../engine/forms.js";
import { findVoice, listVoices } from "../engine/voices.js";
import type { DailyPlan } from "./daily.js";
import { parseTimeOfDay } from "./local-time.js";
import { choiceVariable, type Environment, parsedVariable, readVariables } from "./settings.js";
import { findTimeZone } from "./time-zones.js";

function oneOf(options: readonly { name: string }[]): string {
  return `must be one of: ${options.map(({ name }) => name).join(", ")}`;
}

/** When and what the operator's own accounts post each day. Undefined while DAILY_TIME is unset. */
export function readDailyPlan(environment: Environment): DailyPlan | undefined {
  const variables = readVariables(
    environment,
    z.object({
      DAILY_TIME: parsedVariable(parseTimeOfDay, "must be a time of day, such as 09:00").optional(),
      DAILY_TIME_ZONE: parsedVariable(findTimeZone, "must be a zone's name, such as Europe/London").default("UTC"),
      DAILY_HEMISPHERE: choiceVariable(["north", "south"]).default("north"),
      DAILY_FORM: parsedVariable((name) => findForm(name).name, oneOf(listForms())).optional(),
      DAILY_VOICE: parsedVariable((name) => findVoice(name).name, oneOf(listVoices())).optional(),
    }),
  );
  if (variables.DAILY_TIME === undefined) return undefined;
  return {
    minutes: variables.DAILY_TIME,
    timeZone: variables.DAILY_TIME_ZONE,
    hemisphere: variables.DAILY_HEMISPHERE,
    form: variables.DAILY_FORM,
    voice: variables.DAILY_VOICE,
  };
}
