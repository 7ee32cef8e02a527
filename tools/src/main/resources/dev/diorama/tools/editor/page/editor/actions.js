// What the user can do with entities, with the questions that it raises.
import { get } from './api.js';
import { ask, askText, toast } from './dialogs.js';
import { commitTyping, h } from './dom.js';
import { fileName, pickAsset } from './pickers.js';
import { act } from './requests.js';
import { chosen, select } from './selection.js';
import { sceneAt, state, update } from './store.js';

/**
 * Selects what an action makes, at once, so that whatever is typed next goes there.
 * @type {(action: string, fields: Record<string, unknown>) => Promise<void>}
 */
function make(action, fields) {
  commitTyping();
  return select(act(action, fields).then(reply => reply?.made), 'reveal');
}

const chosenScene = () => sceneAt(state.details?.scene ?? state.selectedScene)?.path ?? '';
const hasSelection = () => state.selecting || state.details;

/** @param {string | Promise<string | undefined>} parent */
export const addEntity = (parent = '') => make('addEntity', { name: 'Entity', scene: chosenScene(), parent });
export const duplicate = () => hasSelection() && make('duplicate', { guids: chosen() });
export const remove = () => hasSelection() && act('delete', { guids: chosen() });
export const copy = async () => hasSelection() && await act('copy', { guids: chosen() }) && toast('Copied.');
export const paste = () => make('paste', { scene: chosenScene() });

export async function placePrefab() {
  const fields = { tab: state.tab, scene: chosenScene() };
  const prefab = await pickAsset('Place a prefab', 'prefab', { by: 'path' });
  if (prefab) {
    await make('placePrefab', { ...fields, prefab });
  }
}

/** @type {(guid: string, name: string) => Promise<void>} */
export async function makePrefab(guid, name) {
  const suggestion = name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-');
  const typed = await askText('Make a prefab', 'Name under prefabs/, or a path in the project. The file is written now.', suggestion, 'Make');
  if (typed && await act('makePrefab', { guid, name: typed })) {
    update({ assets: await get('assets') });
  }
}

/**
 * Runs an action that keeps world poses, and asks first where it cannot.
 * @type {(action: string, fields: {guids: string[]} & Record<string, unknown>) => Promise<void>}
 */
export async function rearrange(action, fields) {
  const named = { tab: state.tab, ...fields };
  let reply = await act(action, named, 'pose-changes');
  if (reply?.refused) {
    const agreed = await ask('The pose cannot be kept', reply.refused, ['Move anyway'], { dangerous: ['Move anyway'] });
    reply = agreed && await act(action, { ...named, anyway: true });
  }
  if (reply) {
    await select(fields.guids, 'reveal');
  }
}

/**
 * Promotes or demotes subtrees, once the user has seen which other scenes that affects.
 * @type {(moving: {guids: string[], name: string, from: string}, scene: string) => Promise<void>}
 */
export async function moveToScene({ guids, name, from }, scene) {
  const { tab } = state;
  const verb = sceneAt(scene)?.role === 'base' ? 'Promote' : sceneAt(from)?.role === 'base' ? 'Demote' : 'Move';
  /** @type {Record<string, string[]> | undefined} */
  const scan = await act('scanMove', { guids, scene });
  if (!scan) {
    return;
  }
  const effects = Object.entries({
    'These scenes will gain it:': scan.gaining,
    'These scenes will lose it:': scan.losing,
    'These already hold one of its guids, and will not load their own copy:': scan.clashing,
    'These could not be read, and may be affected too:': scan.unreadable,
  }).filter(([, paths]) => paths.length);
  const body = [
    h('p', {}, `It moves with its descendants from ${fileName(from)} to ${fileName(scene)}, and keeps its guids. The files change when you save.`),
    ...effects.flatMap(([text, paths]) => [h('p', {}, text), h('ul', {}, paths.map(path => h('li', {}, path)))]),
    !effects.length && h('p', {}, 'No other scene is affected.'),
  ];
  if (await ask(`${verb} ${guids.length > 1 ? `${guids.length} entities` : name || guids[0]}?`, body, [verb])) {
    await rearrange('moveToScene', { tab, guids, scene });
  }
}

/** @param {Scene} scene */
export function toggleLock(scene) {
  const host = sceneAt(scene.host);
  const listed = host?.subscenes.find(each => each.path === scene.path);
  if (!host || !listed) {
    return act('lockBase', { scene: scene.path, locked: !scene.locked });
  }
  return scene.locked && !listed.locked
    ? toast(`It is locked through ${host.name}. Unlock that.`, 'error')
    : act('lockSubscene', { scene: scene.host, id: listed.id, locked: !listed.locked });
}
