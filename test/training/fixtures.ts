import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import * as tf from "@tensorflow/tfjs";
import { onTestFinished } from "vitest";

tf.enableProdMode();
await tf.setBackend("cpu");

export { tf };

export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "sonneteer-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text as string);
  }
  return folder;
}

export const STANZA = `The kettle sings, and Molly shuts the door;
A little rain is falling on the hill.
The cat has found a sunbeam on the floor
And all the summer afternoon is still.`;
