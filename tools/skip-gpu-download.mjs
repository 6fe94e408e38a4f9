// On Linux x64, onnxruntime-node's install script downloads CUDA libraries that Sonneteer never loads. Where that
// download fails, npm drops the whole package, and poems take several times as long. A dependency cannot set the
// switch that skips it, but the script also skips files that exist, and npm runs this one first.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const RUNTIME = "onnxruntime-node";

/** A project that uses the runtime itself, or a person who has set its switch, may want the real libraries. */
function isChosenElsewhere() {
  const { ONNXRUNTIME_NODE_INSTALL, npm_config_onnxruntime_node_install, npm_config_local_prefix } = process.env;
  if (ONNXRUNTIME_NODE_INSTALL || npm_config_onnxruntime_node_install) return true;
  try {
    return readFileSync(join(npm_config_local_prefix, "package.json"), "utf8").includes(`"${RUNTIME}"`);
  } catch {
    return false;
  }
}

function markAsPresent() {
  const require = createRequire(import.meta.url);
  const folder = dirname(require.resolve(`${RUNTIME}/package.json`));
  const { requirements, manifests } = require(join(folder, "script/install-metadata.js"));
  const platform = `${process.platform}/${process.arch}`;
  for (const name of requirements[platform] ?? [])
    for (const file of Object.keys(manifests[`${platform}:${name}`]))
      writeFileSync(join(folder, "bin/napi-v6", platform, file), "", { flag: "a" });
}

try {
  if (!isChosenElsewhere()) markAsPresent();
} catch {
  // The runtime is optional, so its absence, or a new layout, must not fail the install.
}
