import { Command } from "commander";
import type { Poet } from "../bot/bot.js";
import type { Store } from "../bot/store/store.js";
import { SECOND, withTimeout } from "../bot/time.js";
import { messageOf, UserError } from "../errors.js";

const RUNTIMES = {
  native: "onnxruntime-node",
  wasm: "onnxruntime-web, which is several times slower; install onnxruntime-node if it has a build for this machine",
};

function noModel(): never {
  throw new UserError("There is no working model.");
}

async function doctor(): Promise<void> {
  const [
    { createBot, openEngine, withCleanup },
    { PLATFORMS },
    { isRedis, readSettings },
    { secretHider },
    { openStore },
  ] = await Promise.all([
    import("./assemble.js"),
    import("../adapters/platforms.js"),
    import("../bot/settings.js"),
    import("../bot/log.js"),
    import("../bot/store/open.js"),
  ]);
  const environment = process.env;
  const settings = readSettings(environment);
  const hideSecrets = secretHider(environment);
  const print = (verdict: string, name: string, text: string): void =>
    console.log(hideSecrets(`${verdict.padEnd(5)}${name.padEnd(10)}${text}`));
  const failures: string[] = [];
  /** The check returns undefined for something that is switched off. */
  const examine = async (name: string, check: () => Promise<string | undefined>): Promise<void> => {
    try {
      const finding = await withTimeout(check(), 60 * SECOND);
      print(finding === undefined ? "off" : "ok", name, finding ?? "no credentials; see .env.example");
    } catch (error) {
      print("FAIL", name, messageOf(error));
      failures.push(name);
    }
  };

  await withCleanup(async (defer) => {
    let poet: Poet = { check: noModel, shown: noModel, isKeptWhole: noModel, write: noModel, topicOf: noModel };
    let store: Store | undefined;
    await examine("model", async () => {
      const engine = await openEngine({ model: settings.model, threads: 1 });
      defer(() => engine.pool.close());
      poet = engine.poet;
      print("ok", "runtime", `Node ${process.versions.node}, ${RUNTIMES[engine.pool.runtime]}`);
      const { ms } = await poet.write({ topic: "morning" });
      return `${settings.model ?? "the shipped model"} wrote a sonnet in ${Math.round(ms)} ms`;
    });
    await examine("store", async () => {
      const opened = await openStore(settings);
      defer(() => opened.close());
      store = opened;
      return `${opened.label} can be read and written`;
    });
    if (store && isRedis(settings.storeUrl)) {
      const { describeRedis } = await import("../bot/cluster/inspect.js");
      const [opened, url] = [store, settings.storeUrl];
      await examine("redis", () => describeRedis(opened, url));
    }
    for (const kind of PLATFORMS)
      await examine(kind.name, async () => {
        const open = kind.configure(environment);
        if (!open) return undefined;
        if (!store) throw new UserError("Not checked: mend the store first.");
        const platform = await open(createBot(environment, { settings, store, poet }));
        defer(() => platform.stop());
        return platform.check();
      });
  });
  if (failures.length > 0) throw new UserError(`To mend: ${failures.join(", ")}.`);
}

export function doctorCommand(): Command {
  return new Command("doctor")
    .description("check the model, the runtime, the store and each credential")
    .action(doctor);
}
