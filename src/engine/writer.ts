import { randomInt } from "node:crypto";
import { UserError } from "../errors.js";
import { Random } from "../random.js";
import { type Search, searchPoem } from "./beam.js";
import { placeCommas } from "./commas.js";
import { findMood, findWording } from "./controls.js";
import { Critic } from "./critic.js";
import { findFacets, leaningTopics } from "./facets.js";
import { type Form, findForm } from "./forms.js";
import { Grammar, readGrammarRules } from "./grammar.js";
import { Lexicon } from "./lexicon.js";
import { LineEndings } from "./line-endings.js";
import { type Context, TOPIC_DIMENSIONS } from "./model/context.js";
import { CorpusMemory } from "./model/corpus-memory.js";
import { type Manifest, readManifest, SHIPPED_MODEL } from "./model/files.js";
import { type Runtime, StepModel } from "./model/step-model.js";
import { loadWordTable, type WordTable } from "./model/word-table.js";
import { NextWords } from "./next-words.js";
import { planPoem } from "./plan.js";
import type { Poem, PoemRequest, PoemWriter } from "./poem.js";
import { RhymeBook } from "./rhyme-book.js";
import { drawRhymes } from "./rhyme-sampler.js";
import { findSettings, type SearchSettings, settingsFor } from "./settings.js";
import { accented, type Speaker, speakerFor } from "./speaker.js";
import { Taste } from "./taste.js";
import { type Topic, understandTopic } from "./topic.js";
import { readTopic } from "./topic-words.js";
import { setLines, titleOf } from "./typeset.js";
import { findVoice, listVoices, RANDOM_VOICE, type Voice } from "./voices.js";

export interface WriterOptions {
  /** A model folder; the shipped one by default. */
  readonly model?: string;
  /** By default, native where onnxruntime-node has a binary. */
  readonly runtime?: Runtime;
}

interface Commission {
  readonly topic: Topic;
  readonly facets: readonly Float32Array[];
  readonly form: Form;
  readonly voice: Voice;
  readonly speaker: Speaker;
  readonly settings: SearchSettings;
  readonly avoid: readonly string[];
}

const MOST_ATTEMPTS = 4;
const FRESH_SEEDS = 1_000_000_000;

/**
 * Writes poems on the calling thread. A server should use `WriterPool` instead.
 *
 * @example
 * const writer = await Writer.open();
 * const { title, lines } = await writer.write({ topic: "the sea", form: "quatrain" });
 */
export class Writer implements PoemWriter {
  private readonly lexicon: Lexicon;
  private readonly grammars: Record<SearchSettings["grammar"], Grammar>;
  private readonly rhymeBook: RhymeBook;

  private constructor(
    private readonly model: StepModel,
    private readonly manifest: Manifest,
    readonly table: WordTable,
    private readonly memory: CorpusMemory,
    private readonly critic: Critic,
  ) {
    const rules = readGrammarRules();
    this.lexicon = new Lexicon(manifest.vocabulary, table, rules);
    this.grammars = { "any-tag": new Grammar(rules, false), paper: new Grammar(rules, true) };
    this.rhymeBook = new RhymeBook(this.lexicon, this.grammars["any-tag"]);
  }

  static async open({ model = SHIPPED_MODEL, runtime }: WriterOptions = {}): Promise<Writer> {
    const manifest = readManifest(model);
    const table = loadWordTable(model, manifest);
    const network = await StepModel.open(model, manifest, runtime);
    return new Writer(network, manifest, table, CorpusMemory.load(model, manifest), Critic.load(model, manifest));
  }

  get runtime(): Runtime {
    return this.model.runtime;
  }

  /** @param preset For experiments: settings in place of the preset that the request names. */
  async write(request: PoemRequest, preset: SearchSettings = findSettings(request.preset)): Promise<Poem> {
    const started = performance.now();
    const { seed = randomInt(FRESH_SEEDS), avoid = [] } = request;
    if (!Number.isSafeInteger(seed)) throw new UserError("The seed must be a whole number, such as 7.");
    const form = findForm(request.form);
    const [mood, wording] = [findMood(request.mood), findWording(request.wording)];
    const settings = settingsFor(preset, form, wording?.weights);
    const asked = findVoice(request.voice ?? settings.voice);
    const topic = understandTopic(readTopic(request.topic, this.table), this.lexicon, this.table);
    // With the seed alone, every topic would do without the same words, and so find the same favourite lines.
    const randomFor = (purpose: string | number): Random =>
      new Random(...topic.words.map(({ word }) => word), seed, purpose);
    const voice =
      asked.name === RANDOM_VOICE
        ? this.drawVoice(randomFor("voice"))
        : accented(asked, settings.strengths.accent, randomFor("voice"));
    const { model, lexicon, table } = this;
    const speaker = speakerFor(voice, mood, settings, { authors: this.manifest.authors, lexicon, table });
    const facets =
      settings.strengths.facet > 0 ? await findFacets(topic, speaker.context, { model, lexicon, table }) : [];

    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      const search = this.prepare({ topic, facets, form, voice, speaker, settings, avoid }, randomFor(attempt));
      const found = await searchPoem(search);
      if (!found) continue;
      const words = await placeCommas(search, found);
      return {
        topic: request.topic,
        form: form.name,
        voice: voice.name,
        ...(mood && { mood: mood.name }),
        ...(wording && { wording: wording.name }),
        seed,
        title: titleOf(topic.words, words),
        lines: setLines(words),
        stanzas: form.scheme.split(" ").map((stanza) => stanza.length),
        ms: Math.round(performance.now() - started),
      };
    }
    throw new UserError("I could not fit that topic into the meter and rhyme. Try another word, or a longer form.");
  }

  close(): Promise<void> {
    return this.model.close();
  }

  private drawVoice(random: Random): Voice {
    const trained = listVoices().filter(({ author }) => author && this.manifest.authors.includes(author));
    return trained.length > 0 ? random.pick(trained) : findVoice();
  }

  private prepare({ topic, facets, form, voice, speaker, settings, avoid }: Commission, random: Random): Search {
    const { model, lexicon, rhymeBook, memory } = this;
    const grammar = this.grammars[settings.grammar];
    const { strengths } = settings;
    const nextTopic = leaningTopics(topic, facets, strengths.facet, random);
    const blur = topic.vector.map(() => (settings.variety.topicNoise * random.normal()) / Math.sqrt(TOPIC_DIMENSIONS));
    const stanzaContext = (): Context => ({
      ...speaker.context,
      topic: nextTopic().map((part, i) => (part + blur[i]) * strengths.topic),
    });
    const plan = planPoem(form, stanzaContext, settings.nameTopic ? topic.names : [], settings, random);
    const barred = new Set([...lexicon.tokensSpelled(avoid), ...(voice.archaic ? [] : lexicon.archaicTokens)]);
    const sizes: number[] = [];
    for (const { rhyme } of plan) sizes[rhyme] = (sizes[rhyme] ?? 0) + 1;
    const drawn = drawRhymes(
      rhymeBook,
      {
        sizes,
        cosines: topic.cosines,
        isAllowed: (word) => !barred.has(word.tokens[0]) && !word.reading.role && grammar.allowsBefore(word, "STOP"),
      },
      settings,
      random,
    );
    const taste = new Taste(lexicon, memory, topic, speaker.leanings, [...barred], settings, plan, random);
    const nextWords = new NextWords(lexicon, grammar, new LineEndings(rhymeBook, plan, drawn, settings), taste, plan);
    const judge = this.critic.judge(settings.weights.critic);
    return { model, plan, settings, grammar, judge, nextWords, memory, random };
  }
}
