import { EMOJI } from "../engine/topic-emoji.js";

const REACTION =
  "thanks?(?: you| u)?|thankyou|thx|thnx|ty|tysm|cheers|merci|gracias|lo+l|lmf?ao|rofl|a?(?:ha|he){2,}h?|ha|wo+w|whoa|omg|aw+|oo+h|oh|ah|hm+|meh|ugh|oof|huh|wtf|bruh|yay|ok|okay|k|yes|yeah|yep|no|nope|nah|sure|nice|cool|neat|great|good|awesome|amazing|brilliant|excellent|fantastic|wonderful|lovely|beautiful|gorgeous|perfect|impressive|cute|funny|hilarious|stunning|superb|terrible|awful|bad|best|worst|lame|cringe|bravo|well done|not bad|no way|same|true|agreed|indeed|exactly|hi|hello|hey|bye|goodbye|good ?night|good morning|sorry|never ?mind|nvm";
const PADDING =
  "so|very|really|just|pretty|much|a lot|again|what an?|one|job|work|stuff|bot|sonneteer|friend|mate|man|there|and|but|though|tho|poem|sonnet|quatrain|couplet|lines|poetry|ever|yet";
const VERDICT =
  "(?:i )?(?:really |just |absolutely )?(?:love|loved|like|liked|adore|hate|needed|appreciate) (?:it|this|that|these)|(?:bad|best|worst) bot";

const ONLY_REACTIONS = new RegExp(
  `^(?:(?:${PADDING}) )*(?:${REACTION}|${VERDICT})(?: (?:${REACTION}|${VERDICT}|${PADDING}))*$`,
);
const THANKS_FOR =
  /^(?:\w+ )?(?:thanks?|thank you|thx|ty)(?: so much| a lot)? for (?!.*\b(?:write|another|one more|now)\b)/;
/** A remark opens like a sentence about the poem, the bot or the speaker. */
const REMARK = new RegExp(
  `^(?:(?:${REACTION}) )*(?:thanks?|thx|lo+l|lmao|haha|wow|omg|(?:what an? (?:\\w+ ){0,2}|(?:${REACTION}) )(?:poem|sonnet|quatrain|couplet)|(?:sounds|reads) (?:just )?like|(?:this|that|it|these|those)(?:'s|s| (?:\\w+ ){0,2}(?:is|was|are|were|made|makes|does|doesn't|didn't|sounds|reads|sucks|slaps|rocks|rhymes))|(?:you|u)(?:'re| are| r| were| did| made| nailed| rock| suck)|your (?:poem|sonnet|poetry|rhyme)s?|(?:i )?(?:\\w+ )?(?:love|loved|like|liked) (?:it|this|that|your|how|the (?:\\w+ )?(?:poem|sonnet|line|ending))|(?:did|do|are) you|why (?:did|do|does|is|are) (?:you|it|this|that)|what does (?:this|that|it)|how are you|who (?:made|wrote)|look at this|check (?:this|it) out)\\b`,
);
/** Sent alone, these are reactions. Any other emoji is a topic. */
const REACTION_EMOJI = /^(?:[👍👎👏🙏🙌👌👋😂🤣😍🥰😊🙂😀😁😅😆💯🫶👀\s]|\p{EMod}|\uFE0F)+$/u;

/**
 * Whether a message is a reaction and no request: "surely" if it is nothing else,
 * "likely" if it opens as one, though a request might follow.
 */
export function isChatter(text: string): "surely" | "likely" | undefined {
  if (REACTION_EMOJI.test(text)) return "surely";
  const words = text
    .toLowerCase()
    .replace(new RegExp(`${EMOJI.source}|[^\\p{L}\\d']`, "gu"), " ")
    .replace(/\s+/g, " ")
    .trim();
  if (words.split(" ").length <= 12 && ONLY_REACTIONS.test(words)) return "surely";
  if (THANKS_FOR.test(words)) return "surely";
  return REMARK.test(words) ? "likely" : undefined;
}
