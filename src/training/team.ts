import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import type { Weights } from "./weights.js";

/** One of the processes that train a model side by side. Number 0 reports and saves. */
export interface Member {
  readonly number: number;
  readonly of: number;
  /** Where they leave their news. */
  readonly folder: string;
}

/** What a member has learned since it last told the others. */
interface News {
  readonly changes: Record<string, Float32Array>;
  readonly tokens: number;
}

/**
 * Keeps the members' copies of the weights together: each is the start plus a share of everybody's changes.
 * They leave their news in files, so that none waits for another.
 */
export class Team {
  private readonly agreed: Weights;
  private readonly share: number;
  private letters = 0;

  constructor(
    private readonly member: Member,
    start: Weights,
  ) {
    this.agreed = structuredClone(start);
    // The changes' sum would overshoot where they agree, and their mean would waste steps.
    this.share = 1 / Math.sqrt(member.of);
    mkdirSync(this.inboxOf(member.number), { recursive: true });
  }

  /**
   * @param tokens Those read here since the last exchange.
   * @returns The weights to go on from, and the tokens that the others have read meanwhile.
   */
  exchange(weights: Weights, tokens: number): { weights: Weights; tokens: number } {
    const changes = Object.entries(weights).map(([name, { values }]) => {
      const [change, before] = [values.slice(), this.agreed[name].values];
      for (let i = 0; i < change.length; i++) change[i] = this.share * (change[i] - before[i]);
      return [name, change];
    });
    const own: News = { changes: Object.fromEntries(changes), tokens };
    this.tell(own);
    const heard = this.listen();
    for (const news of [own, ...heard]) {
      for (const [name, change] of Object.entries(news.changes)) {
        const { values } = this.agreed[name];
        for (let i = 0; i < values.length; i++) values[i] += change[i];
      }
    }
    return { weights: this.agreed, tokens: heard.reduce((sum, news) => sum + news.tokens, 0) };
  }

  private inboxOf(number: number): string {
    return join(this.member.folder, String(number));
  }

  private tell(news: News): void {
    const [name, bytes] = [`${this.member.number}-${this.letters++}`, serialize(news)];
    for (let to = 0; to < this.member.of; to++) {
      if (to === this.member.number) continue;
      mkdirSync(this.inboxOf(to), { recursive: true });
      writeFileSync(join(this.member.folder, name), bytes);
      renameSync(join(this.member.folder, name), join(this.inboxOf(to), name));
    }
  }

  private listen(): News[] {
    const inbox = this.inboxOf(this.member.number);
    return readdirSync(inbox).map((name) => {
      const news = deserialize(readFileSync(join(inbox, name)));
      rmSync(join(inbox, name));
      return news;
    });
  }
}
