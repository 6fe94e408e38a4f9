// Accuracy of the rhyme models by language and period: npx tsx bench/discover.ts RHYMEDATA [periods|unseen|links ...]
import { type DiscoverOptions, discover } from "../src/discovery/discover.js";
import type { Finding } from "../src/discovery/model.js";
import { inSamePoem } from "../src/discovery/stanzas.js";
import { type Scheme, schemeOf } from "../src/prosody/scheme.js";
import { cell, type GoldStanza, type Language, readGold, readPeriods, score, TUNING_POETS } from "./discover-data.js";

const SMALL_CORPUS: number = 1500;
const LANGUAGES: readonly Language[] = ["english", "french"];
const MODELS: Readonly<Record<string, DiscoverOptions>> = {
  "em, spelling": { model: "em", init: "spelling" },
  "em, uniform": { model: "em", init: "uniform" },
  hmm: { model: "hmm" },
  best: { model: "best" },
};
const [folder, ...asked] = process.argv.slice(2);

function row(...cells: unknown[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

function periods(): void {
  row("Set", "Stanzas", ...Object.keys(MODELS));
  for (const language of LANGUAGES) {
    const all = readGold(folder, language);
    const byPeriod = readPeriods(folder, language).map(
      ([name, poets]) => [name, all.filter(({ file }) => poets.includes(file))] as const,
    );
    for (const [name, stanzas] of [[language, all] as const, ...byPeriod]) {
      row(
        name,
        stanzas.length,
        ...Object.values(MODELS).map((options) => cell(score(stanzas, discover(stanzas, options)))),
      );
    }
  }
}

function withoutSpelling(stanzas: readonly GoldStanza[]): GoldStanza[] {
  const characters = schemeOf(stanzas.flatMap(({ words }) => words)).values();
  return stanzas.map((it) => ({
    ...it,
    words: it.words.map(() => String.fromCodePoint(0x4e00 + (characters.next().value ?? 0))),
  }));
}

/** The best model on poets that played no part in its tuning, and whose schemes are not on its list. */
function unseen(): void {
  row("Poets not tuned on", "Stanzas", "best");
  const tuning = LANGUAGES.flatMap((language) => readGold(folder, language)).filter(({ file }) =>
    TUNING_POETS.has(file),
  );
  const listed = new Map(tuning.map(({ gold }) => [gold.join(), gold]));
  const fitUnlisted = (stanzas: GoldStanza[]): Finding[] => discover(stanzas, { schemes: [...listed.values()] });
  const report = (name: string, stanzas: GoldStanza[]): void =>
    row(name, stanzas.length, cell(score(stanzas, fitUnlisted(stanzas))));
  for (const language of LANGUAGES) {
    const stanzas = readGold(folder, language).filter(({ file }) => !TUNING_POETS.has(file));
    const findings = fitUnlisted(stanzas);
    row(language, stanzas.length, cell(score(stanzas, findings)));
    const unlisted = <T>(items: T[]): T[] => items.filter((_, i) => !listed.has(stanzas[i].gold.join()));
    row(
      "of those, with a scheme on no list",
      unlisted(stanzas).length,
      cell(score(unlisted(stanzas), unlisted(findings))),
    );
    row("with no list at all", stanzas.length, cell(score(stanzas, discover(stanzas, { schemes: [] }))));
    for (
      let from = 0;
      from + SMALL_CORPUS / 2 < stanzas.length && stanzas.length > SMALL_CORPUS;
      from += SMALL_CORPUS
    ) {
      const part = stanzas.slice(from, from + SMALL_CORPUS);
      report(`${part[0].file} to ${part.at(-1)?.file} alone`, part);
    }
    const alone = [...new Set(stanzas.map(({ file }) => file))].flatMap((poet) =>
      fitUnlisted(stanzas.filter(({ file }) => file === poet)),
    );
    row("each poet alone", stanzas.length, cell(score(stanzas, alone)));
    const labelled = stanzas.map((it, i) =>
      i % 10 === 0 && it.gold.length === it.words.length ? { ...it, label: it.gold } : it,
    );
    const unlabelled = <T>(items: T[]): T[] => items.filter((_, i) => i % 10 !== 0);
    row(
      "a tenth labelled, the rest scored",
      unlabelled(stanzas).length,
      cell(score(unlabelled(stanzas), unlabelled(fitUnlisted(labelled)))),
    );
    report("each word replaced by one character", withoutSpelling(stanzas));
  }
}

/** Rhymes across stanzas, on the stanzas whose poem-wide labels differ from their own. */
function links(): void {
  row("Set", "Linked stanzas", "Both stanzas exact", "Link precision", "Link recall", "Other stanzas given a link");
  const linksOf = (before: Scheme, scheme: Scheme): string[] =>
    scheme.flatMap((label, line) =>
      before.flatMap((other, earlier) => (label === other ? [`${earlier} ${line}`] : [])),
    );
  const percent = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}%`;
  for (const language of LANGUAGES) {
    const stanzas = readGold(folder, language);
    const schemes = discover(stanzas, { model: "hmm" }).map(({ poemScheme }: Finding) => poemScheme ?? []);
    const sums = { linked: 0, exact: 0, right: 0, found: 0, wanted: 0, others: 0, othersLinked: 0 };
    for (const [i, stanza] of stanzas.entries()) {
      if (!inSamePoem(stanza, stanzas[i - 1])) continue;
      const [found, wanted] = [linksOf(schemes[i - 1], schemes[i]), linksOf(stanzas[i - 1].poemGold, stanza.poemGold)];
      if (stanza.poemGold.join() === stanza.gold.join()) {
        sums.others++;
        if (found.length > 0) sums.othersLinked++;
        continue;
      }
      sums.linked++;
      if (
        schemeOf([...schemes[i - 1], ...schemes[i]]).join() ===
        schemeOf([...stanzas[i - 1].poemGold, ...stanza.poemGold]).join()
      )
        sums.exact++;
      sums.right += found.filter((link) => wanted.includes(link)).length;
      sums.found += found.length;
      sums.wanted += wanted.length;
    }
    const { linked, exact, right, found, wanted, others, othersLinked } = sums;
    row(
      language,
      linked,
      percent(exact, linked),
      percent(right, found),
      percent(right, wanted),
      percent(othersLinked, others),
    );
  }
}

for (const [name, table] of Object.entries({ periods, unseen, links })) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  table();
  console.log();
}
