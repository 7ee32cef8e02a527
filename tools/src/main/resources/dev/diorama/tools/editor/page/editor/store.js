// What the panels share, and how they hear that it has changed.
import { coalesced, get, getExact } from './api.js';

export const state = {
  connected: true,
  schema: {},
  assets: [],
  status: null,
  /** Grows whenever the world may look different. */
  frame: 0,
  /** The selected entity's guid, or empty. */
  selected: '',
  /** With no entity selected, the path of the scene that the inspector shows. */
  selectedScene: '',
  details: null,
  /** The id of the drag under way, whose edits undo as one. */
  gesture: '',
};

const listeners = [];

export function watch(keys, listener) {
  listeners.push({ keys, listener });
}

export function update(changes) {
  const changed = Object.keys(changes).filter(key => state[key] !== changes[key]);
  Object.assign(state, changes);
  for (const { keys, listener } of state.status ? listeners : listeners.filter(each => each.keys.includes('connected'))) {
    if (keys.some(key => changed.includes(key))) {
      listener();
    }
  }
}

export const isLive = () => Boolean(state.status) && state.status.mode !== 'stopped';
export const liveTab = () => state.status.tabs.find(tab => tab.live);
export const sceneAt = path => state.status.scenes.find(scene => scene.path === path);
export const primaryScene = () => state.status.scenes.find(scene => scene.role === 'primary');
export const isEditable = details => details.authored && sceneAt(details.scene)?.locked === false;

let lastAsked = 0;
let lastHeard = 0;

export async function sync() {
  const asked = ++lastAsked;
  const status = await get('status');
  if (asked < lastHeard) {
    return;
  }
  lastHeard = asked;
  if (!state.connected || status.revision !== state.status?.revision) {
    const otherTab = state.status && liveTab().id !== status.tabs.find(tab => tab.live).id;
    update({ status, frame: state.frame + 1, ...(otherTab && { selected: '', selectedScene: '', details: null }) });
  } else if (isLive() && !document.hidden) {
    update({ frame: state.frame + 1 });
  }
}

async function fetchDetails(guid) {
  const details = guid ? await getExact(`entity?guid=${encodeURIComponent(guid)}`) : {};
  if (guid === state.selected) {
    update({ details: details.guid ? details : null });
  }
}

/** Selects an entity. Panels scroll to it on the event "reveal", and the top view frames it on "frame". */
export async function select(guid, ...events) {
  update({ selected: guid, selectedScene: '' });
  await fetchDetails(guid);
  if (state.details?.guid === guid) {
    events.forEach(event => document.dispatchEvent(new Event(event)));
  }
}

export function selectScene(path) {
  update({ selected: '', selectedScene: path, details: null });
}

watch(['frame'], coalesced(() => fetchDetails(state.selected)));
