import type { Attempt, Outlet } from "../../src/bot/delivery.js";
import { stanzasOf } from "../../src/engine/poem.js";
import { type TestBotOptions, testBot } from "./bot.js";

/** A platform with no idempotency, which takes a poem as a thread of stanzas. */
export class FakeOutlet implements Outlet {
  repeatSafeMs = 0;
  find?: Outlet["find"];
  readonly posts: Attempt[] = [];
  /** Runs in place of posting. It may call `post`, and may throw before or after. */
  onSend = (_attempt: Attempt, post: () => void) => post();

  parts: Outlet["parts"] = (content) =>
    "notice" in content
      ? [{ text: content.notice }]
      : stanzasOf(content.poem).map((lines) => ({ text: lines.join("\n") }));

  async send(attempt: Attempt) {
    this.onSend(attempt, () => void this.posts.push(attempt));
    return attempt.key;
  }

  /** Lets the bot look for its earlier posts. */
  makeSearchable() {
    this.find = async ({ key }) => this.posts.find((post) => post.key === key)?.key;
  }
}

export function botWithOutlet({
  outlet = new FakeOutlet(),
  ...options
}: TestBotOptions & { outlet?: FakeOutlet } = {}) {
  const parts = testBot(options);
  parts.bot.addOutlet("fake", outlet);
  return { ...parts, outlet };
}
