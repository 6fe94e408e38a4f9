import { setTimeout as sleep } from "node:timers/promises";
import type { Bot } from "../../src/bot/bot.js";
import type { Environment } from "../../src/bot/settings.js";
import { HOUR, MINUTE, SECOND } from "../../src/bot/time.js";
import { type Defer, withCleanup } from "../../src/cli/assemble.js";
import { Random } from "../../src/random.js";
import type { Fault } from "../../test/social/fake-server.js";
import { setClock } from "../clock.js";
import { openQuietBot } from "../quiet-bot.js";
import { scratchFolder, scratchRedis } from "../scratch.js";
import type { Commands } from "./commands.js";
import { Member } from "./member.js";
import { type Outage, redisOutages, sqliteOutages } from "./outages.js";
import { DAILY_PLANS, STARTS_AT } from "./plan.js";
import { type Owed, WORLDS, type World, type Write } from "./worlds.js";

/** The bot waits minutes between tries, so its clock runs fast: faster still once the faults are over. */
const SPEED = 5;
const SETTLING_SPEED = 300;
const LONGEST_SETTLING_MS: number = 7 * HOUR;
const FAULTS: readonly Fault[] = ["limited", "down", "hidden", "dropped"];
const FAULT_RATE = 0.08;
/** On a slow machine the service is seldom up, and a longer queue would only measure the machine. */
const MOST_UNANSWERED = 20;
const COMMAND_EVERY_MS = 200;
const COMMANDS_BEFORE_A_KILL = 6;

export interface RoundOptions {
  readonly platform: string;
  readonly isMany: boolean;
  readonly kills: number;
  readonly seed: number;
  readonly program: string;
  onLog(line: string): void;
}

/** How often each thing happened. */
export type Tally = Record<string, number>;

/** For each poem, how often its rarest and its commonest line went out. */
function copiesIn(texts: readonly string[]): (owed: Owed) => { least: number; most: number } {
  const counts = new Map<string, number>();
  for (const [, line, topic] of texts.join("\n").matchAll(/Line (\d+) of poem \d+, on (\w+)/g))
    counts.set(`${topic} ${line}`, (counts.get(`${topic} ${line}`) ?? 0) + 1);
  return ({ topic, lines }) => {
    const copies = Array.from({ length: lines }, (_, i) => counts.get(`${topic} ${i + 1}`) ?? 0);
    return { least: Math.min(...copies), most: Math.max(...copies) };
  };
}

function dailyPostsDue({ dailyIds }: World): Owed[] {
  return DAILY_PLANS.filter(({ minutes }) => STARTS_AT + minutes * MINUTE <= Date.now()).map((_, i) => ({
    kind: "daily",
    topic: `daily${i}`,
    lines: 14,
    id: `daily:${dailyIds[i]}:${new Date(STARTS_AT).toISOString().slice(0, 10)}:UTC`,
  }));
}

function withBot(environment: Environment, use: (bot: Bot) => Promise<void>): Promise<void> {
  return withCleanup(async (defer) => use(await openQuietBot(defer, environment)));
}

/** One platform in one mode: a calm start, faults until the last kill, time to settle, and the count. */
export class Round {
  private readonly tally: Tally = {};
  private readonly random: Random;
  private readonly owed: Owed[] = [];
  private members: Member[] = [];
  private missLog = "";
  private isStormy = false;
  private onWrite?: (write: Write) => void;

  constructor(private readonly options: RoundOptions) {
    this.random = new Random(`${options.seed} ${options.platform} ${options.isMany}`);
  }

