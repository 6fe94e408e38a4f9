import { z } from "zod";
import { readConfig } from "../package-files.js";
import { choose } from "./choices.js";
import { weightsSchema } from "./settings.js";

const named = z.object({ name: z.string(), label: z.string(), aliases: z.array(z.string()).default([]) });
const controlsSchema = z.object({
  /** `words` are favoured, with their neighbours, so that a mood is also heard in voices that never practised it. */
  moods: z.array(named.extend({ words: z.string().transform((words) => words.split(" ")) })),
  /** `weights` replace those of the search. */
  wordings: z.array(named.extend({ weights: weightsSchema.partial() })),
});
type Controls = z.infer<typeof controlsSchema>;
export type Mood = Controls["moods"][number];
export type Wording = Controls["wordings"][number];

let controls: Controls | undefined;

export function listControls(): Controls {
  controls ??= readConfig("controls.json", controlsSchema);
  return controls;
}

export function findMood(name?: string): Mood | undefined {
  return name === undefined ? undefined : choose("mood", listControls().moods, name);
}

export function findWording(name?: string): Wording | undefined {
  return name === undefined ? undefined : choose("wording", listControls().wordings, name);
}
