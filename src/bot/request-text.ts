import { listForms } from "../engine/forms.js";
import { EMOJI } from "../engine/topic-emoji.js";
import { withoutAddresses } from "../engine/topic-text.js";
import { listVoices } from "../engine/voices.js";
import { isChatter } from "./chatter.js";

export type ParsedRequest =
  | {
      kind: "poem";
      topic?: string;
      form?: string;
      voice?: string;
      /** The words clearly ask for a poem, as against naming a bare topic. */
      explicit: boolean;
    }
  | { kind: "help" }
  | { kind: "stop" }
  | { kind: "resume" }
  | { kind: "chatter" };

interface Named {
  readonly name: string;
  readonly label: string;
  readonly aliases: readonly string[];
}

/** What was found in a text, and the text without it. */
interface Taken {
  readonly name?: string;
  readonly rest: string;
}

/** Far more than a request needs. A topic that is cut here is still too long, and is refused as such. */
const LONGEST_REQUEST = 1000;

const pattern = (source: string): RegExp => new RegExp(source, "iu");

const PLEASE = "please|pls|plz|pretty please|kindly|thanks in advance|thanks|thank you|thx|ty";
const GREETING = pattern(
  `^(?:(?:hey|hi|hello|yo|ok|okay|oh|so|now|and|um|dear|good (?:morning|evening))(?: there)?(?: bot| sonneteer)?(?:[,!.:]+ ?| (?=(?:${PLEASE}|can|could|would|will|write|give|make|do|how|what|an?|one|another|help|stop|sonnet|poem)\\b))|(?:hey |hi )?(?:bot|sonneteer)[,!:]+ ?|(?:please|pls|plz|kindly)\\b[, ]*)+`,
);
const COURTESY = pattern(`(?:[ ,.!?]+(?:${PLEASE}|for me|if you can|if you would|lol))+$`);
const HELP = pattern(
  "^(?:help(?: me)?|i need help|commands|usage|instructions|(?:list |what )?(?:forms|voices)(?: .*(?:have|there|know))?|what (?:can|do) you do|(?:what|who) are you|how (?:do(?:es)? (?:this|it|you)(?: bot)? work|(?:do i|to) use (?:this|it|you)(?: bot)?))$",
);
const STOP = pattern(
  "^(?:(?:just |can you |could you |will you )?(?:please )?stop(?: stop)*(?: it| this| that| now| already| bot|(?: replying| responding| answering| messaging| tagging| mentioning| pinging| sending| writing| talking| bothering| spamming)\\b.*)?|unsubscribe(?: me)?|opt[ -]?(?:me )?out|leave me alone|go away|shut up|no more(?: poems| replies| sonnets)?|mute|(?:do not|don'?t|never) (?:reply|respond|answer|message|tag|mention|ping|contact|write|talk|send)\\b.*)$",
);
const RESUME = pattern("^(?:start(?: again)?|resume|unstop|unmute|(?:re)?subscribe|opt[ -]?(?:me )?(?:back )?in)$");

const WISH =
  "(?:(?:can|could|would|will) (?:you|u)(?: please| pls| kindly)?|(?:can|could|may) (?:i|we)(?: please)? (?:have|get)|(?:i|we)(?:'d| would) (?:like|love)(?: you to)?|(?:i|we) (?:want|need)(?: you to)?|(?:how|what) about|let's (?:have|hear))";
const VERB =
  "(?:write|wrtie|wirte|compose|make|give|gimme|do|create|generate|pen|send|tell|sing|recite|craft|try)(?: me| us)?(?: up)?";
const ABOUT =
  "(?:about|abt|on the (?:subject|topic|theme) of|on|upon|regarding|concerning|re:?|describing|celebrating|inspired by|called|titled|dedicated to|for|to|of)";
const ANY_POEM = "poem|peom|poetry|verses?|ode|rhyme|haiku|limerick|ballad|lines";
const MISSPELT_FORMS: readonly (readonly [RegExp, string])[] = [
  [/\b(?:sonet|sonett|sonnett|sonnit|sonent|sonnnet)\b/i, "sonnet"],
  [/\b(?:quatrian|quartain|quatrine|quatrane|quadrain)\b/i, "quatrain"],
  [/\bshakesp[ea]+re?\b/i, "Shakespeare"],
];
const COUNT = "(?:an?|one more|one|another|some|a few|me an?)";
/** Words before "poem" that say nothing of its subject. */
const FILLER =
  /\b(?:short|little|quick|nice|good|great|new|lovely|beautiful|small|long|full|whole|random|really|very|more)\b/gi;
