import { topicConfig } from "../../engine/topic-config.js";
import { isFormOf, isListed, safetyLists } from "./lists.js";
import type { Senses } from "./senses.js";

/** After these, a word is what somebody is being called: "Hannah is a horse". */
const CALLS = /^(?:is|are|was|were|you're|he's|she's)$/;
/** These turn a word of mourning into a wish or a threat. */
const NOT_MOURNING = /^(?:party|celebrat\w+|will|soon|tomorrow|hope)$/;
const AGE = /^(?:old|young|little)$/;

/**
 * Whether every word is one that cannot mock. Mockery has no end of words, so it is the harmless ones that are listed.
 *
 * @param named The words that say whom the topic is about.
 * @param isOfGroup Food and animals may stand beside a name, but beside a group they are the stuff of stereotypes.
 */
export function arePlain(
  words: readonly string[],
  named: readonly string[],
  isOfGroup: boolean,
  senses: Senses,
): boolean {
  const { kind, plain, titles, relations, peopleNouns, pets, mourning, praise } = safetyLists();
  const { slights, beasts, tropes, suggestive, crude, perils } = safetyLists();
  return words.every((word, at) => {
    if (isFormOf(word, kind, plain, titles)) return true;
    if (isListed(word, mourning)) return !words.some((it) => praise.has(it) || NOT_MOURNING.test(it));
    const isCalled = words.slice(0, at).some((it) => CALLS.test(it));
    // "Max is a good boy" is kind, and "Max is a little boy" need not be.
    if (isListed(word, relations, peopleNouns) || AGE.test(word)) return !isCalled || kind.has(words[at - 1]);
    if (!isOfGroup && isListed(word, pets)) return true;
    if (isCalled || isFormOf(word, slights, beasts, tropes, suggestive, crude, perils)) return false;
    if (named.includes(word) || isListed(word, topicConfig().alsoNames) || senses.isPursuit(word)) return true;
    // A first word may be a verb, as may one after a name: "roast Daniel", "Daniel drinks".
    const mayBeVerb =
      at === 0 || (named.includes(words[at - 1]) && !words[at - 1].endsWith("'s") && senses.mayBeVerb(word));
    return !isOfGroup && !mayBeVerb && senses.isPossession(word);
  });
}
