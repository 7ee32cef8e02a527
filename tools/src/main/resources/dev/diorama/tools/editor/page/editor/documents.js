// Opening, saving and closing scenes, with the questions that those raise.
import { ask, askText, toast } from './dialogs.js';
import { pickAsset } from './pickers.js';
import { act } from './requests.js';
import { liveTab, state } from './store.js';

export async function openScene() {
  const scene = await pickAsset('Open a scene or a prefab', ['scene', 'prefab'], { by: 'path' });
  if (scene) {
    await act('open', { scene });
  }
}

/**
 * Saves every dirty scene of a tab, reports each, and resolves to whether all were written.
 * @param {Tab} tab
 * @param {{overwrite: string[], reformat: string[]}} consent
 * @returns {Promise<boolean>}
 */
export async function saveAll(tab = liveTab(), consent = { overwrite: [], reformat: [] }) {
  /** @type {SaveResult[] | undefined} */
  const files = (await act('saveAll', { tab: tab.id, ...consent }))?.files;
  if (!files) {
    return false;
  }
  files.filter(file => file.outcome === 'saved').forEach(file => toast(`Saved ${file.path}`, 'success'));
  const stuck = files.find(file => file.outcome !== 'saved' && file.outcome !== 'skipped');
  if (!files.length) {
    toast('Nothing to save.');
  }
  if (!stuck || await unstick(stuck, consent)) {
    return !stuck || !state.status.tabs.find(each => each.id === tab.id)?.dirty || saveAll(tab, consent);
  }
  files.filter(file => file.outcome !== 'saved').forEach(file => toast(`Not saved: ${file.path}. ${file.message}`, 'error'));
  return false;
}

/** @type {(file: SaveResult, consent: {overwrite: string[], reformat: string[]}) => Promise<unknown>} */
async function unstick({ path, outcome }, { overwrite, reformat }) {
  switch (outcome) {
    case 'untitled':
      return saveAs(state.status.tabs.find(tab => tab.path === path));
    case 'conflict':
      return await confirmOverwrite(`${path} has changed on disk since you opened it.`, path) && overwrite.push(path);
    case 'handwritten':
      return await confirmRewrite(path) && reformat.push(path);
    default:
      return false;
  }
}

/** @type {(why: string, path: string) => Promise<unknown>} */
function confirmOverwrite(why, path) {
  const loss = path.endsWith('.prefab.json') ? 'Where you have both changed a field, your value would win.' : 'What it holds now would be lost.';
  return ask('Overwrite the file?', `${why} ${loss}`, ['Overwrite'], { dangerous: ['Overwrite'] });
}

/** @param {string} path */
const confirmRewrite = path => ask('Rewrite a hand-written file?',
  `${path} is not in the form that Diorama writes. Saving keeps its data, but changes its layout and spells out its defaults, so its diff`
  + ' will be long this once.', ['Rewrite']);

export async function saveAs({ id: tab, name } = liveTab()) {
  const scene = await askText(`Save ${name} as`, 'Name under scenes/, or a path in the project', name, 'Save');
  let reply = scene && await act('saveAs', { tab, scene }, 'file-exists');
  if (reply?.refused) {
    reply = await confirmOverwrite(`${scene} exists.`, scene ?? '') && await act('saveAs', { tab, scene, overwrite: true });
  }
  if (reply) {
    toast(`Saved ${state.status.tabs.find(each => each.id === tab)?.path}`, 'success');
  }
  return Boolean(reply);
}

/** @param {Tab} tab */
export async function closeTab(tab) {
  if (!(await act('closeTab', { tab: tab.id }, 'unsaved-edits'))?.refused) {
    return;
  }
  const choice = await ask(`Close ${tab.name}?`, 'It has unsaved edits.', ['Discard', 'Save'], { dangerous: ['Discard'] });
  if (choice === 'Discard' || (choice === 'Save' && await saveAll(tab))) {
    await act('closeTab', { tab: tab.id, discard: choice === 'Discard' });
  }
}

/** @param {string} scene */
export async function reloadScene(scene) {
  if (await ask('Reload from disk?', `Your unsaved edits to ${scene} would be lost.`, ['Reload'], { dangerous: ['Reload'] })) {
    await act('reload', { scene });
  }
}
