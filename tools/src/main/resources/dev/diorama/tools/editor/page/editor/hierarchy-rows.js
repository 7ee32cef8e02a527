// One row of the hierarchy, and what dropping another on it means.
import { moveToScene, reparent, toggleLock } from './actions.js';
import { dirtyDot, h, icon, iconButton } from './dom.js';
import { sceneAt, select, selectScene } from './store.js';

const INDENT = 14;
const DEEPEST_INDENT = 12;

let dragged = null;

export function rowElement(row, toggle) {
  const element = row.guid ? entityRow(row, toggle) : sceneRow(row, toggle);
  element.role = 'treeitem';
  element.ariaExpanded = row.branch === false ? null : row.open;
  acceptDrops(element, row);
  return element;
}

function twisty(row, toggle) {
  return row.branch === false
    ? h('span.twisty')
    : iconButton('chevron', row.open ? 'Collapse' : 'Expand', toggle, { class: { twisty: true }, tabIndex: -1 });
}

function sceneRow(row, toggle) {
  const scene = sceneAt(row.scene);
  const lockable = scene && scene.role !== 'primary';
  return h('.row.heading', {
    class: { ghost: row.role === 'base' },
    title: row.scene,
    onclick: () => selectScene(row.scene),
    ondblclick: event => event.target.closest('button') || toggle(),
  },
  twisty(row, toggle),
  icon('scene'),
  h('span.name', {}, row.name || 'No scene'),
  row.role !== 'primary' && h('span.badge', {}, row.role),
  scene?.dirty && dirtyDot(),
  h('span.hint', {}, row.size.toLocaleString()),
  lockable && iconButton(scene.locked ? 'locked' : 'unlocked', `${scene.locked ? 'Unlock' : 'Lock'} ${row.name}`,
    () => toggleLock(scene), { class: { on: scene.locked } }));
}

function entityRow(row, toggle) {
  const scene = sceneAt(row.scene);
  const element = h('.row', {
    class: { ghost: scene?.role === 'base' || scene?.locked, inactive: !row.active, member: row.member },
    'aria-level': row.depth + 2,
    draggable: scene?.locked === false,
    onclick: () => select(row.guid),
    ondblclick: event => event.target.closest('button') || select(row.guid, 'frame'),
    ondragstart: event => {
      dragged = row;
      event.dataTransfer.setData('text/plain', row.guid);
    },
    ondragend: () => dragged = null,
  },
  twisty(row, toggle),
  icon(row.instance ? 'prefab' : 'entity'),
  h('span.name', { class: { unnamed: !row.name } }, row.name || 'unnamed'),
  row.under && h('span.hint', {}, `in ${row.under}`));
  element.style.paddingLeft = `${INDENT * (1 + Math.min(row.depth, DEEPEST_INDENT))}px`;
  return element;
}

/** On an entity, the dragged one becomes its child; on a scene's heading, a root of that scene. */
function acceptDrops(element, row) {
  element.ondragover = event => {
    if (dragged && dragged.guid !== row.guid && sceneAt(row.scene)) {
      event.preventDefault();
      element.classList.add('target');
    }
  };
  element.ondragleave = () => element.classList.remove('target');
  element.ondrop = event => {
    event.preventDefault();
    element.classList.remove('target');
    if (row.guid || row.scene === dragged.scene) {
      reparent(dragged.guid, row.guid ?? '');
    } else {
      moveToScene(dragged, row.scene);
    }
    dragged = null;
  };
}
