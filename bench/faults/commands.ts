import { hasServer } from "../../src/adapters/discord/shards.js";
import type { Environment } from "../../src/bot/settings.js";
import { SECOND } from "../../src/bot/time.js";
import type { Random } from "../../src/random.js";
import { commandData, interactionOf } from "../../test/support/discord-payloads.js";
import type { Call, FakeDiscord } from "../../test/support/fake-discord.js";

const ACKNOWLEDGE_MS: number = 3 * SECOND;
const SONNET_LINES = 14;

interface Account {
  readonly id: string;
  /** Each command has exactly one. */
  readonly fate: string;
  readonly notes: readonly string[];
}

const isThinking = ({ callback, message }: Call): boolean => callback !== undefined && message === undefined;

/** The slash commands of a round, each followed by its id to what its caller saw in the end. */
export class Commands {
  /** With their topics. */
  private readonly calls = new Map<Call, string>();
  private readonly cutOff = new Set<Call>();

  constructor(
    private readonly discord: FakeDiscord,
    private readonly servers: readonly string[],
    private readonly random: Random,
  ) {}

  /** Only to a shard that is connected, since any other command never reaches the bot. */
  send(): void {
    const reached = this.servers.filter((id) => this.discord.gateway.reaches(id));
    if (reached.length === 0) return;
    const server = reached[Math.floor(this.random.next() * reached.length)];
    const [topic, user] = [`command${this.calls.size}`, String(1_000_000 + this.calls.size)];
    const payload = interactionOf(2, commandData("sonnet", { topic }, server), { user, server });
    this.calls.set(this.discord.begin(payload), topic);
  }

  /** Marks the commands that a gateway with these settings leaves "thinking". */
  noteKill({ DISCORD_SHARDS: shard, DISCORD_SHARD_COUNT: count }: Environment): void {
    const shards = shard === undefined ? undefined : { ids: [Number(shard)], count: Number(count) };
    // After the turn, in which the call that drew the kill is carried out.
    queueMicrotask(() => {
      for (const call of this.calls.keys())
        if (isThinking(call) && hasServer(shards, call.payload.guild_id)) this.cutOff.add(call);
    });
  }

  /** Whether any is "thinking", or may yet be acknowledged. */
  areOpen(): boolean {
    return [...this.calls.keys()].some((call) => isThinking(call) || performance.now() - call.sentAt < ACKNOWLEDGE_MS);
  }

  account(isLogged: (id: string) => boolean): Account[] {
    return [...this.calls].map(([call, topic]) => {
      const { id } = call.payload;
      const fate = fateOf(call, topic) ?? (!call.message && isLogged(id) ? "logged misses" : "lost");
      const notes = ["commands sent"];
      if (this.cutOff.has(call)) notes.push(`cut off by a kill and then ${fate}`);
      const [first, ...later] = call.shown;
      if (later.length > 0) notes.push(`commands whose ${/try again/i.test(first) ? "apology" : "poem"} was replaced`);
      return { id, fate, notes };
    });
  }
}

/** Undefined if it was acknowledged and then got neither its own whole poem nor an apology, or had its poem taken away. */
function fateOf({ callback, message, shown }: Call, topic: string): string | undefined {
  if (!callback) return "commands not acknowledged";
  const text: string = message?.content ?? "";
  const isPoem = (content = ""): boolean =>
    content.match(new RegExp(`^Line \\d+ of poem \\d+, on ${topic}\\b`, "gm"))?.length === SONNET_LINES;
  if (isPoem(text)) return "commands with their poem";
  if ([...shown].some(isPoem) || !/try again/i.test(text)) return undefined;
  return callback.data?.content ? "commands with an apology at once" : "commands with an apology after deferral";
}
