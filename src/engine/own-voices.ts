import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { STYLES } from "./model/context.js";
import { replaceFile } from "./model/files.js";

const VOICE_FORMAT = 1;

/** It names authors and words, and holds no weights, so it also suits a model that is trained later. */
const learnedSchema = z.object({
  label: z.string(),
  style: z.enum(STYLES),
  archaic: z.boolean(),
  blend: z.record(z.string(), z.number()),
  leanings: z.record(z.string(), z.number()),
});
export type LearnedVoice = z.infer<typeof learnedSchema>;

const fileSchema = z.object({ format: z.literal(VOICE_FORMAT), voice: learnedSchema.nullable() });

/** A removed voice keeps its file, so that settings which name it go on working. */
export type OwnVoice = LearnedVoice | "removed" | "damaged";

let folder: string | undefined;
let cache: { changedAt?: bigint; voices: ReadonlyMap<string, OwnVoice> } = { voices: new Map() };

/** Offers the voices that `sonneteer voice add` stored in a data folder. Call it before opening a `WriterPool`. */
export function useOwnVoices(dataFolder: string | undefined): void {
  folder = dataFolder;
  cache = { voices: new Map() };
}

export function ownVoicesData(): string | undefined {
  return folder;
}

function pathOf(name?: string): string {
  return join(folder ?? "", "voices", name === undefined ? "" : `${name}.json`);
}

function readVoice(name: string): OwnVoice {
  try {
    return fileSchema.parse(JSON.parse(readFileSync(pathOf(name), "utf8"))).voice ?? "removed";
  } catch {
    return "damaged";
  }
}

/** By name. A running bot sees a new voice at once. */
export function ownVoices(): ReadonlyMap<string, OwnVoice> {
  const changedAt =
    folder !== undefined && existsSync(pathOf()) ? statSync(pathOf(), { bigint: true }).mtimeNs : undefined;
  if (changedAt !== cache.changedAt) {
    const files = changedAt === undefined ? [] : readdirSync(pathOf()).sort();
    const names = files.filter((file) => /^[^.]+\.json$/.test(file)).map((file) => file.replace(/\.json$/, ""));
    cache = { changedAt, voices: new Map(names.map((name) => [name, readVoice(name)])) };
  }
  return cache.voices;
}

/** @param voice Null removes it. */
export function saveOwnVoice(name: string, voice: LearnedVoice | null): string {
  mkdirSync(pathOf(), { recursive: true });
  replaceFile(pathOf(name), JSON.stringify({ format: VOICE_FORMAT, voice }));
  useOwnVoices(folder);
  return pathOf(name);
}
