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

  at(index, axis) {
    return this.floats[index * WORDS + axis];
  }

  flags(index) {
    return this.ints[index * WORDS + 3];
  }

  handle(index) {
    return String(this.longs[index * WORDS / 2 + 2]);
  }

  /** The lowest and highest finite value along an axis; zeros if there is none. */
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