const ANY_TOPIC = pattern(
  "^(?:anything|something|whatever|any topic|surprise me|random|your choice|you (?:choose|pick))(?: at all| else)?(?: you (?:like|want))?$",
);

/** A pattern for any name of these options, the longest first. */
function anyOf(options: readonly Named[]): string {
  const names = options
    .flatMap(({ name, label, aliases }) => [name, label, ...aliases])
    .sort((a, b) => b.length - a.length);
  return `(?:${names.map((name) => name.replace(/[^\p{L}\d]+/gu, "[. -]*")).join("|")})`;
}

function nameOf(options: readonly Named[], said: string): string | undefined {
  return options.find((option) => pattern(`^${anyOf([option])}s?$`).test(said))?.name;
}

/** Cuts out the first of `phrasings` that matches; its first group names one of the options. */
function take(text: string, options: readonly Named[], phrasings: readonly string[]): Taken {
  const match = phrasings.map((phrasing) => pattern(phrasing).exec(text)).find(Boolean);
  if (!match) return { rest: text };
  return {
    name: nameOf(options, match[1]),
    rest: trimmed(`${text.slice(0, match.index)} ${text.slice(match.index + match[0].length)}`),
  };
}

/** "Frost", "pope" and "house" are also topics, so a voice needs words that make it one. */
function takeVoice(text: string, poemWord: string): Taken {
  const voice = `(${anyOf(listVoices())})`;
  const poet = `(${anyOf(listVoices().filter(({ author }) => author))})`;
  const taken = take(text, listVoices(), [
    `\\b(?:written )?(?:in|with|using) (?:the )?(?:style|voice|manner) of ${voice}\\b`,
    `\\b(?:(?:in|with|using) )?(?:the |an? |your )?${voice}(?:'s?)?[ -](?:style|voice|esque)\\b`,
    `(?:--|\\b)(?:voice|style) ?[:= ] ?${voice}\\b`,
    `(?:\\b(?:written |just )?(?:like|as if (?:by|you were)|as|by|a la|after|channell?ing)|à la) ${poet}(?: would(?: write(?: it)?)?| wrote it)?(?=$|[,.!?:;)]| (?:${ABOUT}|${poemWord}|write|please|pls|as|in)\\b)`,
    `(?<!\\b(?:about|on) (?:an? |the )?)\\b${poet}(?:ian)?(?= (?:${poemWord})\\b)`,
  ]);
  // A writer who is not on offer must not end up in the topic.
  return { ...taken, rest: taken.rest.replace(/ in the (?:style|voice|manner) of .*?(?=$|,| about | on )/i, "") };
}

