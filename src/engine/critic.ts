import { CRITIC_FILE, type Manifest, readModelFile, type Shape } from "./model/files.js";

/** Where each layer's output lies in the network's state. Its cells tell a critic no more. */
export function outputPlaces({ layers, cells, width }: Shape): Int32Array {
  return Int32Array.from({ length: layers * width }, (_, i) => i + (Math.floor(i / width) + 1) * cells);
}

/** Tells from the network's state what the word just read does to a poem's rating. */
export class Critic {
  private constructor(
    private readonly weights: Float32Array,
    private readonly places: Int32Array,
  ) {}

  /** A model that nobody has fitted a critic to gets one with no opinions. */
  static load(folder: string, manifest: Manifest): Critic {
    const bytes = CRITIC_FILE in manifest.checksums ? readModelFile(folder, CRITIC_FILE, manifest) : [];
    return new Critic(new Float32Array(new Uint8Array(bytes).buffer), outputPlaces(manifest.shape));
  }

  /**
   * A judge for one search, whose verdicts are in nats and against their own mean: a voice or a topic that the
   * critic likes must not make it pay for more words.
   */
  judge(natsPerPoint: number): Judge {
    const { weights, places } = this;
    let [total, count] = [0, 0];
    return (state: Float32Array): number => {
      let points = 0;
      for (let i = 0; i < weights.length; i++) points += weights[i] * state[places[i]];
      total += points;
      return natsPerPoint * (points - total / ++count);
    };
  }
}

export type Judge = (state: Float32Array) => number;
