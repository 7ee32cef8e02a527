// The hierarchy. It holds only the rows around the screen, and asks the server for those.
import { addEntity, placePrefab } from './actions.js';
import { coalesced, post } from './api.js';
import { iconButton, reconcile } from './dom.js';
import { rowElement } from './hierarchy-rows.js';
import { isLive, liveTab, sceneAt, select, selectScene, state, watch } from './store.js';

const ROW_HEIGHT = 24;
const SPARE_ROWS = 120;
const LIVE_MILLIS = 500;

const tree = document.getElementById('tree');
const list = document.getElementById('rows');
const search = document.getElementById('search');
const foldsByTab = new Map();

let page = { offset: 0, total: 0, rows: [] };
let reveal = '';
let lastFetch = 0;

function folds() {
  const { id } = liveTab();
  return foldsByTab.get(id) ?? foldsByTab.set(id, { open: new Set(), toggled: new Set() }).get(id);
}

const firstVisible = () => Math.floor(tree.scrollTop / ROW_HEIGHT);
const visibleCount = () => Math.ceil(tree.clientHeight / ROW_HEIGHT);
const isSelected = row => row.guid ? row.guid === state.selected : row.scene === state.selectedScene;

const refresh = coalesced(async () => {
  const wanted = reveal;
  reveal = '';
  lastFetch = performance.now();
  page = await post('outline', {
    open: [...folds().open],
    toggled: [...folds().toggled],
    search: search.value,
    offset: firstVisible() - SPARE_ROWS,
    count: visibleCount() + 2 * SPARE_ROWS,
    reveal: wanted,
  });
  draw();
  if (page.revealed >= 0) {
    scrollTo(page.revealed);
  }
});

function draw() {
  list.style.height = `${page.total * ROW_HEIGHT}px`;
  reconcile(list, page.rows.map((row, index) => ({
    key: row.guid ?? `scene ${row.scene}`,
    look: [row, sceneAt(row.scene)],
    build: () => rowElement(row, () => toggle(row)),
    refresh: element => {
      element.style.top = `${(page.offset + index) * ROW_HEIGHT}px`;
      element.ariaSelected = isSelected(row);
    },
  })));
}

function scrollTo(index) {
  const top = index * ROW_HEIGHT;
  const past = Math.max(tree.scrollTop - top, top + ROW_HEIGHT - tree.scrollTop - tree.clientHeight);
  if (past > 2 * ROW_HEIGHT) {
    tree.scrollTop = top - tree.clientHeight / 2;
  } else if (past > 0) {
    tree.scrollTop += top < tree.scrollTop ? -past : past;
  }
}

function toggle(row) {
  const [set, key] = row.guid ? [folds().open, row.guid] : [folds().toggled, row.scene];
  set.delete(key) || set.add(key);
  refresh();
}

function revealSelection() {
  const { guid, ancestors, scene } = state.details;
  ancestors.forEach(ancestor => folds().open.add(ancestor));
  folds().toggled[sceneAt(scene)?.role === 'base' ? 'add' : 'delete'](scene);
  search.value = '';
  reveal = guid;
  refresh();
}

function onScroll() {
  const before = firstVisible() - page.offset;
  const after = page.rows.length - before - visibleCount();
  if ((page.offset > 0 && before < SPARE_ROWS / 2) || (page.offset + page.rows.length < page.total && after < SPARE_ROWS / 2)) {
    refresh();
  }
}

function onKey(event) {
  const at = page.rows.findIndex(isSelected);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const opens = { ArrowRight: true, ArrowLeft: false }[event.key];
  const next = step && page.rows[at + step];
  if (next) {
    next.guid ? select(next.guid) : selectScene(next.scene);
    scrollTo(page.offset + at + step);
  } else if (at >= 0 && page.rows[at].branch !== false && opens === !page.rows[at].open) {
    toggle(page.rows[at]);
  }
  if (step || opens !== undefined) {
    event.preventDefault();
  }
}

export function startHierarchy() {
  document.getElementById('hierarchy-tools').append(
    iconButton('add', 'Add an entity', () => addEntity()),
    iconButton('prefab', 'Place a prefab', placePrefab));
  search.oninput = () => {
    tree.scrollTop = 0;
    refresh();
  };
  tree.onscroll = onScroll;
  tree.onkeydown = onKey;
  new ResizeObserver(onScroll).observe(tree);
  document.addEventListener('reveal', revealSelection);
  watch(['status', 'gesture'], () => state.gesture || refresh());
  watch(['frame'], () => isLive() && performance.now() - lastFetch > LIVE_MILLIS && refresh());
  watch(['selected', 'selectedScene'], draw);
}
