// The hierarchy. It holds only the rows around the screen, and asks the server for those.
import { addEntity, placePrefab } from './actions.js';
import { coalesced, post } from './api.js';
import { byId, iconButton } from './dom.js';
import { rowElement } from './hierarchy-rows.js';
import { reconcile } from './reconcile.js';
import { chosen, select, selectScene, toggled } from './selection.js';
import { isLive, sceneAt, state, watch } from './store.js';

const ROW_HEIGHT = 24;
const SPARE_ROWS = 120;
const LIVE_MILLIS = 500;

const tree = byId('tree');
const list = byId('rows');
const search = /** @type {HTMLInputElement} */ (byId('search'));

/** @type {Map<number, {open: Set<string>, toggled: Set<string>}>} */
const foldsByTab = new Map();

/** @type {Outline} */
let page = { offset: 0, total: 0, revealed: -1, between: [], rows: [] };
let reveal = '';
let lastFetch = 0;

function folds() {
  const known = foldsByTab.get(state.tab) ?? { open: new Set(), toggled: new Set() };
  foldsByTab.set(state.tab, known);
  return known;
}

const firstVisible = () => Math.floor(tree.scrollTop / ROW_HEIGHT);
const visibleCount = () => Math.ceil(tree.clientHeight / ROW_HEIGHT);

/** @type {(more: object) => Promise<Outline>} */
const outline = more => post('outline', { open: [...folds().open], toggled: [...folds().toggled], search: search.value, ...more });

const refresh = coalesced(async () => {
  const wanted = reveal;
  reveal = '';
  lastFetch = performance.now();
  page = await outline({ offset: firstVisible() - SPARE_ROWS, count: visibleCount() + 2 * SPARE_ROWS, reveal: wanted });
  draw();
  if (page.revealed >= 0) {
    scrollTo(page.revealed);
  }
});

function draw() {
  const selected = new Set(state.selected);
  list.style.height = `${page.total * ROW_HEIGHT}px`;
  reconcile(list, page.rows.map((row, index) => ({
    key: row.guid ?? `scene ${row.scene}`,
    look: [row, sceneAt(row.scene)],
    build: () => rowElement(row, () => toggle(row), choose),
    refresh: element => {
      element.style.top = `${(page.offset + index) * ROW_HEIGHT}px`;
      element.ariaSelected = String(row.guid ? selected.has(row.guid) : row.scene === state.selectedScene);
    },
  })));
}

/**
 * Shift takes the rows from the first selected one to this; Ctrl adds or takes out this one.
 * @type {(guid: string, keys: MouseEvent | KeyboardEvent) => void}
 */
function choose(guid, { shiftKey, ctrlKey, metaKey }) {
  if (shiftKey) {
    select(chosen().then(async ([first = guid]) => {
      const { between } = await outline({ between: [first, guid] });
      return between.length ? between : [guid];
    }));
  } else {
    select(ctrlKey || metaKey ? chosen().then(selected => toggled(selected, [guid])) : [guid]);
  }
}

/** @param {number} index */
function scrollTo(index) {
  const top = index * ROW_HEIGHT;
  const past = Math.max(tree.scrollTop - top, top + ROW_HEIGHT - tree.scrollTop - tree.clientHeight);
  if (past > 2 * ROW_HEIGHT) {
    tree.scrollTop = top - tree.clientHeight / 2;
  } else if (past > 0) {
    tree.scrollTop += top < tree.scrollTop ? -past : past;
  }
}

/** @param {Row} row */
function toggle(row) {
  const [set, key] = row.guid ? [folds().open, row.guid] : [folds().toggled, row.scene];
  if (!set.delete(key)) {
    set.add(key);
  }
  refresh();
}

function revealSelection() {
  const { guid, ancestors, scene } = /** @type {Details} */ (state.details);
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

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!event.key.startsWith('Arrow')) {
    return;
  }
  event.preventDefault();
  const at = page.rows.findIndex(row => row.guid ? row.guid === state.selected.at(-1) : row.scene === state.selectedScene);
  const step = event.key === 'ArrowDown' ? 1 : event.key === 'ArrowUp' ? -1 : 0;
  const next = step && page.rows[at + step];
  if (next) {
    if (next.guid) {
      choose(next.guid, event);
    } else {
      selectScene(next.scene);
    }
    scrollTo(page.offset + at + step);
  } else if (!step && at >= 0 && page.rows[at].branch !== false && (event.key === 'ArrowRight') !== page.rows[at].open) {
    toggle(page.rows[at]);
  }
}

/**
 * Enter and the down arrow go to the first match, from where the arrows go on.
 * @param {KeyboardEvent} event
 */
function onSearchKey(event) {
  if (event.key === 'Enter' || event.key === 'ArrowDown') {
    event.preventDefault();
    tree.focus();
    select(outline({ count: SPARE_ROWS }).then(({ rows }) => rows.flatMap(row => row.guid ?? []).slice(0, 1)));
  }
}

export function startHierarchy() {
  byId('hierarchy-tools').append(
    iconButton('add', 'Add an entity', () => addEntity()),
    iconButton('prefab', 'Place a prefab', placePrefab));
  search.oninput = () => {
    tree.scrollTop = 0;
    refresh();
  };
  search.onkeydown = onSearchKey;
  tree.onscroll = onScroll;
  tree.onkeydown = onKey;
  new ResizeObserver(onScroll).observe(tree);
  document.addEventListener('reveal', revealSelection);
  watch(['status', 'gesture'], () => state.gesture || refresh());
  watch(['frame'], () => isLive() && performance.now() - lastFetch > LIVE_MILLIS && refresh());
  watch(['selected', 'selectedScene'], draw);
}
