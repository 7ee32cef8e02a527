// Every entity's world position, as the server packs it.

const WORDS = 6;

export const INACTIVE = 1;
export const MEMBER = 2;
export const IN_BASE = 4;
export const CHILD = 8;

export class Points {
  constructor(buffer = new ArrayBuffer(0)) {
    this.floats = new Float32Array(buffer);
    this.ints = new Int32Array(buffer);
    this.longs = new BigInt64Array(buffer);
    this.count = this.floats.length / WORDS;
  }

  /** @type {(index: number, axis: number) => number} */
  at(index, axis) {
    return this.floats[index * WORDS + axis];
  }

  /**
   * With the fewest digits that give the same floats, as a file has them.
   * @param {number} index
   */
  position(index) {
    return [0, 1, 2].map(axis => this.at(index, axis))
      .map(value => [6, 7, 8].map(digits => Number(value.toPrecision(digits))).find(short => Math.fround(short) === value) ?? value);
  }

  /** @param {Set<string>} handles */
  indexesOf(handles) {
    const wanted = new Set([...handles].map(BigInt));
    /** @type {Map<string, number>} */
    const indexes = new Map();
    for (let index = 0; index < this.count && indexes.size < wanted.size; index++) {
      if (wanted.has(this.longs[index * WORDS / 2 + 2])) {
        indexes.set(this.handle(index), index);
      }
    }
    return indexes;
  }

  /** @param {number} index */
  flags(index) {
    return this.ints[index * WORDS + 3];
  }

  /** @param {number} index */
  handle(index) {
    return String(this.longs[index * WORDS / 2 + 2]);
  }

  /**
   * The lowest and highest finite value along an axis; zeros if there is none.
   * @param {number} axis
   */
  range(axis) {
    let low = Infinity;
    let high = -Infinity;
    for (let index = 0; index < this.count; index++) {
      const value = this.at(index, axis);
      if (Number.isFinite(value)) {
        low = Math.min(low, value);
        high = Math.max(high, value);
      }
    }
    return low > high ? [0, 0] : [low, high];
  }
}
