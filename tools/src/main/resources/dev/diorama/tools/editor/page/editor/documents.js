// Opening, saving and closing scenes, with the questions that those raise.
import { act } from './actions.js';
import { ask, askText, toast } from './dialogs.js';
import { pickAsset } from './pickers.js';
import { liveTab } from './store.js';

export async function openScene() {
  const scene = await pickAsset('Open a scene', 'scene', { by: 'path' });
  if (scene) {
    await act('open', { scene });
  }
}

/** Saves every dirty scene of the live tab, reports each, and resolves to whether all were written. */
export async function saveAll(overwrite = []) {
  const { files } = await act('saveAll', { overwrite }) ?? {};
  if (!files) {
    return false;
  }
  files.filter(file => file.outcome === 'saved').forEach(file => toast(`Saved ${file.path}`, 'success'));
  const stuck = files.find(file => file.outcome !== 'saved');
  if (!files.length) {
    toast('Nothing to save.');
  }
  if (!stuck || await unstick(stuck, overwrite)) {
    return !stuck || !liveTab().dirty || saveAll(overwrite);
  }
  files.filter(file => file.outcome !== 'saved').forEach(file => toast(`Not saved: ${file.path}. ${file.message}`, 'error'));
  return false;
}

async function unstick({ path, outcome }, overwrite) {
  if (outcome === 'untitled') {
    return saveAs();
  }
  const agreed = outcome === 'conflict' && await confirmOverwrite(`${path} has changed on disk since you opened it.`);
  return agreed && overwrite.push(path);
}

const confirmOverwrite = why =>
  ask('Overwrite the file?', `${why} What it holds now would be lost.`, ['Overwrite'], { dangerous: ['Overwrite'] });

export async function saveAs() {
  const scene = await askText('Save as', 'Name under scenes/, or a path in the project', liveTab().name, 'Save');
  let reply = scene && await act('saveAs', { scene }, 'file-exists');
  if (reply?.refused) {
    reply = await confirmOverwrite(`${scene} exists.`) && await act('saveAs', { scene, overwrite: true });
  }
  if (reply) {
    toast(`Saved ${liveTab().path}`, 'success');
  }
  return Boolean(reply);
}

export async function closeTab({ id: tab, name }) {
  if (!(await act('closeTab', { tab }, 'unsaved-edits'))?.refused) {
    return;
  }
  const choice = await ask(`Close ${name}?`, 'It has unsaved edits.', ['Discard', 'Save'], { dangerous: ['Discard'] });
  if (choice === 'Discard' || (choice === 'Save' && await act('activate', { tab }) && await saveAll())) {
    await act('closeTab', { tab, discard: choice === 'Discard' });
  }
}

export async function reloadScene(scene) {
  if (await ask('Reload from disk?', `Your unsaved edits to ${scene} would be lost.`, ['Reload'], { dangerous: ['Reload'] })) {
    await act('reload', { scene });
  }
}
