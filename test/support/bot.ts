import { Bot, type Poet } from "../../src/bot/bot.js";
import { createLog, secretHider } from "../../src/bot/log.js";
import { type Environment, readSettings } from "../../src/bot/settings.js";
import { sqliteBackend } from "../../src/bot/store/sqlite.js";
import { Store } from "../../src/bot/store/store.js";
import { findForm } from "../../src/engine/forms.js";
import type { Poem, PoemRequest } from "../../src/engine/poem.js";
import { findVoice } from "../../src/engine/voices.js";
import { UserError } from "../../src/errors.js";

/** Stands in for the engine and its screening. It refuses the topic "forbidden" and any blocked word. */
export class FakePoet implements Poet {
  readonly requests: PoemRequest[] = [];
  /** Awaited in each write, to make it slow or make it fail. */
  whileWriting: () => Promise<unknown> = async () => {};

  check(topic: string, blockedWords: readonly string[] = []): void {
    if (["forbidden", ...blockedWords].some((word) => topic.includes(word))) throw new UserError("Not that topic.");
  }

  /** Cuts a topic off where it says "still". */
  shown(topic: string, blockedWords?: readonly string[]): string {
    this.check(topic, blockedWords);
    return topic.split(" still ")[0];
  }

  isKeptWhole(topic: string): boolean {
    return this.shown(topic) === topic;
  }

  async write(request: PoemRequest, blockedWords?: readonly string[]): Promise<Poem> {
    const topic = this.shown(request.topic, blockedWords);
    const { seed = this.requests.length } = request;
    this.requests.push(request);
    await this.whileWriting();
    const form = findForm(request.form);
    const stanzas = form.scheme.split(" ").map((stanza) => stanza.length);
    const lines = [...form.scheme.replaceAll(" ", "")].map((_, i) => `Line ${i + 1} of poem ${seed}, on ${topic}`);
    const voice = findVoice(request.voice === "random" ? "keats" : request.voice).name;
    return { topic, form: form.name, voice, seed, title: `On ${topic}`, lines, stanzas, ms: 0 };
  }

  topicOf(message: string): string {
    return message.split(" ").at(-1) as string;
  }
}

/** A store in memory. Calls for which `outage.fails` is true throw, as they would with the server away. */
export function testStore(backend = sqliteBackend(":memory:")) {
  const outage = { fails: (_method: string, _key: string) => false };
  const flaky = <T extends object>(target: T): T =>
    new Proxy(target, {
      get: (object, name) => {
        const value = Reflect.get(object, name);
        if (typeof value !== "function") return value;
        return async (...args: string[]) => {
          if (outage.fails(String(name), args[0])) throw new Error("connection lost");
          return value(...args);
        };
      },
    });
  return Object.assign(new Store(flaky({ ...backend, adapter: flaky(backend.adapter) })), {
    outage,
    /** Everything stored, as one text. */
    dump: async () => (await backend.entries("")).join("\n"),
  });
}

export interface TestBotOptions {
  env?: Environment;
  /** Give an earlier bot's store to act out a restart. */
  store?: ReturnType<typeof testStore>;
  dryRun?: boolean;
}

export function testBot({ env = {}, store = testStore(), dryRun }: TestBotOptions = {}) {
  const logs: string[] = [];
  const said: string[] = [];
  const poet = new FakePoet();
  const hideSecrets = secretHider(env);
  const bot = new Bot({
    settings: readSettings({ SONNETEER_COOLDOWN_SECONDS: "0", ...env }),
    store,
    poet,
    log: createLog("info", hideSecrets, { write: (line) => void logs.push(line) }),
    hideSecrets,
    say: (text) => said.push(text),
    dryRun,
    quickRetriesMs: [1, 1],
  });
  return { bot, store, poet, logs, said };
}
