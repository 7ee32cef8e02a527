// Choosing an entity, a file of the project or a trait. Each resolves to undefined if the user cancels.
import { get, post } from './api.js';
import { pick } from './dialogs.js';
import { state, update } from './store.js';

const MAX_OPTIONS = 200;

/** @import { Option } from './dialogs.js' */

/** @type {Option} */
const NONE = { value: '', label: 'None', icon: 'close' };

/** @type {(text: string, typed: string) => boolean} */
const matches = (text, typed) => text.toLowerCase().includes(typed.toLowerCase());

/** @param {string} path */
export const fileName = path => path.replace(/.*\//, '').replace(/(\.scene|\.prefab)?\.json$/, '');

export function pickEntity() {
  return pick('Choose an entity', async search => {
    const toggled = state.status.scenes.filter(scene => scene.role === 'base').map(scene => scene.path);
    /** @type {Outline} */
    const { rows } = await post('outline', { search, toggled, count: MAX_OPTIONS });
    /** @type {Option[]} */
    const options = rows.filter(row => row.guid).map(({ guid = '', ...row }) => ({
      value: guid,
      label: row.name || guid,
      hint: row.label || row.under || fileName(row.scene),
      icon: row.instance ? 'prefab' : 'entity',
    }));
    return search ? options : [NONE, ...options];
  });
}

/**
 * Resolves to the asset's guid or path, as "by" says. A field may also hold a URL, which "typed" admits.
 * @param {string} title
 * @param {string | string[]} type
 * @param {{by?: 'guid' | 'path', none?: boolean, typed?: boolean, except?: string[]}} options
 */
export async function pickAsset(title, type, { by = 'guid', none = false, typed = false, except = [] } = {}) {
  update({ assets: await get('assets') });
  const ofType = state.assets.filter(asset => [type].flat().includes(asset.type) && !except.includes(asset.path));
  // A game's own kinds of asset have no file extension that tells them.
  const candidates = ofType.length || !typed ? ofType : state.assets;
  return pick(title, text => [
    ...(none && !text ? [NONE] : []),
    ...candidates.filter(asset => matches(asset.path, text) || asset.guid === text).slice(0, MAX_OPTIONS).map(asset => ({
      value: asset[by],
      label: fileName(asset.path),
      hint: asset.path,
      icon: /** @type {const} */ (['scene', 'prefab']).find(name => name === asset.type),
    })),
    ...(typed && text ? [{ value: text, label: text, hint: 'Use as typed' }] : []),
  ]);
}

/** @param {string[]} held */
export function pickTrait(held) {
  const unavailable = ['PrefabInstance', 'Transient', ...held];
  return pick('Add a trait', text => [
    ...Object.entries(state.schema)
      .filter(([name]) => !unavailable.includes(name) && matches(name, text))
      .map(([name, { doc }]) => ({ value: name, label: name, hint: doc })),
    ...(text && !Object.hasOwn(state.schema, text) ? [{ value: text, label: text, hint: 'Not in the schema: edit as JSON' }] : []),
  ]);
}
