import type { Poet } from "../../bot/bot.js";
import { withoutAddresses } from "../../engine/topic-text.js";
import { TOPIC_LIMIT, UnknownTopicError } from "../../engine/topic-words.js";
import { splitToFit } from "../../render/posts.js";

const PLAIN_WARNING = "Content warning";
/** Leaves room for a reply, which shares its length limit with the warning. */
const LONGEST_WARNING = 200;

/** No poem is written on these, but they are what warnings are for. Each must stand alone as an item. */
const CUSTOMARY =
  /^\s*(?:re|cw|tw|(?:(?:cw|tw|mentions? of) )?(?:suicide|suicidal (?:thoughts|ideation)|self[- ]?harm|sex|rape|sexual (?:assault|abuse|violence|content)|nudity|nsfw|lewd)(?: mention(?:s|ed)?)?)?\s*$/i;

function mayBeRepeated(words: string, poet: Poet): boolean {
  try {
    poet.check(words);
    return true;
  } catch (error) {
    return error instanceof UnknownTopicError;
  }
}

/** The bot repeats a request's content warning, so it is screened as a topic is. If it fails, the bot still warns. */
export function warningFor(given: string | undefined, poet: Poet): string | undefined {
  if (!given?.trim()) return undefined;
  const warning = withoutAddresses(given).replace(/\s+/g, " ").trim();
  if (warning === "" || warning.length > LONGEST_WARNING) return PLAIN_WARNING;
  const items = warning.split(/[,;:/()]/);
  const rest = items.some((item) => item.trim() && CUSTOMARY.test(item))
    ? items.filter((item) => !CUSTOMARY.test(item)).join(",")
    : warning;
  const pieces = rest === "" ? [] : splitToFit(rest, (text) => text.length <= TOPIC_LIMIT);
  return pieces.every((piece) => mayBeRepeated(piece, poet)) ? warning : PLAIN_WARNING;
}
