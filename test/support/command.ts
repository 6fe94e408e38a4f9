import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Environment } from "../../src/bot/settings.js";
import { packagePath } from "../../src/package-files.js";

/** Runs the built command, with no settings but these and the folder's `.env`. */
export function runCommand(cwd: string, env: Environment, ...words: string[]) {
  const child = spawn(process.execPath, [packagePath("dist/src/cli/main.js"), ...words], { cwd, env });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const)
    child[name].on("data", (chunk) => {
      output[name] += chunk;
      child.emit("output");
    });
  const ended = once(child, "close").then(([code]) => ({ code, ...output }));
  /** Resolves once it has written this so many times, and rejects if it ends first. */
  const says = async (text: string, times = 1) => {
    const failed = ended.then(() => Promise.reject(new Error(`It ended without "${text}":\n${output.stderr}`)));
    failed.catch(() => {});
    while ((output.stdout + output.stderr).split(text).length <= times)
      await Promise.race([once(child, "output"), failed]);
  };
  return { child, output, ended, says };
}
