/** Node lists some zones under former names. People look for them under these. */
const PRESENT_NAMES: readonly string[] = [
  "America/Argentina/Buenos_Aires",
  "America/Nuuk",
  "Asia/Ho_Chi_Minh",
  "Asia/Kathmandu",
  "Asia/Kolkata",
  "Asia/Yangon",
  "Europe/Kyiv",
];
const ZONES: readonly string[] = [...new Set(["UTC", ...PRESENT_NAMES, ...Intl.supportedValuesOf("timeZone")])];

function plain(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").trim().toLowerCase().replace(/\s+/g, "_");
}

/** Zones whose name holds the text, those whose city starts with it first. */
export function searchTimeZones(text: string): string[] {
  const wanted = plain(text);
  const startsCity = (zone: string): number => Number(`/${zone.toLowerCase()}`.includes(`/${wanted}`));
  return ZONES.filter((zone) => zone.toLowerCase().includes(wanted)).sort((a, b) => startsCity(b) - startsCity(a));
}

/** The IANA name for "europe/london", "US/Eastern" or "New York". "EST" and "BST" are ambiguous, and get none. */
export function findTimeZone(text: string): string | undefined {
  const wanted = plain(text);
  const listed = ZONES.find((zone) => `/${zone.toLowerCase()}`.endsWith(`/${wanted === "gmt" ? "utc" : wanted}`));
  if (listed || !wanted.includes("/")) return listed;
  try {
    return new Intl.DateTimeFormat("en-US", { timeZone: wanted }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}