function trimmed(text: string): string {
  return text
    .replace(/\(\s*\)/g, " ")
    .replace(/\s+/g, " ")
    .replace(/^[ ,.!?:;/"“”'‘’()\-–—…]+|[ ,.!?:;"“”'‘’()\-–—…]+$/g, "");
}

/** Leaves nothing that a platform would turn into markup, a ping or a link. */
function plainText(text: string): string {
  return withoutAddresses(text.slice(0, LONGEST_REQUEST))
    .replace(/[’‘]/g, "'")
    .replace(/[*_~`|<>[\]\\@#\p{Cc}]/gu, " ")
    .replace(/(?<=[\p{L}\d]{2})[.。](?=\p{L})|(?<=[\p{L}\d])[.。](?=\p{L}{2})/gu, ". ")
    .replace(/\s+/g, " ");
}

/** The topic and form of a text that asks for a poem, or undefined if it does not ask. */
function readOrder(text: string, poemWord: string): { topic: string; form?: string } | undefined {
  const lead = `(?:${WISH} )?(?:${VERB} )?`;
  const adjectives = "((?:(?!(?:about|on|your|this|that|my|the|is|was|of)\\b)[\\p{L}'-]+,? ){0,3}?)";
  const linked = `(?:[,:;!?. -]+(?:(?:please|pls|for me|for us)[, ]+)*(?:${ABOUT}(?:[: ]+|$))?(.*))?$`;
  const named = [
    `(?:^|[,.!?] )(?:${WISH} (?:${VERB} )?|${VERB} )(?:${COUNT} |the )?${adjectives}(${poemWord})${linked}`,
    `\\b(?:${WISH} (?:${VERB} )?|write (?:me |us )?)${COUNT} ${adjectives}(${poemWord})${linked}`,
    `(?:^|[,.!?] (?:now )?)(?:${COUNT} )?${adjectives}(${poemWord})(?=:| ${ABOUT}\\b)${linked}`,
    `^(?:${COUNT} )?()(${poemWord})(?! (?:is|are|was|were)\\b)${linked}`,
    `^(?:${COUNT} )?${adjectives}(${poemWord})()$`,
  ]
    .map((source) => pattern(source).exec(text))
    .find(Boolean);
  if (named) {
    const [, before, noun, after] = named;
    // "A sad poem about rain" is about both, and "a love poem for Anna" too.
    const mood = trimmed(before.replace(FILLER, ""));
    const subject = trimmed(after ?? "");
    return { topic: subject && mood ? `${subject}, ${mood}` : subject || mood, form: nameOf(listForms(), noun) };
  }
  const unnamed = [
    `(?:^|[,.!?] (?:now )?)${lead}(?:one more|one|another one|another|something) (?:about|abt|on|for)(?: (.*))?$`,
    `(?:^|[,.!?] )(?:${WISH} )?(?:write|compose)(?: me| us)?(?: something)?(?: ${ABOUT})?(?: (.*))?$`,
    `^${lead}(?:another(?: one)?|one more|again|try again|encore|surprise me)()$`,
  ]
    .map((source) => pattern(source).exec(text))
    .find(Boolean);
  return unnamed ? { topic: unnamed[1] ?? "" } : undefined;
}

/**
 * Reads a message to the bot. Mentions, links and custom emoji never survive in the topic.
 *
 * @example parseRequestText("write me a quatrain about the sea like Keats")
 * // { kind: "poem", topic: "the sea", form: "quatrain", voice: "keats", explicit: true }
 */
export function parseRequestText(text: string): ParsedRequest {
  const plain = plainText(text);
  const said = trimmed(trimmed(plain).replace(GREETING, "").replace(COURTESY, ""));
  const wordsAlone = trimmed(trimmed(said.replace(new RegExp(EMOJI.source, "gu"), " ")).replace(COURTESY, ""));
  if (STOP.test(wordsAlone)) return { kind: "stop" };
  if (RESUME.test(wordsAlone)) return { kind: "resume" };
  if (HELP.test(wordsAlone) || plain.trim() === "?") return { kind: "help" };
  if (said !== "" && isChatter(said) === "surely") return { kind: "chatter" };

  const form = `${anyOf(listForms())}s?`;
  const poemWord = `${form}|(?:${ANY_POEM})`;
  const spelled = MISSPELT_FORMS.reduce((rest, [wrong, right]) => rest.replace(wrong, right), said);
  const voice = takeVoice(spelled, poemWord);
  const shape = take(voice.rest, listForms(), [
    `\\b(?:as|in|make it) (?:an? |the form of an? )?(${form})(?: form)?(?=$|[,.!?)])`,
    `(?:--|\\b)form ?[:= ] ?(${form})\\b`,
    `(?<!^(?:${ABOUT}))(?:, ?| - |\\()(${form})\\)?$`,
  ]);
  const rest = trimmed(shape.rest.replace(COURTESY, ""));
  const order = readOrder(rest, poemWord);
  const explicit = Boolean(order ?? voice.name ?? shape.name);
  if (!explicit && isChatter(said)) return { kind: "chatter" };

  const subject = order?.topic ?? rest.replace(pattern(`^(?:(?:(?:how|what) )?about|topic ?:|(?:now )?do) `), "");
  const topic = trimmed(subject.replace(/["“”]/g, ""));
  const chosen = {
    topic: topic === "" || ANY_TOPIC.test(topic) ? undefined : topic,
    form: shape.name ?? order?.form,
    voice: voice.name,
  };
  return { kind: "poem", ...Object.fromEntries(Object.entries(chosen).filter(([, value]) => value)), explicit };
}
