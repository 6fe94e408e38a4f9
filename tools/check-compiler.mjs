// For a global install, npm builds a git URL or a folder without installing the tools that the build needs.
import { existsSync } from "node:fs";

if (process.env.npm_config_global === "true" && !existsSync("node_modules/typescript")) {
  console.error("npm cannot build a package during a global install. Run `npm pack URL`, then `npm install -g FILE`.");
  process.exit(1);
}
