import type { WordTable } from "../engine/model/word-table.js";
import type { PoemWriter } from "../engine/poem.js";
import { readTopic, topicText } from "../engine/topic-words.js";
import type { Poet } from "./bot.js";
import { SafeWriter } from "./safety/safe-writer.js";
import { topicOfMessage } from "./topic-of-message.js";

export function createPoet(writer: PoemWriter, table: WordTable): Poet {
  const safe = new SafeWriter(writer, table);
  return {
    check: (topic, blockedWords) => safe.check(topic, blockedWords),
    shown: (topic, blockedWords) => safe.shown(topic, blockedWords),
    isKeptWhole: (topic) => safe.shown(topic) === topicText(readTopic(topic, table)),
    write: (request, blockedWords) => safe.write(request, blockedWords),
    topicOf: (message) => topicOfMessage(message, table),
  };
}
