// The top view: every entity's place on a plane.
import { coalesced, getBytes, post } from './api.js';
import { Camera, PLANES } from './camera.js';
import { byId, commitTyping, h, iconButton } from './dom.js';
import { paint, visiblePoints } from './paint.js';
import { Points } from './points.js';
import { reconcile } from './reconcile.js';
import { state, watch } from './store.js';
import { beginDrag, pointAt, selectedHandles } from './view-drags.js';

const DRAG_THRESHOLD = 3;
const MAX_LABELS = 250;
/** Above this, fetching every position again for each move of a drag would make it stutter. */
const MAX_POINTS_IN_DRAG = 10000;
const SNAP_KEY = 'diorama.snapStep';

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('#view canvas'));

/** @type {Map<number, Camera>} By tab. */
const cameras = new Map();

/** @type {import('./view-drags.js').View} */
const view = { camera: new Camera(), points: new Points(), visible: [], snapStep: Number(localStorage.getItem(SNAP_KEY)) };

/** @type {Map<string, string>} By handle. */
let names = new Map();
let namesAreFresh = false;
let paintRequested = false;

/** @type {{drag: import('./view-drags.js').Drag, x: number, y: number, moved: boolean} | null} */
let press = null;

const refresh = coalesced(async () => {
  const { tab } = state;
  view.points = new Points(await getBytes('points'));
  view.camera = cameras.get(tab) ?? new Camera();
  measure();
  if (!cameras.has(tab)) {
    cameras.set(tab, view.camera);
    view.camera.choosePlane(view.points);
    view.camera.fit(view.points);
  }
  view.visible = visiblePoints(view.camera, view.points);
  byId('view-note').textContent = `${view.points.count.toLocaleString()} placed`;
  drawTools();
  redraw();
});

const fetchNames = coalesced(async () => {
  const handles = view.visible.length > MAX_LABELS ? [] : view.visible.map(index => view.points.handle(index));
  if (handles.length && (!namesAreFresh || handles.some(handle => !names.has(handle)))) {
    namesAreFresh = true;
    /** @type {Named[]} */
    const found = await post('names', { handles });
    names = new Map(handles.map(handle => [handle, '']));
    found.forEach(({ handle, name }) => names.set(handle, name));
    redraw();
  }
});

function measure() {
  view.camera.width = Math.max(1, canvas.clientWidth);
  view.camera.height = Math.max(1, canvas.clientHeight);
}

/** @returns {import('./paint.js').Marked[]} */
function marked() {
  const last = state.details?.selection.at(-1)?.handle;
  return [...view.points.indexesOf(selectedHandles())].map(([handle, index]) => ({
    handle,
    position: press?.drag.positions?.get(handle) ?? view.points.position(index),
    name: handle === last ? String(state.details?.traits.EntityAttributes.name) : '',
  }));
}

function redraw() {
  if (paintRequested) {
    return;
  }
  paintRequested = true;
  requestAnimationFrame(() => {
    paintRequested = false;
    measure();
    const { camera, points } = view;
    canvas.width = camera.width * devicePixelRatio;
    canvas.height = camera.height * devicePixelRatio;
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    context.scale(devicePixelRatio, devicePixelRatio);
    view.visible = visiblePoints(camera, points);
    paint(context, view, view.visible.length > MAX_LABELS ? new Map() : names, marked(), press?.drag.box);
    fetchNames();
  });
}

/** @param {Json[]} [position] */
function frame(position) {
  const { camera } = view;
  if (position) {
    [camera.u, camera.v] = [0, camera.plane.axis].map(axis => Number(JSON.stringify(position[axis])));
  } else {
    camera.fit(view.points);
  }
  redraw();
}

function snapInput() {
  const input = h('input', { type: 'number', min: 0, step: 'any', placeholder: 'off', value: view.snapStep || '', 'aria-label': 'Snap step' });
  input.oninput = () => {
    view.snapStep = input.valueAsNumber > 0 ? input.valueAsNumber : 0;
    localStorage.setItem(SNAP_KEY, String(view.snapStep));
  };
  input.onblur = () => input.value = String(view.snapStep || '');
  return h('label.snap', { title: 'Drags go in steps of this length. With none, Shift snaps to the grid.' }, 'Snap', input);
}

function drawTools() {
  const { camera } = view;
  /** @param {typeof PLANES[0]} plane */
  const choose = plane => {
    view.camera.plane = plane;
    drawTools();
    frame();
  };
  reconcile(byId('view-tools'), [
    { key: 'snap', build: snapInput },
    ...PLANES.map(plane => ({
      key: plane,
      look: camera.plane === plane,
      build: () => h('button.quiet', { title: plane.title, 'aria-pressed': camera.plane === plane, onclick: () => choose(plane) }, plane.label),
    })),
    { key: 'fit', build: () => iconButton('frame', 'Show everything', frame) },
  ]);
}

/** @param {PointerEvent} event */
async function onMove(event) {
  if (!press) {
    canvas.style.cursor = pointAt(view, event.offsetX, event.offsetY) < 0 ? 'grab' : 'move';
    return;
  }
  const dx = event.offsetX - press.x;
  const dy = event.offsetY - press.y;
  press.moved ||= Math.hypot(dx, dy) > DRAG_THRESHOLD;
  if (press.moved) {
    await press.drag.move(dx, dy, event);
    redraw();
  }
}

/** @param {boolean} cancels */
function release(cancels) {
  if (cancels) {
    press?.drag.cancel?.();
  } else {
    press?.drag.end(press.moved);
  }
  press = null;
  redraw();
}

export function startTopView() {
  canvas.onpointerdown = event => {
    commitTyping();
    canvas.setPointerCapture(event.pointerId);
    press ??= { drag: beginDrag(view, event), x: event.offsetX, y: event.offsetY, moved: false };
  };
  canvas.onpointermove = onMove;
  canvas.onpointerup = () => release(false);
  canvas.onpointercancel = () => release(true);
  canvas.oncontextmenu = event => event.preventDefault();
  canvas.addEventListener('wheel', event => {
    event.preventDefault();
    if (!press) {
      view.camera.zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.0015)), event.offsetX, event.offsetY);
      redraw();
    }
  }, { passive: false });
  document.addEventListener('keydown', event => {
    if (press && event.key === 'Escape') {
      event.preventDefault();
      release(true);
    }
  }, true);
  new ResizeObserver(redraw).observe(canvas);
  document.addEventListener('frame', () => frame(state.details?.position));
  watch(['status'], () => namesAreFresh = false);
  watch(['frame', 'gesture'], () => (state.gesture && view.points.count > MAX_POINTS_IN_DRAG) || refresh());
  watch(['details'], redraw);
}
