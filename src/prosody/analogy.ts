import { pronounce } from "./dictionary.js";
import { alignLetters, usualSound } from "./letter-sounds.js";

/** The character before "a", so that the edge of a word is letter 0 of 27. */
const EDGE: string = "`";
const ALPHABET: number = 27;
const VOTERS: number = 14;
/** How much more a vote counts for each further letter that matches. */
const VOTE_GROWTH: number = 2.2;

/** For each character, the spoken vowel groups that follow it in its word: stress is counted from the end. */
function vowelGroupsAfter(text: string): Uint8Array {
  const after = new Uint8Array(text.length);
  const isVowelLetter = (at: number): boolean => "aeiouy".includes(text[at]);
  for (let at = text.length - 3; at > 0; at--) {
    if (text[at] === EDGE) continue;
    const silent = text[at + 1] === "e" && text[at + 2] === EDGE;
    after[at] = after[at + 1] + (!silent && isVowelLetter(at + 1) && !isVowelLetter(at) ? 1 : 0);
  }
  return after;
}

function trigramAt(text: string, at: number): number {
  const code = (offset: number): number => text.charCodeAt(at + offset) - 96;
  return (code(-1) * ALPHABET + code(0)) * ALPHABET + code(1);
}

type Votes = Map<string, number>;

function winner(votes: Votes, accepts: (sound: string) => boolean = () => true): string | undefined {
  return [...votes].filter(([sound]) => accepts(sound)).sort((a, b) => b[1] - a[1])[0]?.[0];
}

function share(votes: Votes, pattern: RegExp): number {
  const total = (sounds: [string, number][]): number => sounds.reduce((sum, [, weight]) => sum + weight, 0);
  return total([...votes].filter(([sound]) => pattern.test(sound))) / total([...votes]);
}

/** Letter-to-sound by analogy: a letter is said as it is in the known words that are spelled most alike around it. */
export class Analogy {
  private readonly text: string;
  private readonly groupsAfter: Uint8Array;
  /** Linked lists of the places in `text` that share a trigram. */
  private readonly lastPlace: Int32Array = new Int32Array(ALPHABET ** 3);
  private readonly placeBefore: Int32Array;
  private readonly alignments: Map<number, string[] | undefined> = new Map();

  constructor(knownWords: readonly string[]) {
    this.text = EDGE + knownWords.filter((word) => /^[a-z]{3,}$/.test(word)).join(EDGE) + EDGE;
    this.groupsAfter = vowelGroupsAfter(this.text);
    this.placeBefore = new Int32Array(this.text.length);
    for (let at = 1; at < this.text.length - 1; at++) {
      const trigram = trigramAt(this.text, at);
      this.placeBefore[at] = this.lastPlace[trigram];
      this.lastPlace[trigram] = at;
    }
  }

  /** Space-separated phones for letters a to z, with exactly one primary stress. */
  transcribe(letters: string): string {
    const padded = EDGE + letters + EDGE;
    const groupsAfter = vowelGroupsAfter(padded);
    const ballots: Votes[] = [];
    const sounds: string[] = [];
    for (let at = 1; at <= letters.length; at++) {
      const votes = this.vote(padded, at, groupsAfter[at], sounds.at(-1));
      const isSyllable = share(votes, /\d/) > 0.5;
      ballots.push(votes);
      sounds.push(winner(votes, (sound) => /\d/.test(sound) === isSyllable) ?? "");
    }
    const vowels = [...sounds.keys()].filter((i) => /\d/.test(sounds[i]));
    if (vowels.length === 0) return [sounds[0], "AH1", ...sounds.slice(1)].filter(Boolean).join(" ");
    const stressed = vowels.reduce((best, i) => (share(ballots[i], /1/) > share(ballots[best], /1/) ? i : best));
    for (const i of vowels) {
      const fitting = winner(ballots[i], (sound) => (i === stressed ? /[12]/ : /[02]/).test(sound));
      sounds[i] = i === stressed ? (fitting ?? sounds[i]).replace(/\d/, "1") : (fitting ?? sounds[i].replace("1", "2"));
    }
    return sounds.filter(Boolean).join(" ");
  }

  private vote(padded: string, at: number, groupsAfter: number, soundBefore?: string): Votes {
    const votes: Votes = new Map();
    const kind = (sound?: string): string | undefined => sound?.replace(/ER\d/, "er").replace(/[A-Z]{2}\d/, "*");
    for (const { place, likeness } of this.mostAlike(padded, at, groupsAfter)) {
      const start = this.text.lastIndexOf(EDGE, place) + 1;
      const sounds = this.alignmentAt(start);
      if (!sounds) continue;
      // A word that treats the letter before differently would double or drop a sound.
      const agrees = kind(sounds[place - start - 1]) === kind(soundBefore);
      const sound = sounds[place - start];
      votes.set(sound, (votes.get(sound) ?? 0) + VOTE_GROWTH ** likeness * (agrees ? 1 : 0.05));
    }
    return votes.size > 0 ? votes : votes.set(padded[at] === padded[at - 1] ? "" : usualSound(padded[at]), 1);
  }

  private mostAlike(padded: string, at: number, groupsAfter: number): { place: number; likeness: number }[] {
    const best: { place: number; likeness: number }[] = [];
    const reach = (place: number, step: number): number => {
      let matched = 0;
      for (let offset = step; padded[at + offset] === this.text[place + offset]; offset += step) {
        matched++;
        if (padded[at + offset] === EDGE) break;
      }
      return matched;
    };
    for (let place = this.lastPlace[trigramAt(padded, at)]; place > 0; place = this.placeBefore[place]) {
      const likeness = 0.7 * reach(place, -1) + reach(place, 1) + (this.groupsAfter[place] === groupsAfter ? 2 : 0);
      if (best.length === VOTERS && likeness <= best[VOTERS - 1].likeness) continue;
      best.splice(best.findLastIndex((it) => it.likeness >= likeness) + 1, 0, { place, likeness });
      best.length = Math.min(best.length, VOTERS);
    }
    return best;
  }

  private alignmentAt(start: number): string[] | undefined {
    if (!this.alignments.has(start)) {
      const word = this.text.slice(start, this.text.indexOf(EDGE, start));
      this.alignments.set(start, alignLetters(word, pronounce(word)[0].phones));
    }
    return this.alignments.get(start);
  }
}
