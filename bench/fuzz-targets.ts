import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { crc32, gunzipSync, gzipSync } from "node:zlib";
import { parseRequestText } from "../src/bot/request-text.js";
import { decodeBackup, encodeBackup } from "../src/bot/store/backup-file.js";
import { topicOfMessage } from "../src/bot/topic-of-message.js";
import { discover } from "../src/discovery/discover.js";
import { withLabels } from "../src/discovery/labels.js";
import { readStanzas } from "../src/discovery/stanzas.js";
import { GRAPH_FILE, MANIFEST_FILE, readManifest, VECTORS_FILE, WORDS_FILE } from "../src/engine/model/files.js";
import { loadWordTable, WordTable } from "../src/engine/model/word-table.js";
import { readTopic, TOPIC_LIMIT, topicText } from "../src/engine/topic-words.js";
import { encodeLearnedRhymes, readLearnedRhymes } from "../src/prosody/learned-rhymes.js";
import { scanPoems } from "../src/prosody/scan.js";
import { Random } from "../src/random.js";
import { scanReport } from "../src/render/scan-report.js";
import { type Checkpoint, loadCheckpoint, saveCheckpoint } from "../src/training/checkpoint.js";
import { analyzeCorpus } from "../src/training/corpus.js";
import { corpusFileOf } from "../src/training/corpus-files.js";
import { exportModel, importModel } from "../src/training/model-folder.js";
import { startingWeights } from "../src/training/weights.js";

/** Given any input, `run` must return or throw a `UserError`. It asserts what must hold of a result. */
export interface Target<Input> {
  readonly samples: readonly Input[];
  run(input: Input): void;
}

const VERSE = `The Tyger
by William Blake

1 Tyger Tyger, burning bright,
2 In the forests of the night;
3 What immortal hand or eye,
4 Could frame thy fearful symmetry?


Shall I compare thee to a summer’s day?
Thou art more lovely and more temperate:
Rough winds do shake the darling buds of May,
And summer’s lease hath all too short a date;`;
const TOPICS = ["sad", "2 freinds in PARIS 🌧️", "Ada's 21st birthday at 9pm", "ice-cream & $5.50 e-mail #FirstSnow"];
const REQUESTS = ["hey @bot, please write me a sad quatrain about the sea like Keats, thanks", "stop", ...TOPICS];
const BACKUP: Buffer = encodeBackup({
  storeFormat: 1,
  createdAt: 0,
  rows: [{ name: "daily:x:account", value: { since: 1 }, expires: 2 }],
  voices: new Map([["mine.json", Buffer.from("{}")]]),
});

function discovery(model: "best" | "em" | "hmm"): Target<string> {
  return {
    samples: [VERSE],
    run: (text) => {
      const stanzas = readStanzas(text);
      // The command refuses a text with no verse.
      if (stanzas.length === 0) return;
      for (const [i, { scheme, confidence }] of discover(stanzas, { model }).entries())
        assert(scheme.length === stanzas[i].words.length && confidence >= 0, "a stanza has no scheme or confidence");
    },
  };
}

function corpus(isProse: boolean): Target<string> {
  return {
    samples: [`# tigers | awed\n${VERSE}`],
    run: (text) => void analyzeCorpus([corpusFileOf(text, { path: "a.txt", author: "a", isProse })]),
  };
}

