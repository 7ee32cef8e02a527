// The top bar and the tabs.
import { closeTab, openScene, saveAll, saveAs } from './documents.js';
import { byId, dirtyDot, h, icon, iconButton } from './dom.js';
import { reconcile } from './reconcile.js';
import { act } from './requests.js';
import { select } from './selection.js';
import { liveTab, state, watch } from './store.js';

const MODES = { stopped: 'Editing', playing: 'Playing', paused: 'Paused' };

/** @type {(key: unknown, look: unknown, build: () => HTMLElement) => import('./reconcile.js').Item} */
const item = (key, look, build) => ({ key, look, build });

/** @type {(name: import('./dom.js').Icon | '', label: string, title: string, onclick: () => unknown) => HTMLElement} */
const textButton = (name, label, title, onclick) => h('button.quiet', { title, onclick: () => onclick() }, name && icon(name), label);

function draw() {
  const { mode, headless, undo, redo, tabs } = state.status;
  document.body.dataset.mode = mode;
  document.title = `${liveTab().dirty ? '• ' : ''}${liveTab().name} – Diorama`;
  reconcile(byId('file-tools'), [
    item('open', 0, () => textButton('open', 'Open', 'Open a scene or a prefab (Ctrl+O)', openScene)),
    item('save', 0, () => textButton('save', 'Save', 'Save every dirty scene of this tab (Ctrl+S)', saveAll)),
    item('saveAs', 0, () => textButton('', 'Save as…', 'Save under another name (Ctrl+Shift+S)', saveAs)),
    item('rule', 0, () => h('span.rule')),
    item('undo', undo, () => iconButton('undo', 'Undo', () => act('undo'), { disabled: !undo, title: `Undo ${undo ?? ''} (Ctrl+Z)` })),
    item('redo', redo, () => iconButton('redo', 'Redo', () => act('redo'), { disabled: !redo, title: `Redo ${redo ?? ''} (Ctrl+Shift+Z)` })),
  ]);
  reconcile(byId('play-tools'), [
    item('play', mode, () => iconButton('play', 'Play', () => act('play'), {
      disabled: mode === 'playing',
      title: headless ? 'Play. There are no systems to run unless the dev server is inside the game.' : 'Play',
    })),
    item('pause', mode, () => iconButton('pause', 'Pause', () => act('pause'), { disabled: mode !== 'playing' })),
    item('stop', mode, () => iconButton('stop', 'Stop', () => act('stop'), { disabled: mode === 'stopped' })),
    item('mode', mode, () => h('span.mode', {}, MODES[mode])),
  ]);
  reconcile(byId('tabs'), [
    ...tabs.map(tab => item(tab.id, tab, () => tabElement(tab))),
    item('new', 0, () => iconButton('add', 'New scene', () => act('newTab'))),
  ]);
}

/** @param {Tab} tab */
function tabElement(tab) {
  const activate = () => {
    if (!tab.live) {
      select([]);
    }
    act('activate', { tab: tab.id });
  };
  return h('.tab', {
    role: 'tab',
    tabIndex: 0,
    'aria-selected': tab.live,
    class: { untitled: tab.untitled },
    title: tab.untitled ? 'Not saved yet' : tab.prefab || tab.path,
    onclick: activate,
    onkeydown: event => {
      if (event.key === 'Enter' && event.target === event.currentTarget) {
        activate();
      }
    },
    onauxclick: event => event.button === 1 && closeTab(tab),
  },
  icon(tab.prefab ? 'prefab' : 'scene'),
  h('span.name', {}, tab.name),
  tab.dirty && dirtyDot(),
  iconButton('close', `Close ${tab.name}`, () => closeTab(tab)));
}

export function startToolbar() {
  watch(['status'], draw);
}
