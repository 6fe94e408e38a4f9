import { mixBits } from "../../random.js";

const PROBES = 6;

/** A set of 32-bit keys that never misses a member, and now and then takes a stranger for one. */
export class BloomFilter {
  private readonly bits: number;

  constructor(readonly bytes: Uint8Array) {
    this.bits = 8 * bytes.length;
  }

  /** With 8 bits a key one stranger in 50 gets in, and with 12 one in 300. */
  static withRoomFor(keys: number, bitsPerKey: number): BloomFilter {
    return new BloomFilter(new Uint8Array(Math.ceil((keys * bitsPerKey) / 8) + PROBES));
  }

  add(key: number): void {
    for (let probe = 0; probe < PROBES; probe++) {
      const bit = this.bitOf(key, probe);
      this.bytes[bit >>> 3] |= 1 << (bit & 7);
    }
  }

  has(key: number): boolean {
    for (let probe = 0; probe < PROBES; probe++) {
      const bit = this.bitOf(key, probe);
      if ((this.bytes[bit >>> 3] & (1 << (bit & 7))) === 0) return false;
    }
    return true;
  }

  private bitOf(key: number, probe: number): number {
    return (mixBits(mixBits(key) + probe) >>> 1) % this.bits;
  }
}
