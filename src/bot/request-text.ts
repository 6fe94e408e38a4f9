import { listControls } from "../engine/controls.js";
import { listForms } from "../engine/forms.js";
import { EMOJI } from "../engine/topic-emoji.js";
import { LONGEST_MESSAGE, withoutAddresses } from "../engine/topic-text.js";
import { listVoices } from "../engine/voices.js";
import { isChatter } from "./chatter.js";

export type ParsedRequest =
  | {
      kind: "poem";
      topic?: string;
      form?: string;
      voice?: string;
      mood?: string;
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

interface Order {
  readonly topic: string;
  readonly form?: string;
  readonly mood?: string;
  /** "Winter sonnet" is worded like "lovely sonnet", which asks for nothing. */
  readonly isClear: boolean;
}

/** Far more than a request needs. A topic that is cut here is still too long, and is refused as such. */
const LONGEST_REQUEST = 1000;

const pattern = (source: string): RegExp => new RegExp(source, "iu");

const PLEASE = "please|pls|plz|pretty please|kindly|thanks in advance|thanks|thank you|thx|ty";
const GREETING = pattern(
  `^(?:(?:hey|hi|hello|yo|ok|okay|oh|so|now|and|um|dear|good (?:morning|evening))(?: there)?(?: bot| sonneteer)?(?:[,!.:]+ ?| (?=(?:${PLEASE}|now|can|could|would|will|write|give|make|do|how|what|an?|one|another|help|stop|sonnet|poem)\\b))|(?:hey |hi )?(?:bot|sonneteer)[,!:]+ ?|(?:please|pls|plz|kindly)\\b[, ]*)+`,
);
const COURTESY = pattern(
  `(?<!\\b(?:about|on|of|giving|saying))(?:[ ,.!?]+(?:${PLEASE}|for me|if you can|if you would|lol))+$`,
);
const HELP = pattern(
  "^(?:help(?: me)?|i need help|commands|usage|instructions|(?:list |what )?(?:forms|voices)(?: .*(?:have|there|know))?|what (?:can|do) you do|(?:what|who) are you|how (?:do(?:es)? (?:this|it|you)(?: bot)? work|(?:do i|to) use (?:this|it|you)(?: bot)?))$",
);
const STOP = pattern(
  "^(?:(?:just |can you |could you |will you )?(?:please )?stop(?: stop)*(?: it| this| that| now| already| bot|(?: replying| responding| answering| messaging| tagging| mentioning| pinging| sending| writing| talking| bothering| spamming)\\b.*)?|unsubscribe(?: me)?|opt[ -]?(?:me )?out|leave me alone|go away|shut up|no more(?: poems| replies| sonnets)?|mute|(?:do not|don'?t|never) (?:ever )?(?:reply|respond|answer|message|tag|mention|ping|contact|write|talk|send)(?: to)?(?: (?:me|my posts|again|anymore)\\b.*)?)$",
);
const RESUME = pattern("^(?:start(?: again)?|resume|unstop|unmute|(?:re)?subscribe|opt[ -]?(?:me )?(?:back )?in)$");

const WISH =
  "(?:(?:can|could|would|will) (?:you|u)(?: please| pls| kindly)?|(?:can|could|may) (?:i|we)(?: please)? (?:have|get)|(?:i|we)(?:'d| would) (?:like|love)(?: you to)?|(?:i|we) (?:want|need)(?: you to)?|(?:how|what) about|let's (?:have|hear))";
const VERB =
  "(?:write|wrtie|wirte|compose|make|give|gimme|do|create|generate|pen|send|tell|sing|recite|craft|try)(?: me| us)?(?: up)?";
const ABOUT =
  "(?:about|abt|on the (?:subject|topic|theme) of|on|upon|regarding|concerning|re:?|describing|celebrating|inspired by|called|titled|dedicated to|for|to|of)";
const ANY_POEM = "poems?|peom|ode|haiku|limerick";
/** Alone these are topics: "poetry", "power lines". */
const POEM_WHEN_ASKED = "poetry|verses?|rhyme|ballad|lines";
const MISSPELT_FORMS: readonly (readonly [RegExp, string])[] = [
  [/\b(?:sonet|sonett|sonnett|sonnit|sonent|sonnnet)\b/i, "sonnet"],
  [/\b(?:quatrian|quartain|quatrine|quatrane|quadrain)\b/i, "quatrain"],
  [/\bshakesp[ea]+re?\b/i, "Shakespeare"],
];
const COUNT = "(?:an?|one more|one|another|some|a few|me an?|\\d+|two|three)";
/** Words before "poem" that say nothing of its subject. */
const FILLER =
  /\b(?:short|little|quick|nice|good|great|new|lovely|beautiful|small|long|full|whole|random|really|very|more|funny|silly|cute|sweet|fun|proper|original)\b/gi;
/** "Tea with @ada" is about tea once the mention is gone. */
const LEFT_DANGLING = /\b(?:with|and|for|to|from|cc):? +[<@]/i;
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
  const voices = listVoices();
  const voice = `(${anyOf(voices)})`;
  const poet = `(${anyOf(voices.filter(({ author }) => author))})`;
  const writer = `(${anyOf(voices.filter(({ author, leanings }) => author ?? leanings))})`;
  const taken = take(text, voices, [
    `\\b(?:written )?(?:in|with|using) (?:the )?(?:style|voice|manner) of ${voice}\\b`,
    `\\b(?:(?:in|with|using) )?(?:the |an? |your )?${voice}(?:'s?)?[ -](?:style|voice|esque)\\b`,
    `(?:--|\\b)(?:voice|style) ?[:= ] ?${voice}\\b`,
    `(?:\\b(?:written |just )?(?:like|as if (?:by|you were)|as|by|a la|after|channell?ing)|à la) ${writer}(?: would(?: write(?: it)?)?| wrote it)?(?=$|[,.!?:;)]| (?:${ABOUT}|${poemWord}|write|please|pls|as|in)\\b)`,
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
  return withoutAddresses(text.slice(0, LONGEST_MESSAGE))
    .replace(/\s+/g, " ")
    .slice(0, LONGEST_REQUEST)
    .replace(/[’‘]/g, "'")
    .replace(/[_~`|<>[\]\\@#\p{Cc}]|(?<![\p{L}*])\*+|\*+(?![\p{L}*])/gu, " ")
    .replace(/(?<=[\p{L}\d]{2})[.。](?=\p{L})|(?<=[\p{L}\d])[.。](?=\p{L}{2})/gu, ". ")
    .replace(/\s+/g, " ");
}

const firstMatch = (sources: readonly string[], text: string): RegExpExecArray | null | undefined =>
  sources.map((source) => pattern(source).exec(text)).find(Boolean);

function orderOf([, before, noun, link, after]: RegExpExecArray, isClear: boolean): Order {
  const kind = trimmed(before.replace(FILLER, ""));
  const subject = trimmed(after ?? "");
  // "A sad poem about rain" is about rain, but "a love poem for Anna" is about love as well.
  const topic = kind && subject && /^(?:for|to)$/i.test(link) ? `${kind} for ${subject}` : subject || kind;
  const mood = before
    .split(/[ ,]+/)
    .map((word) => nameOf(listControls().moods, word))
    .find(Boolean);
  return { topic, form: nameOf(listForms(), noun), mood, isClear };
}

/** The topic and form of a text that asks for a poem, or undefined if it does not ask. */
function readOrder(text: string, poemWord: string): Order | undefined {
  const opening = "(?:^|[,.!?] (?:now )?)";
  const asked = `(${poemWord}|${POEM_WHEN_ASKED})`;
  const adjectives = "((?:(?!(?:about|on|your|this|that|my|the|is|was|of)\\b)[\\p{L}'-]+,? ){0,3}?)";
  const subject = `(?:[,:;!?. -]+(?:(?:please|pls|for me|for us)[, ]+)*(?:(?:for |to )?(${ABOUT})(?:[: ]+|$))?(.*))?$`;
  const linked = `(?=:| ${ABOUT}\\b)${subject}`;
  const clear = firstMatch(
    [
      `${opening}(?:${WISH} (?:${VERB} )?|${VERB} )(?:${COUNT} |the )?${adjectives}${asked}${subject}`,
      `\\b(?:${WISH} (?:${VERB} )?|write (?:me |us )?)${COUNT} ${adjectives}${asked}${subject}`,
      `${opening}${COUNT} ${adjectives}(${poemWord})(?:$|${linked})`,
      `${opening}(?:${COUNT} )?()${asked}(?=:| about\\b)${subject}`,
      `${opening}()(${poemWord})${linked}`,
      `^(?:${COUNT} )?()(${poemWord})(?! (?:is|are|was|were)\\b)${subject}`,
    ],
    text,
  );
  if (clear) return orderOf(clear, true);
  const lead = `(?:${WISH} )?(?:${VERB} )?`;
  const unnamed = firstMatch(
    [
      `${opening}${lead}(?:one more|one|another one|another|something) (?:about|abt|on)(?: (.*))?$`,
      `${opening}(?:${WISH} )?(?:write|compose)(?: me| us)?(?: something| one| another)?(?: ${ABOUT})?(?: (.*))?$`,
      `${opening}${lead}(?:another(?: one)?|one more|try again|encore|surprise me)()$`,
      "^again()$",
    ],
    text,
  );
  if (unnamed) return { topic: unnamed[1] ?? "", isClear: true };
  const described = firstMatch([`^${adjectives}(${poemWord})(?:$|${linked})`], text);
  return described ? orderOf(described, false) : undefined;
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
  if (!order?.isClear && isChatter(said)) return { kind: "chatter" };

  const subject = order?.topic ?? rest.replace(pattern(`^(?:(?:(?:how|what) )?about|topic ?:|(?:now )?do) `), "");
  const unquoted = trimmed(subject.replace(/["“”]/g, ""));
  const topic = LEFT_DANGLING.test(text) ? trimmed(unquoted.replace(/ (?:with|and|for|to|from|cc)$/i, "")) : unquoted;
  const chosen = {
    topic: topic === "" || ANY_TOPIC.test(topic) ? undefined : topic,
    form: shape.name ?? order?.form,
    voice: voice.name,
    mood: order?.mood,
  };
  return { kind: "poem", ...Object.fromEntries(Object.entries(chosen).filter(([, value]) => value)), explicit };
}
