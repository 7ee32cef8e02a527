// Draws the top view.
import { CHILD, IN_BASE, INACTIVE, MEMBER } from './points.js';

/** @import { Camera } from './camera.js' */
/** @import { Points } from './points.js' */
/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {{handle: string, position: number[], name: string}} Marked */
/** @typedef {{left: number, right: number, y: number}} LabelBox */

/** Past this many in view, entities are single pixels written straight into an image. */
const MAX_MARKERS = 2000;
const FONT = '11px Inter, system-ui, sans-serif';
const AXIS_COLOURS = ['#e5707099', '#7fca7f99', '#6aa8ff99'];
const SELECTED = '#ffc36b';

/** @param {number} flags */
const colourOf = flags => flags & INACTIVE ? 0x565d6b : flags & IN_BASE ? 0x8b83b8 : flags & MEMBER ? 0x6aa8ff : 0x7fd6b4;

/** @param {number} colour */
const css = colour => `#${colour.toString(16).padStart(6, '0')}`;

/**
 * The indexes of the points in view.
 * @type {(camera: Camera, points: Points) => number[]}
 */
export function visiblePoints(camera, points) {
  const visible = [];
  for (let index = 0; index < points.count; index++) {
    const x = camera.screenX(points.at(index, 0));
    const y = camera.screenY(points.at(index, camera.plane.axis));
    if (x >= 0 && x < camera.width - 1 && y >= 0 && y < camera.height - 1) {
      visible.push(index);
    }
  }
  return visible;
}

/**
 * @param {Context} context
 * @param {import('./view-drags.js').View} view
 * @param {Map<string, string>} names by handle
 * @param {Marked[]} selection
 * @param {number[]} [box] the x, y, width and height of the one that is being drawn
 */
export function paint(context, { camera, points, visible }, names, selection, box) {
  /** @param {number[]} position */
  const place = position => [camera.screenX(position[0]), camera.screenY(position[camera.plane.axis])];
  context.clearRect(0, 0, camera.width, camera.height);
  context.font = FONT;
  paintGrid(context, camera);
  if (visible.length > MAX_MARKERS) {
    paintPixels(context, camera, points, visible);
  } else {
    const selected = new Set(selection.map(each => each.handle));
    const others = visible.filter(index => !selected.has(points.handle(index)));
    others.forEach(index => paintMarker(context, place(points.position(index)), points.flags(index)));
    const labelled = selection.filter(each => each.name).map(each => labelBox(context, place(each.position), `${each.name}  `));
    for (const index of others.sort((a, b) => (points.flags(a) & CHILD) - (points.flags(b) & CHILD))) {
      paintLabel(context, place(points.position(index)), names.get(points.handle(index)) ?? '', labelled);
    }
  }
  selection.forEach(({ position, name }) => paintSelection(context, place(position), name));
  if (box) {
    context.fillStyle = `${SELECTED}22`;
    context.fillRect(box[0], box[1], box[2], box[3]);
  }
}

/** @type {(context: Context, camera: Camera) => void} */
function paintGrid(context, camera) {
  const step = camera.gridStep();
  /** @type {(from: number, to: number, draw: (at: number, text: string) => void) => void} */
  const lines = (from, to, draw) => {
    const first = Math.ceil(Math.min(from, to) / step);
    for (let line = 0; line <= Math.abs(to - from) / step; line++) {
      draw((first + line) * step, String(Number(((first + line) * step).toPrecision(8))));
    }
  };
  lines(camera.worldU(0), camera.worldU(camera.width), (u, text) => {
    const x = Math.round(camera.screenX(u));
    context.fillStyle = u ? '#ffffff0b' : AXIS_COLOURS[camera.plane.axis];
    context.fillRect(x, 0, 1, camera.height);
    context.fillStyle = '#69717f';
    context.fillText(text, x + 4, camera.height - 6);
  });
  lines(camera.worldV(0), camera.worldV(camera.height), (v, text) => {
    const y = Math.round(camera.screenY(v));
    context.fillStyle = v ? '#ffffff0b' : AXIS_COLOURS[0];
    context.fillRect(0, y, camera.width, 1);
    context.fillStyle = '#69717f';
    context.fillText(y < camera.height - 20 ? text : '', 5, y - 4);
  });
}

/** @type {(context: Context, camera: Camera, points: Points, visible: number[]) => void} */
function paintPixels(context, camera, points, visible) {
  const { width, height } = camera;
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (const index of visible) {
    const colour = colourOf(points.flags(index));
    const at = Math.floor(camera.screenY(points.at(index, camera.plane.axis))) * width + Math.floor(camera.screenX(points.at(index, 0)));
    pixels[at] = 0xff000000 | (colour & 0xff) << 16 | (colour & 0xff00) | colour >> 16;
    if (visible.length < 10 * MAX_MARKERS) {
      pixels[at + 1] = pixels[at + width] = pixels[at + width + 1] = pixels[at];
    }
  }
  const layer = new OffscreenCanvas(width, height);
  layer.getContext('2d')?.putImageData(image, 0, 0);
  context.drawImage(layer, 0, 0);
}

/** @type {(context: Context, place: number[], flags: number) => void} */
function paintMarker(context, [x, y], flags) {
  const radius = flags & CHILD ? 3 : 5;
  context.fillStyle = css(colourOf(flags));
  context.beginPath();
  if (flags & MEMBER) {
    context.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, 1.5);
  } else {
    context.arc(x, y, radius, 0, 2 * Math.PI);
  }
  context.fill();
}

/** @type {(context: Context, place: number[], name: string) => LabelBox} */
const labelBox = (context, [x, y], name) => ({ left: x - 6, right: x + 12 + context.measureText(name).width, y });

/**
 * A label that would cover another is left out.
 * @type {(context: Context, place: number[], name: string, labelled: LabelBox[]) => void}
 */
function paintLabel(context, [x, y], name, labelled) {
  const box = name && labelBox(context, [x, y], name);
  if (box && !labelled.some(other => Math.abs(other.y - y) < 13 && other.left < box.right && box.left < other.right)) {
    labelled.push(box);
    context.fillStyle = '#a4acba';
    context.fillText(name, x + 9, y + 4);
  }
}

/** @type {(context: Context, place: number[], name: string) => void} */
function paintSelection(context, [x, y], name) {
  context.fillStyle = context.strokeStyle = SELECTED;
  context.lineWidth = 1.5;
  context.beginPath();
  context.arc(x, y, 5, 0, 2 * Math.PI);
  context.fill();
  context.beginPath();
  context.arc(x, y, 10, 0, 2 * Math.PI);
  context.stroke();
  context.strokeStyle = '#14161b';
  context.lineWidth = 5;
  context.lineJoin = 'round';
  context.strokeText(name, x + 15, y + 4);
  context.fillText(name, x + 15, y + 4);
}
