import { scrypt } from "node:crypto";
import { promisify } from "node:util";
import { AtpAgent, type AtpSessionData } from "@atproto/api";
import type { Bot } from "../../bot/bot.js";
import { mustBeAllowed, Once } from "../../bot/feeds/calls.js";
import type { Account } from "../../bot/feeds/network.js";
import type { PlatformError } from "../../bot/platform-error.js";
import type { Table } from "../../bot/store/store.js";
import { CALL_TIMEOUT_MS, DAY, HOUR } from "../../bot/time.js";
import { isTokenRejected, translate } from "./errors.js";
import type { BlueskyVariables } from "./kind.js";

/** As long as a refresh token lasts. */
const KEEP_MS: number = 90 * DAY;

const derive: (password: string, salt: string, bytes: number) => Promise<Buffer> = promisify(scrypt);

/** Keeps one account signed in. Bluesky locks out an account that logs in often, so the session is saved. */
export class Session {
  private readonly agent: AtpAgent;
  private readonly saved: Table<AtpSessionData>;
  private readonly account = new Once(() => mustBeAllowed(this.open(), "Check BLUESKY_URL and BLUESKY_HANDLE."));
  /** Made from the credentials, so that new ones are really tried, and another account's session never used. */
  private readonly key: Promise<string>;
  private saving?: Promise<void>;
  private rejection?: { readonly error: PlatformError; readonly until: number };

  constructor(
    bot: Bot,
    private readonly variables: BlueskyVariables,
  ) {
    const { BLUESKY_URL, BLUESKY_HANDLE, BLUESKY_APP_PASSWORD } = variables;
    this.saved = bot.store.table("bluesky-sessions", KEEP_MS);
    this.key = derive(BLUESKY_APP_PASSWORD, `${BLUESKY_URL} ${BLUESKY_HANDLE}`, 16).then((key) => key.toString("hex"));
    this.agent = new AtpAgent({
      service: BLUESKY_URL,
      fetch: (input, init) => fetch(input, { ...init, signal: AbortSignal.timeout(CALL_TIMEOUT_MS) }),
      persistSession: (event, session) => {
        if (session && event !== "network-error")
          this.saving = this.save(session).catch((error) => bot.health.report("bluesky", error));
      },
    });
  }

  signIn(): Promise<Account> {
    return this.account.get();
  }

  /** Makes a request as the account. The library renews an access token; this renews a whole session. */
  async call<T>(request: (agent: AtpAgent, repo: string) => Promise<T>, isRepeat = false): Promise<T> {
    const signedIn = this.signIn();
    const { id } = await signedIn;
    try {
      return await request(this.agent, id);
    } catch (error) {
      if (isRepeat || !isTokenRejected(error)) throw translate(error);
      // Calls that fail together share one new session.
      if (this.signIn() === signedIn) this.account.forget();
      return await this.call(request, true);
    } finally {
      await this.saving;
    }
  }

  private async save({ did, handle, accessJwt, refreshJwt, active }: AtpSessionData): Promise<void> {
    await this.saved.set(await this.key, { did, handle, accessJwt, refreshJwt, active });
  }

  private async open(): Promise<Account> {
    if (this.rejection && Date.now() < this.rejection.until) throw this.rejection.error;
    // Read afresh, since `doctor` or `post` may have renewed it meanwhile.
    const saved = await this.saved.get(await this.key);
    try {
      const { did, handle } = (saved && (await this.resume(saved))) ?? (await this.logIn());
      await this.saving;
      return { id: did, handle };
    } catch (thrown) {
      const error = translate(thrown);
      // Failed logins count towards the day's limit too.
      if (error.kind === "operator") this.rejection = { error, until: Date.now() + HOUR };
      throw error;
    }
  }

  /** Undefined if the session has ended. */
  private async resume(saved: AtpSessionData): Promise<{ did: string; handle: string } | undefined> {
    try {
      return (await this.agent.resumeSession(saved)).data;
    } catch (error) {
      if (isTokenRejected(error)) return undefined;
      throw error;
    }
  }

  private async logIn(): Promise<{ did: string; handle: string }> {
    const { BLUESKY_HANDLE: identifier, BLUESKY_APP_PASSWORD: password } = this.variables;
    return (await this.agent.login({ identifier, password })).data;
  }
}
