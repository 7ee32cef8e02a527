// The top view: pan, zoom, click to select and drag to move.
import { actDuringGesture, endGesture } from './actions.js';
import { coalesced, getBytes, post } from './api.js';
import { Camera, PLANES } from './camera.js';
import { h, iconButton, reconcile } from './dom.js';
import { paint, visiblePoints } from './paint.js';
import { CHILD, Points } from './points.js';
import { isEditable, liveTab, select, state, watch } from './store.js';

const PICK_RADIUS = 11;
const DRAG_THRESHOLD = 3;
const MAX_LABELS = 250;
/** Above this, fetching every position again for each move of a drag would make it stutter. */
const MAX_POINTS_IN_DRAG = 10000;

const canvas = document.querySelector('#view canvas');
const cameras = new Map();

let camera = new Camera();
let points = new Points();
let visible = [];
let names = new Map();
let namesAreFresh = false;
let drag = null;
let paintRequested = false;

const refresh = coalesced(async () => {
  const { id } = liveTab();
  points = new Points(await getBytes('points'));
  camera = cameras.get(id) ?? new Camera();
  measure();
  if (!cameras.has(id)) {
    cameras.set(id, camera);
    camera.choosePlane(points);
    camera.fit(points);
  }
  document.getElementById('view-note').textContent = `${points.count.toLocaleString()} placed`;
  drawTools();
  redraw();
});

const fetchNames = coalesced(async () => {
  const handles = visible.length > MAX_LABELS ? [] : visible.map(index => points.handle(index));
  if (handles.length && (!namesAreFresh || handles.some(handle => !names.has(handle)))) {
    namesAreFresh = true;
    const found = await post('names', { handles });
    names = new Map([...handles.map(handle => [handle, null]), ...found.map(entity => [entity.handle, entity])]);
    redraw();
  }
});

function measure() {
  camera.width = Math.max(1, canvas.clientWidth);
  camera.height = Math.max(1, canvas.clientHeight);
}

function selection() {
  const { handle, position, traits } = state.details ?? {};
  const where = drag?.position ?? position?.map(value => Number(JSON.stringify(value)));
  return position ? { handle, position: where, name: String(traits.EntityAttributes.name) } : null;
}

function redraw() {
  if (paintRequested) {
    return;
  }
  paintRequested = true;
  requestAnimationFrame(() => {
    paintRequested = false;
    measure();
    canvas.width = camera.width * devicePixelRatio;
    canvas.height = camera.height * devicePixelRatio;
    const context = canvas.getContext('2d');
    context.scale(devicePixelRatio, devicePixelRatio);
    visible = visiblePoints(camera, points);
    paint(context, camera, points, visible, visible.length > MAX_LABELS ? new Map() : names, selection());
    fetchNames();
  });
}

function frame(position) {
  if (position) {
    camera.u = position[0];
    camera.v = position[camera.plane.axis];
  } else {
    camera.fit(points);
  }
  redraw();
}

function drawTools() {
  const choose = plane => {
    camera.plane = plane;
    drawTools();
    frame();
  };
  reconcile(document.getElementById('view-tools'), [
    ...PLANES.map(plane => ({
      key: plane,
      look: camera.plane === plane,
      build: () => h('button.quiet', { title: plane.title, 'aria-pressed': camera.plane === plane, onclick: () => choose(plane) }, plane.label),
    })),
    { key: 'fit', build: () => iconButton('frame', 'Show everything', frame) },
  ]);
}

/** The nearest point, or -1. Among points in one place the selected one wins, and then a root. */
function pointAt(x, y) {
  let best = -1;
  let least = Infinity;
  for (const index of visible) {
    const dx = camera.screenX(points.at(index, 0)) - x;
    const dy = camera.screenY(points.at(index, camera.plane.axis)) - y;
    if (dx * dx + dy * dy <= PICK_RADIUS * PICK_RADIUS) {
      const rank = Math.hypot(dx, dy) + (points.handle(index) === state.details?.handle ? -1 : points.flags(index) & CHILD ? 1 : 0);
      [best, least] = rank < least ? [index, rank] : [best, least];
    }
  }
  return best;
}

async function selectPoint(index) {
  const [entity] = await post('names', { handles: [points.handle(index)] });
  await select(entity?.guid ?? '', 'reveal');
  return state.details && state.details.guid === entity?.guid && isEditable(state.details) ? entity.guid : '';
}

function onDown(event) {
  const index = event.button === 0 ? pointAt(event.offsetX, event.offsetY) : -1;
  canvas.setPointerCapture(event.pointerId);
  drag = { x: event.offsetX, y: event.offsetY, moved: false };
  if (index >= 0) {
    Object.assign(drag, { start: [0, 1, 2].map(axis => points.at(index, axis)), guid: selectPoint(index) });
  }
}

async function onMove(event) {
  const current = drag;
  if (!current) {
    canvas.style.cursor = pointAt(event.offsetX, event.offsetY) < 0 ? 'grab' : 'move';
    return;
  }
  const dx = event.offsetX - current.x;
  const dy = event.offsetY - current.y;
  current.moved ||= Math.hypot(dx, dy) > DRAG_THRESHOLD;
  if (current.moved && !current.start) {
    camera.pan(dx, dy);
    Object.assign(current, { x: event.offsetX, y: event.offsetY });
  } else if (current.moved) {
    const position = [...current.start];
    position[0] = rounded(position[0] + dx / camera.scale, event.shiftKey);
    position[camera.plane.axis] = rounded(position[camera.plane.axis] + dy / camera.scale * camera.plane.down, event.shiftKey);
    const guid = await current.guid;
    if (guid) {
      current.position = position;
      actDuringGesture('moveTo', { guid, position });
    }
  }
  redraw();
}

/** To the grid, or else to as many digits as a pixel can mean. */
function rounded(value, toGrid) {
  const step = toGrid ? camera.gridStep() : 10 ** Math.floor(Math.log10(1 / camera.scale));
  return Number((Math.round(value / step) * step).toPrecision(9));
}

async function onUp(event) {
  const finished = drag;
  drag = null;
  if (finished?.start) {
    await finished.guid;
    await endGesture();
  } else if (finished && !finished.moved && event.button === 0) {
    await select('');
  }
}

export function startTopView() {
  canvas.onpointerdown = onDown;
  canvas.onpointermove = onMove;
  canvas.onpointerup = canvas.onpointercancel = onUp;
  canvas.oncontextmenu = event => event.preventDefault();
  canvas.addEventListener('wheel', event => {
    event.preventDefault();
    camera.zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.0015)), event.offsetX, event.offsetY);
    redraw();
  }, { passive: false });
  new ResizeObserver(redraw).observe(canvas);
  document.addEventListener('frame', () => frame(selection()?.position));
  watch(['status'], () => namesAreFresh = false);
  watch(['frame', 'gesture'], () => (state.gesture && points.count > MAX_POINTS_IN_DRAG) || refresh());
  watch(['details'], redraw);
}