  async run(defer: Defer): Promise<Tally> {
    const { platform, isMany, program } = this.options;
    const onLog = (line: string): void => {
      if (line.includes('"miss":')) this.missLog += line;
      this.options.onLog(line);
    };
    const clock = setClock({ shownAt: STARTS_AT, speed: SPEED });
    const world = await WORLDS[platform](this.random, (write) => this.mischief(write));
    defer(() => world.close());
    const folder = scratchFolder(defer);
    const redis = isMany ? await scratchRedis(defer) : undefined;
    const shared = {
      SONNETEER_DATA: folder,
      SONNETEER_STORE_URL: redis?.url,
      SONNETEER_LEASE_SECONDS: "2",
      SONNETEER_QUEUE_LIMIT: "1000",
    };
    await withBot(shared, async (bot) => world.prepare?.(bot));
    const gateways = world.gateways.map((own) => ({ ...world.environment, ...own, SONNETEER_ROLE: "gateway" }));
    const worker = { SONNETEER_ROLE: "worker" };
    const roles = isMany ? [...gateways, worker, worker] : [world.environment];
    this.members = roles.map((own) => new Member(program, { ...shared, ...own }, clock, onLog));
    defer(() => this.retireAll());

    await this.beginCalmly(world);
    const victim = (): Member["process"] => this.working(false)?.process;
    this.isStormy = true;
    const outages = redis ? redisOutages(redis, victim) : sqliteOutages(folder, victim);
    await Promise.all([
      this.keepKilling(world),
      this.keepAsking(world),
      this.keepCommanding(world),
      this.keepBreaking(outages),
    ]);
    this.owed.push(...dailyPostsDue(world));
    await this.settle(world);
    await this.retireAll();
    await withBot(shared, (bot) => this.count(world, bot));
    return this.tally;
  }

  private note(what: string): void {
    this.tally[what] = (this.tally[what] ?? 0) + 1;
  }

  private between(least: number, most: number): number {
    return least + this.random.next() * (most - least);
  }

  private pick<T>(choices: readonly T[]): T {
    return choices[Math.floor(this.between(0, choices.length))];
  }

  private working(isWorker: boolean): Member | undefined {
    return this.pick(
      this.members.filter((it) => it.isWorking && (it.environment.SONNETEER_ROLE === "worker") === isWorker),
    );
  }

  private mischief(write?: Write): Fault | undefined {
    if (write) this.onWrite?.(write);
    if (!this.isStormy || this.random.next() >= FAULT_RATE) return undefined;
    this.note("failed calls");
    return this.pick(FAULTS);
  }

  private setClock(...setting: Parameters<typeof setClock>): void {
    const clock = setClock(...setting);
    for (const member of this.members) member.setClock(clock);
  }

  /** The first start answers nothing from before it, so it has to be over before anything is asked. */
  private async beginCalmly(world: World): Promise<void> {
    const duties = new Set(this.options.isMany ? world.gateways.map((own) => JSON.stringify(own)) : [""]).size;
    const expected = duties + (this.options.isMany ? 2 : 0);
    const firstDueAt = STARTS_AT + DAILY_PLANS[0].minutes * MINUTE;
    while (this.members.filter(({ isWorking }) => isWorking).length < expected) {
      if (Date.now() > firstDueAt - 5 * MINUTE) throw new Error("The service did not start. Run again with --log.");
      await sleep(100);
    }
    await sleep(3 * SECOND);
    this.owed.push(...world.introductions());
    await sleep(SECOND);
    this.setClock({ shownAt: firstDueAt, speed: SPEED });
  }

  private async keepKilling({ commands }: World): Promise<void> {
    const { kills, isMany } = this.options;
    while ((this.tally.kills ?? 0) < kills) {
      const isWorker = isMany && this.random.next() < 0.25;
      while (!this.working(isWorker)) await sleep(50);
      await sleep(this.between(0, 2 * SECOND));
      if (commands) await this.crowd(commands);
      // Half of the kills wait for the worst moment: the platform has a post, and the bot has no answer.
      const isAimed = !isWorker && this.random.next() < 0.5;
      // Commands are so many that they would otherwise draw nearly every aimed kill.
      const aim: Write = commands && this.random.next() < 0.3 ? "command" : "post";
      await new Promise<void>((done) => {
        const strike = (isOnTarget: boolean): void => {
          this.onWrite = undefined;
          clearTimeout(timer);
          const victim = this.working(isWorker);
          if (victim) this.note("kills");
          if (victim && isOnTarget) this.note(`kills in mid-${aim}`);
          if (victim && !isWorker) commands?.noteKill(victim.environment);
          done(victim?.kill());
        };
        const timer = setTimeout(() => strike(false), isAimed ? 3 * SECOND : 0);
        this.onWrite = isAimed ? (write) => write === aim && strike(true) : undefined;
      });
    }
    this.isStormy = false;
  }

