// Sends actions to the editor, one after another, and shows what it refuses.
import { post, Refusal } from './api.js';
import { ask, toast } from './dialogs.js';
import { h } from './dom.js';
import { fileName, pickAsset } from './pickers.js';
import { sceneAt, select, state, sync, update } from './store.js';

let queue = Promise.resolve();

/** Resolves to the reply, or to undefined after showing the refusal. One whose code is expected resolves to {refused}. */
export function act(action, fields = {}, expected = undefined) {
  queue = queue.then(async () => {
    try {
      const reply = await post('do', { action, ...fields });
      await sync();
      return reply;
    } catch (failure) {
      if (expected && failure.code === expected) {
        return { refused: true };
      }
      toast(failure instanceof Refusal ? failure.message : 'The dev server does not answer.', 'error');
      return undefined;
    }
  });
  return queue;
}

let latest = null;

/** One move of a drag. Only the newest waits to be sent, and all of them up to endGesture undo as one. */
export function actDuringGesture(action, fields) {
  update({ gesture: state.gesture || crypto.randomUUID() });
  const waiting = latest?.gesture === state.gesture;
  if (waiting) {
    Object.assign(latest, fields);
    return;
  }
  const move = latest = { action, ...fields, gesture: state.gesture };
  queue = queue.then(async () => {
    latest = latest === move ? null : latest;
    await post('do', move).then(sync).catch(failure => toast(failure.message, 'error'));
  });
}

export async function endGesture() {
  const sent = queue;
  update({ gesture: '' });
  await sent;
}

async function make(action, fields) {
  const reply = await act(action, fields);
  if (reply?.made) {
    await select(reply.made, 'reveal');
  }
}

const chosenScene = () => state.details?.scene ?? state.selectedScene;

export const addEntity = (parent = '') => make('addEntity', { name: 'Entity', scene: chosenScene(), parent });
export const duplicate = () => state.selected && make('duplicate', { guid: state.selected });
export const remove = () => state.selected && act('delete', { guid: state.selected });

export async function placePrefab() {
  const prefab = await pickAsset('Place a prefab', 'prefab', { by: 'path' });
  if (prefab) {
    await make('placePrefab', { prefab, scene: chosenScene() });
  }
}

export async function reparent(guid, parent) {
  if (await act('reparent', { guid, parent })) {
    await select(guid, 'reveal');
  }
}

/** Promotes or demotes a subtree, once the user has seen which other scenes that affects. */
export async function moveToScene({ guid, name, scene: from }, scene) {
  const scan = await act('scanMove', { guid, scene });
  if (!scan) {
    return;
  }
  const verb = sceneAt(scene).role === 'base' ? 'Promote' : sceneAt(from).role === 'base' ? 'Demote' : 'Move';
  const effects = [
    ['These scenes will gain it:', scan.gaining],
    ['These scenes will lose it:', scan.losing],
    ['These already hold one of its guids, and will not load their own copy:', scan.clashing],
    ['These could not be read, and may be affected too:', scan.unreadable],
  ].filter(([, paths]) => paths.length);
  const body = [
    h('p', {}, `It moves with its descendants from ${fileName(from)} to ${fileName(scene)}, and keeps its guids. The files change when you save.`),
    ...effects.flatMap(([text, paths]) => [h('p', {}, text), h('ul', {}, paths.map(path => h('li', {}, path)))]),
    !effects.length && h('p', {}, 'No other scene is affected.'),
  ];
  if (await ask(`${verb} ${name || guid}?`, body, [verb]) && await act('moveToScene', { guid, scene })) {
    await select(guid, 'reveal');
  }
}

export function toggleLock(scene) {
  if (scene.role === 'base') {
    return act('lockBase', { scene: scene.path, locked: !scene.locked });
  }
  const { id, locked } = sceneAt(scene.host).subscenes.find(each => each.path === scene.path);
  return scene.locked && !locked
    ? toast(`It is locked through ${sceneAt(scene.host).name}. Unlock that.`, 'error')
    : act('lockSubscene', { scene: scene.host, id, locked: !locked });
}
