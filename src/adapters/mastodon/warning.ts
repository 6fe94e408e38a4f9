import type { Poet } from "../../bot/bot.js";
import { FUNCTION_WORDS, keyOf, typedWords, withoutAddresses } from "../../engine/topic-text.js";
import { TOPIC_LIMIT, UnknownTopicError } from "../../engine/topic-words.js";
import { splitToFit } from "../../render/posts.js";

const PLAIN_WARNING = "Content warning";
/** Leaves room for a reply, which shares its length limit with the warning. */
const LONGEST_WARNING = 200;

/** The screening reads no other letters. */
const OTHER_SCRIPT = /(?!\p{Script=Latin})\p{L}/u;
/** Words around an item that only say that it is a warning. */
const FRAME =
  /^(?:(?:re|cw|tw|(?:mentions?|talk|discussion) of|spoilers? for)(?: |$))+|(?:^| )(?:mention(?:s|ed)?|spoilers?)$/gi;
/** Customary items that claim nothing, but beside a name would read as a claim about it. */
const NEUTRAL =
  /^(?:ec|eye contact|[mp]h ?[-+~]*|[-+~]+|food|news|religion|(?:us|uk|eu|aus?|can?) ?pol(?:itics)?|politics)?$/i;
/** No poem is written on these, but they are what warnings are for. */
const GRAVE =
  /^(?:suicide|suicidal (?:thoughts|ideation)|self[- ]?harm|sex|rape|sexual (?:assault|abuse|violence|content)|nudity|nsfw|lewd)$/i;
/** Screened in a grave item's place, so that one which is pinned on somebody is still caught. */
const STAND_IN = "injury";

/** What there is to screen in a warning, once its customary parts are set aside. */
function claimsOf(warning: string): string {
  const items = warning.split(/[,;:/()]/).map((item) => item.trim().replace(FRAME, ""));
  return items.flatMap((item) => (NEUTRAL.test(item) ? [] : GRAVE.test(item) ? STAND_IN : item)).join(", ");
}

/** Pieces as long as a topic may be. They overlap, so that no claim falls between two. */
function piecesOf(text: string): string[] {
  if (text.length <= TOPIC_LIMIT) return text === "" ? [] : [text];
  const halves = splitToFit(text, (half) => half.length < TOPIC_LIMIT / 2);
  return halves.slice(1).map((half, i) => `${halves[i]} ${half}`);
}

function mayBeRepeated(piece: string, poet: Poet): boolean {
  try {
    return poet.isKeptWhole(piece);
  } catch (error) {
    // An unknown word may be a label, such as "transphobia", but not part of a sentence.
    return error instanceof UnknownTopicError && !typedWords(piece).some((word) => FUNCTION_WORDS.has(keyOf(word)));
  }
}

/** The bot repeats a request's content warning only if the screening leaves all of it. If not, the bot still warns. */
export function warningFor(given: string | undefined, poet: Poet): string | undefined {
  if (!given?.trim()) return undefined;
  const warning = withoutAddresses(given).replace(/\s+/g, " ").trim();
  if (warning === "" || warning.length > LONGEST_WARNING || OTHER_SCRIPT.test(warning)) return PLAIN_WARNING;
  const claims = claimsOf(warning);
  // Emoji and numbers grow when spelled out, and the screening reads only so far.
  const pieces = [claims, typedWords(claims).join(" ")].flatMap(piecesOf);
  return pieces.every((piece) => mayBeRepeated(piece, poet)) ? warning : PLAIN_WARNING;
}