  /** So that a kill finds commands at every stage, from just sent to all but answered. */
  private async crowd(commands: Commands): Promise<void> {
    for (let sent = 0; sent < COMMANDS_BEFORE_A_KILL; sent++) commands.send();
    await sleep(this.between(0, COMMAND_EVERY_MS));
  }

  private async keepAsking(world: World): Promise<void> {
    for (let serial = 1; this.isStormy; serial++) {
      if (this.unanswered(world).length < MOST_UNANSWERED) this.owed.push(world.ask(serial));
      await sleep(this.between(0, SECOND));
    }
  }

  private async keepCommanding({ commands }: World): Promise<void> {
    while (commands && this.isStormy) {
      commands.send();
      await sleep(this.between(0, 2 * COMMAND_EVERY_MS));
    }
  }

  private async keepBreaking(outages: Record<string, Outage>): Promise<void> {
    for (let turn = 0; this.isStormy; turn++) {
      const [name, outage] = Object.entries(outages)[turn % Object.keys(outages).length];
      await sleep(this.between(4 * SECOND, 10 * SECOND));
      while (!this.working(false)) await sleep(50);
      await outage(this.between(2.5 * SECOND, 4 * SECOND)).then(
        () => this.note(name),
        (error) => this.options.onLog(`The outage "${name}" did not come off: ${error}`),
      );
    }
  }

  private unanswered(world: World): Owed[] {
    const copies = copiesIn(world.texts());
    return this.owed.filter((owed) => copies(owed).least === 0);
  }

  private async settle(world: World): Promise<void> {
    const waitWhile = async (ms: number, isAwaited: () => unknown): Promise<void> => {
      for (const end = Date.now() + ms; Date.now() < end && isAwaited(); ) await sleep(500);
    };
    // A command's token lasts only 15 minutes.
    await waitWhile(15 * MINUTE, () => world.commands?.areOpen());
    this.setClock({ speed: SETTLING_SPEED });
    await waitWhile(LONGEST_SETTLING_MS, () => this.unanswered(world).length > 0);
    // Time for a wrong repeat to show.
    await sleep((30 * MINUTE) / SETTLING_SPEED);
  }

  private async count(world: World, { courier }: Bot): Promise<void> {
    const { platform } = this.options;
    const copies = copiesIn(world.texts());
    const isInMissLog = (id: string): boolean => this.missLog.includes(`"${id}"`);
    for (const { id, fate, notes } of world.commands?.account(isInMissLog) ?? []) {
      for (const what of [fate, ...notes]) this.note(what);
      if (fate === "lost" || fate === "logged misses") console.log(`${platform}, ${fate}: command ${id}`);
    }
    for (const owed of this.owed) {
      const { least, most } = copies(owed);
      const outcome = await courier.outcomeOf(world.platform, owed.id);
      const isLogged = ["doubtful", "failed"].includes(outcome?.status ?? "") || isInMissLog(owed.id);
      let fate = `${owed.kind} poems posted once`;
      if (most > 1) fate = "posted twice";
      else if (least === 0) fate = isLogged ? "logged misses" : "lost";
      this.note(fate);
      if (most > 1 || fate === "lost" || fate === "logged misses")
        console.log(`${platform}, ${fate}: ${owed.topic} ${owed.id} ${JSON.stringify(outcome) ?? ""}`);
    }
    for (const violation of world.violations()) {
      this.note("broken rules");
      console.log(`${platform}, broken rule: ${violation}`);
    }
  }

  private async retireAll(): Promise<void> {
    await Promise.all(this.members.map((member) => member.retire()));
  }
}
