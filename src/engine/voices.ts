import { z } from "zod";
import { readConfig } from "../package-files.js";
import { choose } from "./choices.js";
import { STYLES } from "./model/context.js";

export const DEFAULT_VOICE = "house";
export const RANDOM_VOICE = "random";

const voiceSchema = z.object({
  name: z.string(),
  label: z.string(),
  aliases: z.array(z.string()).default([]),
  /** The author's folder in the training corpus. */
  author: z.string().optional(),
  style: z.enum(STYLES).optional(),
  /** The voice may say "thou" and "hath". */
  archaic: z.boolean().default(false),
});
export type Voice = z.infer<typeof voiceSchema>;

let voices: Voice[] | undefined;

/** Every voice that can be asked for, "random" last. */
export function listVoices(): readonly Voice[] {
  voices ??= [
    ...readConfig("voices.json", z.array(voiceSchema)),
    voiceSchema.parse({ name: RANDOM_VOICE, label: "Random" }),
  ];
  return voices;
}

export function findVoice(name: string = DEFAULT_VOICE): Voice {
  return choose("voice", listVoices(), name);
}
