// Between the plane that the top view shows and its pixels.

/** X always runs to the right. "axis" runs down the screen, or up it if "down" is negative. */
export const PLANES = [
  { label: 'X Z', title: 'A 3D world from above', axis: 2, down: 1 },
  { label: 'X Y↑', title: 'A 2D world with Y up', axis: 1, down: -1 },
  { label: 'X Y↓', title: 'A 2D world with Y down', axis: 1, down: 1 },
];

/** @import { Points } from './points.js' */

/** @param {number} scale */
const clampScale = scale => Math.min(1e5, Math.max(1e-6, scale));

export class Camera {
  plane = PLANES[0];
  /** The world point in the middle. */
  u = 0;
  v = 0;
  /** Pixels per unit. */
  scale = 40;
  width = 0;
  height = 0;

  /** @param {number} u */
  screenX(u) {
    return (u - this.u) * this.scale + this.width / 2;
  }

  /** @param {number} v */
  screenY(v) {
    return (v - this.v) * this.scale * this.plane.down + this.height / 2;
  }

  /** @param {number} x */
  worldU(x) {
    return (x - this.width / 2) / this.scale + this.u;
  }

  /** @param {number} y */
  worldV(y) {
    return (y - this.height / 2) / this.scale * this.plane.down + this.v;
  }

  /** @type {(dx: number, dy: number) => void} */
  pan(dx, dy) {
    this.u -= dx / this.scale;
    this.v -= dy / this.scale * this.plane.down;
  }

  /**
   * Zooms, keeping the world point under a pixel where it is.
   * @type {(factor: number, x: number, y: number) => void}
   */
  zoom(factor, x, y) {
    const u = this.worldU(x);
    const v = this.worldV(y);
    this.scale = clampScale(this.scale * factor);
    this.pan(x - this.screenX(u), y - this.screenY(v));
  }

  /** @param {Points} points */
  fit(points) {
    const [left, right] = points.range(0);
    const [low, high] = points.range(this.plane.axis);
    this.u = (left + right) / 2;
    this.v = (low + high) / 2;
    const scale = Math.min(this.width / (right - left), this.height / (high - low)) * 0.76;
    this.scale = Number.isFinite(scale) ? clampScale(scale) : 40;
  }

  /**
   * The plane that the entities spread over.
   * @param {Points} points
   */
  choosePlane(points) {
    /** @param {number} axis */
    const spread = axis => points.range(axis).reduce((low, high) => high - low);
    this.plane = PLANES[spread(1) > 2 * spread(2) ? 1 : 0];
  }

  /** The distance between grid lines: 1, 2 or 5 times a power of ten. */
  gridStep() {
    const least = 56 / this.scale;
    const power = 10 ** Math.floor(Math.log10(least));
    return power * ([1, 2, 5].find(factor => factor * power >= least) ?? 10);
  }
}
