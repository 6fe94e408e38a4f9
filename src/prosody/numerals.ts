const SMALL: readonly string[] =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const TENS: readonly string[] = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const SCALES: readonly (readonly [number, string])[] = [
  [1e12, "trillion"],
  [1e9, "billion"],
  [1e6, "million"],
  [1e3, "thousand"],
  [100, "hundred"],
];
const IRREGULAR_ORDINALS: Readonly<Record<string, string>> = {
  one: "first",
  two: "second",
  three: "third",
  five: "fifth",
  eight: "eighth",
  nine: "ninth",
  twelve: "twelfth",
};
const LONGEST_CARDINAL: number = 15;
const NUMERAL: RegExp = /^(\d+(?:,\d{3})*)(?:([.:])(\d+))?(st|nd|rd|th|'?s)?$/;

function cardinal(value: number): string[] {
  const rest = (unit: number): string[] => (value % unit === 0 ? [] : cardinal(value % unit));
  if (value < 20) return [SMALL[value]];
  const scale = SCALES.find(([unit]) => value >= unit);
  if (!scale) return [TENS[Math.floor(value / 10) - 2], ...rest(10)];
  return [...cardinal(Math.floor(value / scale[0])), scale[1], ...rest(scale[0])];
}

function digitByDigit(digits: string): string[] {
  return Array.from(digits.replace(/\D/g, ""), (digit) => SMALL[Number(digit)]);
}

/** The second half of a year or a time of day. */
function lastTwo(digits: string, whenZero: string): string[] {
  if (digits === "00") return [whenZero];
  return [...(digits[0] === "0" ? ["oh"] : []), ...cardinal(Number(digits))];
}

function wholeNumber(digits: string, mayBeYear: boolean): string[] {
  const plain = digits.replaceAll(",", "");
  if (/^0./.test(plain) || plain.length > LONGEST_CARDINAL) return digitByDigit(plain);
  if (!mayBeYear || !/^(?:1\d|20)\d\d$/.test(digits) || /^.00.$/.test(digits)) return cardinal(Number(plain));
  return [...cardinal(Number(digits.slice(0, 2))), ...lastTwo(digits.slice(2), "hundred")];
}

/**
 * The words that a numeral is read as: numbers, years, ordinals, decades, decimals and times.
 * Anything else is read digit by digit.
 *
 * @example spellNumber("1984") // ["nineteen", "eighty", "four"]
 * @example spellNumber("21st") // ["twenty", "first"]
 */
export function spellNumber(digits: string): string[] {
  const match = NUMERAL.exec(digits.toLowerCase());
  if (!match) return digitByDigit(digits);
  const [, whole, mark, fraction, suffix] = match;
  const isPlural = suffix?.endsWith("s");
  const words = wholeNumber(whole, !mark && (!suffix || isPlural));
  if (mark === ":")
    return [...words, ...(fraction.length === 2 ? lastTwo(fraction, "o'clock") : wholeNumber(fraction, false))];
  if (mark) return [...words, "point", ...digitByDigit(fraction)];
  if (!suffix) return words;
  const last = words[words.length - 1];
  const stem = last.replace(/y$/, "ie");
  return words.with(-1, isPlural ? `${stem.replace(/x$/, "xe")}s` : (IRREGULAR_ORDINALS[last] ?? `${stem}th`));
}
