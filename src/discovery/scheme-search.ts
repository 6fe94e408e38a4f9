import { REACH } from "./near-pairs.js";
import { afterStep, NO_HISTORY, type StepModel } from "./step-model.js";
import type { Steps } from "./steps.js";

const BEAM_WIDTH: number = 8;
const BEAM_NATS: number = 7;
/** The clues overlap and poets make loose rhymes, so the evidence is taken at less than its face value. */
const TRUST: number = 0.8;
/** Bounds on one pair's log ratio: even a sure rhyme can fall in a stanza by chance. */
const STRONGEST: number = 4.5;
const WEAKEST: number = -7;

interface Path {
  readonly before?: Path;
  readonly step: number;
  readonly score: number;
  readonly history: number;
  /** Bit d is set if the line d back from the next one is the latest of its rhyme. */
  readonly open: number;
}

/** Scores and finds schemes for one stanza. */
export class SchemeSearch {
  /**
   * @param logRatios - for each near pair of the corpus
   * @param firstPair - for each line of the stanza, where its pairs start
   */
  constructor(
    private readonly logRatios: Float32Array,
    private readonly firstPair: Int32Array,
  ) {}

  /** How much likelier the end words are under a scheme than with no rhyme at all, as a log. */
  fit(steps: Steps): number {
    let total = 0;
    for (let line = 1; line < steps.length; line++) {
      let partners = 0;
      for (let step = steps.charCodeAt(line), back = step; step > 0 && back <= REACH; back += step) {
        partners |= 1 << back;
        step = steps.charCodeAt(line - back);
      }
      if (partners > 0) total += this.joining(line, partners);
    }
    return total;
  }

  /** The best schemes that can be built line by line, whether or not any list has them. */
  explore(model: StepModel): Steps[] {
    const length = this.firstPair.length;
    let beam: Path[] = [{ step: 0, score: 0, history: NO_HISTORY, open: 0 }];
    for (let line = 0; line < length; line++) {
      const extended: Path[] = [];
      let floor = -Infinity;
      for (const before of beam) {
        const chances = model.next(before.history, length - 1 - line);
        for (let step = 0; step <= REACH; step++) {
          if (step > 0 && (before.open & (1 << step)) === 0) continue;
          let score = before.score + chances[step];
          if (score + TRUST * STRONGEST < floor) continue;
          if (step > 0) score += this.joining(line, partnersOf(before, step));
          if (score < floor) continue;
          floor = Math.max(floor, score - BEAM_NATS);
          const open = (((before.open & ~(1 << step)) | 1) << 1) & ((2 << REACH) - 1);
          admit(extended, { before, step, score, history: afterStep(before.history, step), open }, line > 2 * REACH);
        }
      }
      beam = extended.filter(({ score }) => score >= floor);
    }
    return beam.map(stepsTo);
  }

  /** The evidence that a line belongs with all of some earlier ones, given as bits by distance. */
  private joining(line: number, partners: number): number {
    let sum = 0;
    let count = 0;
    for (let rest = partners; rest > 0; rest &= rest - 1, count++) {
      const back = 31 - Math.clz32(rest & -rest);
      sum += Math.max(WEAKEST, Math.min(STRONGEST, this.logRatios[this.firstPair[line] + back - 1]));
    }
    return (TRUST * sum) / count;
  }
}

function partnersOf(before: Path, step: number): number {
  let partners = 0;
  let path: Path | undefined = before;
  for (let back = 1, next = step; path && back <= next && next <= REACH; back++, path = path.before) {
    if (back < next) continue;
    partners |= 1 << back;
    next += path.step;
  }
  return partners;
}

/** Keeps a beam sorted. In a long stanza paths that end alike merge, or old doubts would crowd out new ones. */
function admit(beam: Path[], path: Path, merges: boolean): void {
  const twin = merges ? beam.findIndex(({ history, open }) => history === path.history && open === path.open) : -1;
  if (twin >= 0 && beam[twin].score >= path.score) return;
  let at = twin >= 0 ? twin : beam.length;
  for (; at > 0 && beam[at - 1].score < path.score; at--) beam[at] = beam[at - 1];
  beam[at] = path;
  if (beam.length > BEAM_WIDTH) beam.pop();
}

function stepsTo(end: Path): Steps {
  const steps: number[] = [];
  for (let path = end; path.before; path = path.before) steps.push(path.step);
  return Buffer.from(steps.reverse()).toString("latin1");
}
