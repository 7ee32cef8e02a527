// What the inspector shows of a scene: its base and its subscenes.
import { reloadScene } from './documents.js';
import { dirtyDot, h, icon, iconButton } from './dom.js';
import { fileName, pickAsset } from './pickers.js';
import { act } from './requests.js';
import { liveTab, state } from './store.js';

/** @param {Scene} scene */
export function sceneSettings(scene) {
  const { prefab } = liveTab();
  const basePath = state.assets.find(asset => asset.guid === scene.base)?.path;
  const untitled = scene.role === 'primary' && liveTab().untitled;
  return [{
    key: 'scene',
    look: [scene, basePath, untitled, prefab],
    build: () => h('.scene-settings', {},
      h('.scene-head', {}, icon('scene'), h('h2.name', {}, scene.name), scene.dirty && dirtyDot(),
        scene.dirty && !untitled && !prefab && h('button', { onclick: () => reloadScene(scene.path) }, 'Reload from disk')),
      h('.place', {}, h('.guid', {}, untitled ? 'Not saved yet' : prefab || scene.path)),
      !prefab && baseSection(scene, basePath),
      !prefab && subsceneSection(scene),
      h('p.help', {}, 'Select an entity in the hierarchy or the view to see its traits.')),
  }];
}

/** @type {(scene: Scene, basePath?: string) => HTMLElement} */
function baseSection(scene, basePath) {
  const choose = async () => {
    const base = await pickAsset('Build on', 'scene', { by: 'path', none: true, except: [scene.path] });
    if (base !== undefined) {
      await act('setBase', { base });
    }
  };
  const classes = { empty: !scene.base, missing: scene.base && !basePath };
  return h('fieldset.trait', {},
    h('.trait-head', { title: 'A scene that loads under this one, and that other levels can share' }, h('h3', {}, 'Base scene')),
    h('.fields', {}, h('.reference.wide', {},
      h('button', { 'aria-label': 'Base scene', disabled: scene.role !== 'primary', class: classes, onclick: choose },
        h('span.name', {}, basePath ? fileName(basePath) : scene.base || 'None')),
      basePath && iconButton('go', 'Open the base in a tab', () => act('open', { scene: basePath })))));
}

/** @param {Scene} scene */
function subsceneSection({ path: scene, subscenes, locked }) {
  const add = async () => {
    const path = await pickAsset('Add a subscene', 'scene', { by: 'path', except: [scene, ...subscenes.map(each => each.path)] });
    if (path) {
      await act('addSubscene', { scene, path });
    }
  };
  /** @type {(subscene: {id: string, loaded: boolean}) => (event: Event) => void} */
  const toggleLoaded = ({ id, loaded }) => event => {
    // The box follows the server, which may refuse.
    event.preventDefault();
    act('loadSubscene', { scene, id, loaded: !loaded });
  };
  return h('fieldset.trait', { disabled: locked },
    h('.trait-head', { title: 'Scenes that load and unload with this one' }, h('h3', {}, 'Subscenes')),
    h('.fields', {}, h('.list.wide', {},
      subscenes.map(each => h('.item', {},
        h('label.subscene', { title: each.path },
          h('input', { type: 'checkbox', checked: each.loaded, 'aria-label': `Load ${each.id}`, onclick: toggleLoaded(each) }),
          h('span.name', {}, each.id)),
        iconButton(each.locked ? 'locked' : 'unlocked', `${each.locked ? 'Unlock' : 'Lock'} the subscene ${each.id}`,
          () => act('lockSubscene', { scene, id: each.id, locked: !each.locked }), { class: { on: each.locked } }),
        iconButton('close', `Remove the subscene ${each.id}`, () => act('removeSubscene', { scene, id: each.id })))),
      h('button.quiet', { onclick: add }, icon('add'), 'Add a subscene'))));
}
