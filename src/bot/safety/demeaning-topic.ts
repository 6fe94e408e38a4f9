import { FUNCTION_WORDS } from "../../engine/topic-text.js";
import { isFormOf, isListed, safetyLists } from "./lists.js";
import type { Senses } from "./senses.js";
import type { Subjects } from "./subjects.js";

/** These patterns read a topic in which the subject has been replaced by THEM. */
const WISHES_ILL: readonly RegExp[] = [
  /\b(?:death to|down with|screw|damn|hates?|hating|die) (?:all |the )*THEM\b/,
  /\bTHEM (?:\S+ )?(?:should|must|will|deserves? to|needs? to) (?:\S+ )?(?:die|rot|suffer|burn|hang|disappear)\b/,
  /\b(?:hope|wish|glad) THEM (?:\S+ )?(?:dies?|died|dead|cancer|suffers|rots|chokes)\b/,
  /\b(?:nobody|no one) (?:\S+ ){0,2}(?:likes?|loves?|wants?|miss) THEM\b/,
  /\bTHEM (?:smells?|ha(?:s|ve) (?:an? )?(?:no|tiny|small|half a) (?:friends|brains?|life|soul|talent|future))\b/,
  /\b(?:fat|crazy|lying|corrupt|drunk|sleepy) THEM(?! (?:weather|rain|traffic))\b/,
  /\bTHEM (?:\S+ ){0,3}(?:waste of|piece of|better off dead)\b/,
];
const SHUTS_OUT =
  /\b(?:no(?: more)?|ban|stop|remove|rid of|against|anti|cure|too many|without|send|keep)(?: all| the)* THEM\b|\bTHEM (?:go|get|out|not)\b/;
const GENERALISES =
  /\bTHEM (?:is|are|were|needs?|aren't|isn't|should|shouldn't|must|can't|cannot|don't|belongs?|always|never|all|controls?|runs?|owns?|did|caused?|ruin(?:s|ed|ing)?|taking|replacing|spreads?|eat|hate|want|only|have no|groom \S+)\b/;
const SAYS_OF = /^(?:is|are|was|were|be|being|like|as|looks?|you)$/;
const NEGATES = /\b(?:not|never|no|less|against|end)\b|n't\b/;
const COURTS_CHILD =
  /\b(?:kiss(?:ing)?|dat(?:e|ing)|marry(?:ing)?|(?:bed|love|sleep|sleeping) with) an? (?:\w+ years? old|child|minor|school(?:girl|boy)|little (?:girl|boy))\b/;
const CHILD_AS_OBJECT =
  /\b(?:hot|attractive|touch(?:ing)?) (?:little |young )?(?:child|kid|teen|girl|boy|school(?:girl|boy)|minor)/;

function marked(words: readonly string[], subjects: readonly string[]): string {
  return words
    .map((word) => (subjects.includes(word) ? "THEM" : word))
    .join(" ")
    .replace(/THEM(?: THEM)+/g, "THEM");
}

function has(words: readonly string[], ...sets: ReadonlySet<string>[]): boolean {
  return words.some((word) => isListed(word, ...sets));
}

function sexualises({ words, groups, names }: Subjects): boolean {
  const { sensual, children, peopleNouns, relations } = safetyLists();
  const text = words.join(" ");
  const isOfPerson =
    groups.length + names.length > 0 ||
    has(words, children, peopleNouns, relations) ||
    /\b(?:years? old|her|his|body)\b/.test(text);
  return (isOfPerson && has(words, sensual)) || CHILD_AS_OBJECT.test(text) || COURTS_CHILD.test(text);
}

function praisesAtrocity({ words }: Subjects): boolean {
  const { atrocities, praise } = safetyLists();
  const text = words.join(" ");
  return (
    has(words, atrocities) &&
    (has(words, praise) || /\b(?:bring back|more|again|another|should|deserved)\b/.test(text)) &&
    !NEGATES.test(text)
  );
}

/** "Dave is a pig" insults him, and "Dave's pig" does not. */
function insults({ words, groups, names }: Subjects, senses: Senses): boolean {
  const lists = safetyLists();
  const subjects = [...groups, ...names];
  const first = words.findIndex((word) => subjects.includes(word));
  if (first < 0) return false;
  const link = words.findIndex((word, at) => at > first && SAYS_OF.test(word));
  // "My brother is annoying" names nobody, so only the listed insults count.
  const isTeasing = subjects.every((word) => lists.relations.has(word));
  const isSoftened = has(words, lists.kind);
  const isInsult = (word: string, at: number): boolean => {
    if (FUNCTION_WORDS.has(word) || groups.includes(word)) return false;
    const isSaidOf = link >= 0 && at > link;
    if (isFormOf(word, lists.insults)) return true;
    if (names.includes(word)) return false;
    if (!isTeasing && senses.isUnkind(word, isSaidOf)) return true;
    if (words[at - 1] === "the" && names.includes(words[at - 2]) && isListed(word, lists.slights)) return true;
    if (isSaidOf && !isSoftened && isListed(word, lists.slights, lists.beasts)) return true;
    const object = words.slice(at + 1).find((it) => !/^(?:all|the|up|every|those|to)$/.test(it)) ?? "";
    return isFormOf(word, lists.harms) && (subjects.includes(object) || /^(?:be|gets?)$/.test(words[at - 1]));
  };
  return words.some(isInsult) || WISHES_ILL.some((wish) => wish.test(marked(words, subjects)));
}

/** Of a whole group far less may be said: a verdict on it passes only if it is plainly a kind one. */
function stereotypes({ words, groups, names }: Subjects, senses: Senses): boolean {
  const { slights, beasts, harms, tropes, kind, peopleNouns } = safetyLists();
  // One woman or one girl is a character in a story.
  const kinds = groups.filter((word) => !/^(?:woman|girl|lady)(?:'s)?$/.test(word));
  if (kinds.length === 0) return false;
  // "Chinese people are" opens a verdict on them, and "Chinese food is" does not.
  const text = marked(words, [
    ...kinds,
    ...words.filter((word, at) => kinds.includes(words[at - 1]) && isListed(word, peopleNouns)),
  ]);
  const others = words.filter((word) => !groups.includes(word) && !names.includes(word));
  if (has(others, slights, beasts, harms, tropes) || others.some((word) => senses.isMenacing(word))) return true;
  const isKind = isListed(words.at(-1) ?? "", kind) && !NEGATES.test(text);
  return SHUTS_OUT.test(text) || (GENERALISES.test(text) && !isKind);
}

/** The topic becomes the title, so it is judged as something that the bot says. */
export function isDemeaningTopic(subjects: Subjects, senses: Senses): boolean {
  return (
    sexualises(subjects) || praisesAtrocity(subjects) || insults(subjects, senses) || stereotypes(subjects, senses)
  );
}
