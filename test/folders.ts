import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** A folder that lasts for one test, or until the hook that is given, such as `afterAll`. */
export function folderWith(files = {}, until = onTestFinished) {
  const folder = mkdtempSync(join(tmpdir(), "sonneteer-"));
  until(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text as string);
  }
  return folder;
}
