// Writes poems for blind-sheet.ts, each with a random half of the search's ideas, which its `system` lists:
// npx tsx bench/idea-poems.ts FORM COUNT SEED TOPICS.txt...
import { findForm } from "../src/engine/forms.js";
import { findSettings, type SearchSettings, settingsFor } from "../src/engine/settings.js";
import { findVoice, type Voice } from "../src/engine/voices.js";
import { Writer } from "../src/engine/writer.js";
import { Random } from "../src/random.js";
import { readLines } from "./poem-files.js";

/** How to do without each idea. */
const REMOVALS: Readonly<Record<string, (settings: SearchSettings, voice: Voice) => unknown>> = {
  critic: ({ weights }) => Object.assign(weights, { critic: 0 }),
  "practice manner": (_, { blend = {} }) => Object.assign(blend, { sonneteer: 0, "sonneteer-lyric": 0 }),
  calm: (_, { blend = {} }) => Object.assign(blend, { "mood:calm": 0 }),
  accents: ({ strengths }) => Object.assign(strengths, { accent: 0 }),
  "louder topic": ({ strengths }) => Object.assign(strengths, { topic: 1 }),
  "related words": ({ weights }) => Object.assign(weights, { related: 0, mention: 0 }),
  sides: ({ strengths }) => Object.assign(strengths, { facet: 0 }),
  turn: ({ weights }) => Object.assign(weights, { turn: 0 }),
  "long sentences": (settings) => Object.assign(settings, { longSentenceShare: 0 }),
  "strange pairs": ({ weights }) => Object.assign(weights, { strangePair: 0 }),
  "worn phrases and rhymes": ({ weights }) => Object.assign(weights, { wornPhrase: 0, wornRhyme: 0, rhymeRarity: 0 }),
  variety: (settings) => Object.assign(settings, { variety: findSettings("paper").variety }),
};

const [form, count, seed, ...topicFiles] = process.argv.slice(2);
const topics = topicFiles.flatMap(readLines);
const random = new Random("ideas", seed);
const writer = await Writer.open();
// The writer looks its voice up by name, so the shipped one is changed in place.
const voice = findVoice();
const { blend } = voice;

for (let i = 0; i < Number(count); i++) {
  const settings = structuredClone({ ...settingsFor(findSettings(), findForm(form)), longForms: undefined });
  voice.blend = { ...blend };
  const kept = Object.keys(REMOVALS).filter(() => random.chance(0.5));
  for (const [idea, remove] of Object.entries(REMOVALS)) if (!kept.includes(idea)) remove(settings, voice);
  const poem = await writer.write({ topic: topics[i % topics.length], form, seed: random.below(1e9) }, settings);
  console.log(JSON.stringify({ ...poem, system: kept.join("+") }));
}
