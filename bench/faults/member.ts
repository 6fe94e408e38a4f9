import { type ChildProcess, execFileSync, fork } from "node:child_process";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import type { Environment } from "../../src/bot/settings.js";
import { packagePath } from "../../src/package-files.js";
import { kill } from "../../test/support/redis-server.js";
import type { Clock } from "../clock.js";

const RESTART_MS = 200;

/** Compiles process.ts once, since a loader would take longer at each start than the service does. */
export function buildProgram(folder: string): string {
  for (const name of ["package.json", "node_modules", "config"]) symlinkSync(packagePath(name), join(folder, name));
  const config = {
    extends: packagePath("tsconfig.json"),
    compilerOptions: { noCheck: true, declaration: false, rootDir: packagePath(), outDir: "dist" },
    include: [packagePath("bench/faults/process.ts")],
  };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
  execFileSync(packagePath("node_modules/.bin/tsc"), ["-p", folder], { stdio: "inherit" });
  return join(folder, "dist/bench/faults/process.js");
}

/** One process, started again whenever it ends, as systemd or Docker would. */
export class Member {
  process?: ChildProcess;
  /** It serves a platform, or writes poems. */
  isWorking = false;
  private isRetired = false;

  constructor(
    private readonly program: string,
    readonly environment: Environment,
    private clock: Clock,
    private readonly onLog: (line: string) => void,
  ) {
    this.start();
  }

  setClock(clock: Clock): void {
    this.clock = clock;
    this.process?.send(clock, () => {});
  }

  kill(): Promise<void> {
    this.isWorking = false;
    return kill(this.process);
  }

  retire(): Promise<void> {
    this.isRetired = true;
    return this.kill();
  }

  private start(): void {
    if (this.isRetired) return;
    const child = fork(this.program, [JSON.stringify(this.clock)], {
      env: this.environment,
      execArgv: [],
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    this.process = child;
    createInterface(child.stderr as Readable).on("line", this.onLog);
    child.on("message", (isWorking) => {
      this.isWorking = isWorking === true && child.signalCode === null;
    });
    child.on("exit", () => {
      this.isWorking = false;
      setTimeout(() => this.start(), RESTART_MS);
    });
  }
}
