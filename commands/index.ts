import type { CommandInteraction } from "discord.js";
import type { Command } from "../src/adapters/discord/command.js";
import { daily } from "./daily.js";
import { forget } from "./forget.js";
import { help } from "./help.js";
import { poemAboutMessage } from "./poem-about-message.js";
import { quatrain } from "./quatrain.js";
import { scan } from "./scan.js";
import { scanMessage } from "./scan-message.js";
import { settings } from "./settings.js";
import { sonnet } from "./sonnet.js";

export const COMMANDS: readonly Command<CommandInteraction>[] = [
  sonnet,
  quatrain,
  scan,
  scanMessage,
  poemAboutMessage,
  daily,
  settings,
  help,
  forget,
];
