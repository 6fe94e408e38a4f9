import { isVowel } from "./reading.js";

/** What each letter can stand for, the usual sound first. "V" alone is the consonant; "*" is any vowel. */
const SOUNDS: Readonly<Record<string, readonly string[]>> = Object.fromEntries(
  Object.entries({
    a: "AA0,*,Y *,W *",
    b: "B",
    c: "K,S,CH,SH",
    d: "D,T,JH",
    e: "EH0,*,Y *,Y",
    f: "F,V",
    g: "G,JH,ZH,F,K",
    h: "HH",
    i: "IH0,*,Y",
    j: "JH,Y,HH,ZH",
    k: "K",
    l: "L,* L",
    m: "M,* M",
    n: "N,NG,* N",
    o: "OW0,*,W *,W",
    p: "P,F",
    q: "K",
    r: "R,ER0",
    s: "S,Z,SH,ZH,* Z",
    t: "T,TH,DH,SH,CH",
    u: "AH0,*,Y *,W",
    v: "V",
    w: "W,V,F",
    x: "K S,G Z,K SH,Z",
    y: "IY0,*,Y",
    z: "Z,S,ZH,T S",
  }).map(([letter, sounds]) => [letter, sounds.split(",")]),
);

export function usualSound(letter: string): string {
  return SOUNDS[letter][0];
}

/**
 * Shares a word's phones out among its letters, "" for a silent one; nothing if the spelling cannot give them.
 * The earliest letter takes a sound, so that like spellings divide alike.
 */
export function alignLetters(word: string, phones: readonly string[]): string[] | undefined {
  const sounds: string[] = [];
  const deadEnds = new Set<number>();
  const extend = (letter: number, phone: number): boolean => {
    if (letter === word.length) return phone === phones.length;
    const place = letter * (phones.length + 1) + phone;
    if (deadEnds.has(place)) return false;
    for (const option of [...SOUNDS[word[letter]], ""]) {
      const wanted = option === "" ? [] : option.split(" ");
      const fits = wanted.every((it, i) => (it === "*" ? isVowel(phones[phone + i] ?? "") : it === phones[phone + i]));
      if (!fits || !extend(letter + 1, phone + wanted.length)) continue;
      sounds[letter] = phones.slice(phone, phone + wanted.length).join(" ");
      return true;
    }
    deadEnds.add(place);
    return false;
  };
  return extend(0, 0) ? sounds : undefined;
}