export function textTargets(): Record<string, Target<string>> {
  const table = loadWordTable();
  const stanzas = readStanzas(VERSE);
  return {
    request: {
      samples: REQUESTS,
      run: (text) => {
        const request = parseRequestText(text);
        assert(request.kind !== "poem" || !/[@<>\p{Cc}]/u.test(request.topic ?? ""), "markup survived");
      },
    },
    message: { samples: [VERSE, ...REQUESTS], run: (text) => assert(topicOfMessage(text, table), "no topic") },
    topic: {
      samples: TOPICS,
      run: (text) => {
        const shown = topicText(readTopic(text, table));
        assert(shown.length <= TOPIC_LIMIT && /^[\p{L}\p{M} '-]+$/u.test(shown), "the topic cannot be shown");
      },
    },
    scan: {
      samples: [VERSE],
      run: (text) => {
        for (const poem of scanPoems(text)) {
          assert(
            poem.lines.every(({ syllables, rhyme }) => syllables >= 0 && rhyme),
            "a line was not scanned",
          );
          assert(!scanReport(poem).includes("\x1b"), "a control code survived");
        }
      },
    },
    "discover best": discovery("best"),
    "discover em": discovery("em"),
    "discover hmm": discovery("hmm"),
    "discover labels": {
      samples: ['{"words":["bright","night","eye","symmetry"],"scheme":[1,1,2,2]}\n'],
      run: (text) => void withLabels(stanzas, text, "labels"),
    },
    "corpus verse": corpus(false),
    "corpus prose": corpus(true),
    "backup, edited": { samples: [gunzipSync(BACKUP).toString()], run: (text) => void decodeBackup(gzipSync(text)) },
  };
}

/** A damaged file must be refused, or read as the whole one was. */
function exactOrRefused(path: string, read: () => unknown): Target<Uint8Array> {
  const [original, whole] = [readFileSync(path), read()];
  return {
    samples: [original],
    run: (bytes) => {
      writeFileSync(path, bytes);
      try {
        assert(isDeepStrictEqual(read(), whole), "damage went unnoticed");
      } finally {
        writeFileSync(path, original);
      }
    },
  };
}

/** A model's file that was made wrongly, and so has the right checksum. */
function madeWrongly(folder: string, name: string, read: () => unknown): Target<Uint8Array> {
  const [original, manifest] = [readFileSync(join(folder, name)), readManifest(folder)];
  const put = (bytes: Uint8Array): void => {
    const checksums = { ...manifest.checksums, [name]: crc32(bytes) };
    writeFileSync(join(folder, MANIFEST_FILE), JSON.stringify({ ...manifest, checksums }));
    writeFileSync(join(folder, name), bytes);
  };
  return {
    samples: [original],
    run: (bytes) => {
      put(bytes);
      try {
        read();
      } finally {
        put(original);
      }
    },
  };
}

/** Writes small files of every kind into the folder, to be damaged there. */
export function fileTargets(folder: string): Record<string, Target<Uint8Array>> {
  const tables = { [WORDS_FILE]: Buffer.from("sea\tNN\nsad\tJJ\n"), [VECTORS_FILE]: Buffer.alloc(200, 20) };
  const architecture: Checkpoint["architecture"] = {
    shape: { width: 1, cells: 1, layers: 1 },
    authors: ["keats"],
    vocabulary: [["sea", 2, 1]],
  };
  const weights = startingWeights(architecture, new WordTable(tables[WORDS_FILE], tables[VECTORS_FILE]), new Random(1));
  const checkpoint = { architecture, weights, moments: {}, step: 1, tokens: 1, earlierTokens: 0 };
  const [graph, words, saved, rhymes, backup] = [GRAPH_FILE, WORDS_FILE, "saved", "rhymes", "backup"].map((name) =>
    join(folder, name),
  );
  exportModel(folder, checkpoint, tables);
  saveCheckpoint(saved, checkpoint);
  writeFileSync(rhymes, encodeLearnedRhymes(new Map([["love", new Map([["prove", 3]])]])));
  writeFileSync(backup, BACKUP);
  const useTable = (): unknown => ["sea", "sad"].map((word) => loadWordTable(folder).vector(word));
  const useModel = (): unknown => importModel(folder);
  return {
    manifest: madeWrongly(folder, MANIFEST_FILE, () => [useTable(), useModel()]),
    "word table": exactOrRefused(words, useTable),
    "word table, made wrongly": madeWrongly(folder, WORDS_FILE, useTable),
    graph: exactOrRefused(graph, useModel),
    "graph, made wrongly": madeWrongly(folder, GRAPH_FILE, useModel),
    checkpoint: exactOrRefused(saved, () => loadCheckpoint(saved)),
    "rhyme table": exactOrRefused(rhymes, () => readLearnedRhymes(rhymes).partners("love")),
    backup: exactOrRefused(backup, () => decodeBackup(readFileSync(backup))),
  };
}
