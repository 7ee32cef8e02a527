// What pressing, moving and letting go of a pointer in the top view does: pan, select, draw a box, or move the selection.
import { post } from './api.js';
import { CHILD, IN_BASE } from './points.js';
import { actDuringGesture, cancelGesture, endGesture } from './requests.js';
import { chosen, select, toggled } from './selection.js';
import { isEditable, state } from './store.js';

/** @import { Camera } from './camera.js' */
/** @import { Points } from './points.js' */

/** @typedef {{camera: Camera, points: Points, visible: number[], snapStep: number}} View */

/**
 * @typedef {object} Drag
 * @property {(dx: number, dy: number, event: PointerEvent) => unknown} move from where it began, in pixels
 * @property {(moved: boolean) => unknown} end
 * @property {() => unknown} [cancel]
 * @property {Map<string, number[]>} [positions] by handle, where entities are being moved to
 * @property {number[]} [box] its x, y, width and height
 */

const PICK_RADIUS = 11;

export const selectedHandles = () => new Set(state.details?.selection.map(each => each.handle));

/** @type {(view: View, index: number) => number[]} */
const onScreen = ({ camera, points }, index) => [camera.screenX(points.at(index, 0)), camera.screenY(points.at(index, camera.plane.axis))];

/**
 * The nearest point, or -1. Among points in one place a selected one wins, and then a root.
 * @type {(view: View, x: number, y: number) => number}
 */
export function pointAt(view, x, y) {
  const selected = selectedHandles();
  let best = -1;
  let least = Infinity;
  for (const index of view.visible) {
    const [left, top] = onScreen(view, index);
    const distance = Math.hypot(left - x, top - y);
    if (distance <= PICK_RADIUS) {
      const rank = distance + (selected.has(view.points.handle(index)) ? -1 : view.points.flags(index) & CHILD ? 1 : 0);
      [best, least] = rank < least ? [index, rank] : [best, least];
    }
  }
  return best;
}

/** @type {(points: Points, indexes: number[]) => Promise<string[]>} */
async function guidsOf(points, indexes) {
  /** @type {Named[]} */
  const found = await post('names', { handles: indexes.map(index => points.handle(index)), topmost: true });
  return found.map(each => each.guid);
}

/** @type {(view: View, event: PointerEvent) => Drag} */
export function beginDrag(view, event) {
  const index = event.button === 0 ? pointAt(view, event.offsetX, event.offsetY) : -1;
  const adds = event.shiftKey || event.ctrlKey || event.metaKey;
  return index >= 0 ? move(view, index, adds) : adds && event.button === 0 ? box(view, event) : pan(view.camera, event);
}

/** @type {(camera: Camera, event: PointerEvent) => Drag} */
function pan(camera, event) {
  const { u, v } = camera;
  return {
    move: (dx, dy) => Object.assign(camera, { u, v }).pan(dx, dy),
    end: moved => moved || event.button !== 0 || select([]),
    cancel: () => Object.assign(camera, { u, v }),
  };
}

/** @type {(view: View, event: PointerEvent) => Drag} */
function box(view, { offsetX: x, offsetY: y }) {
  const area = [x, y, 0, 0];
  const end = () => {
    const inside = view.visible.filter(index => onScreen(view, index).every((at, axis) => at >= area[axis] && at <= area[axis] + area[axis + 2]));
    // A base lies under every level, and is seldom what a box means.
    const own = inside.filter(index => !(view.points.flags(index) & IN_BASE));
    const both = Promise.all([chosen(), guidsOf(view.points, own.length ? own : inside)]);
    select(both.then(guids => [...new Set(guids.flat())]));
  };
  return { box: area, move: (dx, dy) => area.splice(0, 4, Math.min(x, x + dx), Math.min(y, y + dy), Math.abs(dx), Math.abs(dy)), end };
}

/** @type {(view: View, grabbed: number, adds: boolean) => Drag} */
function move({ camera, points, snapStep }, grabbed, adds) {
  const wasSelected = !state.selecting && selectedHandles().has(points.handle(grabbed));
  const guids = guidsOf(points, [grabbed]);
  /** @param {boolean} keepsOthers */
  const choose = keepsOthers => select(keepsOthers ? Promise.all([chosen(), guids]).then(both => toggled(...both)) : guids, 'reveal');
  const starts = (wasSelected ? Promise.resolve() : choose(adds)).then(() => {
    const selection = state.details && isEditable(state.details) && !state.selecting ? state.details.selection : [];
    const indexes = points.indexesOf(new Set(selection.map(each => each.handle)));
    return selection.flatMap(each => {
      const index = indexes.get(each.handle);
      return index === undefined ? [] : [{ ...each, start: points.position(index) }];
    });
  });
  const positions = new Map();
  let cancelled = false;

  return {
    positions,
    async move(dx, dy, event) {
      const step = snapStep || (event.shiftKey ? camera.gridStep() : 10 ** Math.floor(Math.log10(1 / camera.scale)));
      const from = points.position(grabbed);
      const offset = [0, 0, 0];
      for (const [axis, pixels] of [[0, dx], [camera.plane.axis, dy * camera.plane.down]]) {
        offset[axis] = Math.round((from[axis] + pixels / camera.scale) / step) * step - from[axis];
      }
      const moves = (await starts).map(each => ({ ...each, to: each.start.map((at, axis) => Number((at + offset[axis]).toPrecision(12))) }));
      if (moves.length && !cancelled) {
        moves.forEach(({ handle, to }) => positions.set(handle, to));
        actDuringGesture('moveTo', { positions: Object.fromEntries(moves.map(({ guid, to }) => [guid, to])) });
      }
    },
    async end(moved) {
      if (wasSelected && !moved) {
        choose(adds);
      }
      await starts;
      await endGesture();
    },
    cancel() {
      cancelled = true;
      return cancelGesture();
    },
  };
}
