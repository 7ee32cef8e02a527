// One row of the hierarchy, and what dropping others on it means.
import { moveToScene, rearrange, toggleLock } from './actions.js';
import { dirtyDot, h, icon, iconButton } from './dom.js';
import { select, selectScene } from './selection.js';
import { sceneAt, state } from './store.js';

const INDENT = 14;
const DEEPEST_INDENT = 12;

/** The share of a row, at its top and at its bottom, in which a drop goes beside it. */
const EDGE = 0.25;

/** @type {{guids: string[], name: string, from: string} | null} */
let dragged = null;

/** @type {(row: Row, toggle: () => void, choose: (guid: string, event: MouseEvent) => void) => HTMLElement} */
export function rowElement(row, toggle, choose) {
  const element = row.guid ? entityRow(row, row.guid, toggle, choose) : sceneRow(row, toggle);
  element.role = 'treeitem';
  element.ariaExpanded = row.branch === false ? null : String(row.open);
  acceptDrops(element, row);
  return element;
}

/** @type {(row: Row, toggle: () => void) => HTMLElement} */
function twisty(row, toggle) {
  return row.branch === false
    ? h('span.twisty')
    : iconButton('chevron', row.open ? 'Collapse' : 'Expand', toggle, { class: { twisty: true }, tabIndex: -1 });
}

/** @param {Event} event */
const isOnButton = event => /** @type {Element} */ (event.target).closest('button');

/** @type {(row: Row, toggle: () => void) => HTMLElement} */
function sceneRow(row, toggle) {
  const scene = sceneAt(row.scene);
  const element = h('.row.heading', { class: { ghost: row.role === 'base' }, title: row.scene },
    twisty(row, toggle),
    icon('scene'),
    h('span.name', {}, row.name || 'No scene'),
    row.role !== 'primary' && h('span.badge', {}, row.role),
    scene?.dirty && dirtyDot(),
    h('span.hint', {}, row.size.toLocaleString()),
    scene && scene.role !== 'primary' && iconButton(scene.locked ? 'locked' : 'unlocked', `${scene.locked ? 'Unlock' : 'Lock'} ${row.name}`,
      () => toggleLock(scene), { class: { on: scene.locked } }));
  element.onclick = () => selectScene(row.scene);
  element.ondblclick = event => isOnButton(event) || toggle();
  return element;
}

/** @type {(row: Row, guid: string, toggle: () => void, choose: (guid: string, event: MouseEvent) => void) => HTMLElement} */
function entityRow(row, guid, toggle, choose) {
  const scene = sceneAt(row.scene);
  const classes = { ghost: scene?.role === 'base' || scene?.locked, inactive: !row.active, member: row.member };
  const hint = [row.name && row.label, row.under && `in ${row.under}`].filter(Boolean).join(', ');
  const element = h('.row', { class: classes, 'aria-level': row.depth + 2, draggable: scene?.locked === false },
    twisty(row, toggle),
    icon(row.instance ? 'prefab' : 'entity'),
    h('span.name', { class: { unnamed: !row.name } }, row.name || row.label || 'unnamed'),
    hint && h('span.hint', {}, hint));
  element.style.paddingLeft = `${INDENT * (1 + Math.min(row.depth, DEEPEST_INDENT))}px`;
  element.onclick = event => choose(guid, event);
  element.ondblclick = event => isOnButton(event) || select([guid], 'frame');
  element.ondragstart = event => {
    dragged = { guids: state.selected.includes(guid) ? state.selected : [guid], name: row.name, from: row.scene };
    event.dataTransfer?.setData('text/plain', guid);
  };
  element.ondragend = () => dragged = null;
  return element;
}

/**
 * On an entity the dragged ones become its children, and at its edge its siblings; on a scene's heading, roots of that scene.
 * @type {(element: HTMLElement, row: Row) => void}
 */
function acceptDrops(element, row) {
  /** @param {DragEvent} event */
  const zoneOf = event => {
    const { top, height } = element.getBoundingClientRect();
    const depth = (event.clientY - top) / height;
    // Below an open row comes its first child, not its next sibling.
    return !row.guid ? 'on' : depth < EDGE ? 'before' : depth > 1 - EDGE && !row.open ? 'after' : 'on';
  };
  element.ondragover = event => {
    if (dragged && !dragged.guids.includes(row.guid ?? '') && sceneAt(row.scene)) {
      event.preventDefault();
      element.dataset.drop = zoneOf(event);
    }
  };
  element.ondragleave = () => delete element.dataset.drop;
  element.ondrop = event => {
    event.preventDefault();
    delete element.dataset.drop;
    const zone = zoneOf(event);
    if (dragged && zone !== 'on') {
      rearrange('placeBeside', { guids: dragged.guids, sibling: row.guid, after: zone === 'after' });
    } else if (dragged && (row.guid || row.scene === dragged.from)) {
      rearrange('reparent', { guids: dragged.guids, parent: row.guid ?? '' });
    } else if (dragged) {
      moveToScene(dragged, row.scene);
    }
    dragged = null;
  };
}
