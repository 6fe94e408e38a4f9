// For a global install, npm builds a git URL or a folder without installing the tools that the build needs.
import { existsSync } from "node:fs";

if (process.env.npm_config_global === "true" && !existsSync("node_modules/typescript")) {
  console.error("A global install cannot build. In a clone, run `npm ci && npm pack`, then `npm install -g FILE`.");
  process.exit(1);
}
