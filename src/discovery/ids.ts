/** Numbers distinct strings from 0. */
export class Names {
  readonly list: string[] = [];
  private readonly ids: Map<string, number> = new Map();

  idOf(name: string): number {
    let id = this.ids.get(name);
    if (id === undefined) {
      id = this.list.push(name) - 1;
      this.ids.set(name, id);
    }
    return id;
  }
}

/** Numbers distinct unordered pairs of ids from 0, so that counts for them fit in plain arrays. */
export class PairIds {
  readonly first: number[] = [];
  readonly second: number[] = [];
  /** Open addressing; a cell holds a pair's number plus one. A Map is several times slower at millions of pairs. */
  private cells: Int32Array = new Int32Array(1024);

  get size(): number {
    return this.first.length;
  }

  /** The pair's number, or -1. */
  find(a: number, b: number): number {
    return this.cells[this.cellOf(Math.min(a, b), Math.max(a, b))] - 1;
  }

  idOf(a: number, b: number): number {
    if (a > b) return this.idOf(b, a);
    const cell = this.cellOf(a, b);
    if (this.cells[cell] > 0) return this.cells[cell] - 1;
    this.first.push(a);
    this.cells[cell] = this.second.push(b);
    if (this.size * 2 > this.cells.length) {
      this.cells = new Int32Array(this.cells.length * 4);
      for (let id = 0; id < this.size; id++) this.cells[this.cellOf(this.first[id], this.second[id])] = id + 1;
    }
    return this.size - 1;
  }

  private cellOf(a: number, b: number): number {
    const hash = Math.imul(Math.imul(a, 0x9e3779b1) ^ b, 0x85ebca6b);
    for (let cell = hash ^ (hash >>> 15); ; cell++) {
      cell &= this.cells.length - 1;
      const id = this.cells[cell] - 1;
      if (id < 0 || (this.first[id] === a && this.second[id] === b)) return cell;
    }
  }
}
