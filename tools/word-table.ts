// Builds the table of tags and topic vectors: npx tsx tools/word-table.ts GLOVE.json CORPUS OUT
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import wordNetSenses from "wink-lexicon/src/wn-word-senses.js";
import wordNetWords from "wink-lexicon/src/wn-words.js";
import createTagger from "wink-pos-tagger";
import { TOPIC_DIMENSIONS } from "../src/engine/model/context.js";
import { VECTORS_FILE, WORDS_FILE } from "../src/engine/model/files.js";
import { type Token, tokenize } from "../src/engine/model/tokens.js";
import { meanDirection, VECTOR_SCALE } from "../src/engine/model/word-table.js";
import { inDictionary } from "../src/prosody/dictionary.js";
import { modernSpelling } from "../src/prosody/spelling.js";
import { readCorpusFiles } from "../src/training/corpus-files.js";

const TABLE_WORDS = 100_000;
const TAG_EVERY_NTH_WORK = 5;
const LEAST_TAG_SHARE = 0.04;

const [glovePath, corpusFolder, outFolder] = process.argv.slice(2);
const glove: { words: string[]; vectors: Record<string, number[]> } = JSON.parse(readFileSync(glovePath, "utf8"));
const tagger: { tagRawTokens(words: string[]): { pos: string }[] } = createTagger();

const corpusWords = new Set<string>();
const tagCounts = new Map<string, Map<string, number>>();

function countTags(tokens: Token[]): void {
  const tagged = tagger.tagRawTokens(tokens.map(({ text }) => (text === "i" ? "I" : text)));
  tokens.forEach(({ text }, i) => {
    const counts = tagCounts.get(text) ?? new Map<string, number>();
    tagCounts.set(text, counts.set(tagged[i].pos, (counts.get(tagged[i].pos) ?? 0) + 1));
  });
}

function tagsInUse(word: string): string[] {
  const counts = [...(tagCounts.get(word) ?? [])].sort((a, b) => b[1] - a[1]);
  if (counts.length === 0) return [tagger.tagRawTokens([word])[0].pos];
  return counts.filter(([, count]) => count >= counts[0][1] * LEAST_TAG_SHARE).map(([tag]) => tag);
}

/** WordNet numbers its kinds of sense: adjectives, adverbs, nouns, verbs, then participles. */
function lemmaTags(lemma: string): string[] {
  const senses: number[] = Object.hasOwn(wordNetWords, lemma) ? wordNetSenses[wordNetWords[lemma]] : [];
  return senses.flatMap((sense) =>
    sense === 2 ? "RB" : sense < 2 || sense > 43 ? "JJ" : sense < 29 ? "NN" : ["VB", "VBP"],
  );
}

/** The tagger gives most words one tag ("rose" is only a verb), so WordNet adds the others. */
function tagsOf(word: string): string[] {
  const inUse = tagsInUse(word);
  if (word.length < 3) return inUse;
  const singular = [word.replace(/s$/, ""), word.replace(/es$/, ""), word.replace(/ies$/, "y")];
  const withS = singular.flatMap((stem) => (stem === word ? [] : lemmaTags(stem)));
  const inflected = [
    ...(withS.includes("NN") ? ["NNS"] : []),
    ...(withS.includes("VB") ? ["VBZ"] : []),
    ...(inUse.includes("VBG") ? ["JJ", "NN"] : []),
    ...(inUse.includes("VBN") || (inUse.includes("VBD") && /[dt]$/.test(word)) ? ["VBD", "VBN", "JJ"] : []),
  ];
  return [...new Set([...inUse, ...lemmaTags(word), ...inflected])];
}

const seen = new Map<string, Token>();
for (const file of readCorpusFiles(corpusFolder)) {
  file.works.forEach((work, index) => {
    for (const passage of file.isProse ? work[0] : work.map((stanza) => stanza.join(" "))) {
      // The tagger keeps words as keys of plain objects, and trips on this one.
      const tokens = tokenize(passage, seen).filter(({ text }) => text !== "constructor");
      if (index % TAG_EVERY_NTH_WORK === 0 && tokens.length > 0) countTags(tokens);
      for (const { text, capitalized } of tokens) if (!capitalized) corpusWords.add(text);
    }
  });
}

// Every word of the corpus and the dictionary that GloVe has would be too many: surnames give way.
const spelled = glove.words.filter((word) => /^[a-z]{2,}$/.test(word) && modernSpelling(word) === word);
const kept = new Set(spelled.filter((word) => corpusWords.has(word) && inDictionary(word)));
for (const word of spelled) if (kept.size < TABLE_WORDS) kept.add(word);
const words = spelled.filter((word) => kept.has(word));

const mean = Array.from({ length: TOPIC_DIMENSIONS }, (_, i) => {
  const common = words.slice(0, 30_000);
  return common.reduce((sum, word) => sum + glove.vectors[word][i], 0) / common.length;
});
const vectors = new Int8Array(words.length * TOPIC_DIMENSIONS);
words.forEach((word, row) => {
  const direction = meanDirection([mean.map((part, i) => glove.vectors[word][i] - part)]);
  const bytes = direction.map((part) => Math.max(-127, Math.min(127, Math.round(part * VECTOR_SCALE))));
  vectors.set(bytes, row * TOPIC_DIMENSIONS);
});

const rows = words.map((word) => `${word}\t${word === "constructor" ? "NN" : tagsOf(word).join(" ")}\n`);
writeFileSync(join(outFolder, WORDS_FILE), rows.join(""));
writeFileSync(join(outFolder, VECTORS_FILE), vectors);
