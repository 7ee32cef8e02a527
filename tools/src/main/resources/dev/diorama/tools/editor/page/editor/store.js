// What the panels share, and how they hear that it has changed.
import { get } from './api.js';
import { commitTyping } from './dom.js';

export const state = {
  connected: true,
  /** @type {Record<string, Trait>} */
  schema: {},
  /** @type {Asset[]} */
  assets: [],
  /** @type {Status} */
  status: { revision: 0, mode: 'stopped', headless: true, undo: null, redo: null, tabs: [], scenes: [], notices: [], recovery: [] },
  /** The live tab's id. */
  tab: 0,
  /** Grows whenever the world may look different. */
  frame: 0,
  /** @type {string[]} The selected entities' guids, the latest last. */
  selected: [],
  /** With no entity selected, the path of the scene that the inspector shows. */
  selectedScene: '',
  /** @type {Details | null} */
  details: null,
  /** Whether the details are still those of an earlier selection. */
  selecting: false,
  /** The id of the drag under way, whose edits undo as one. */
  gesture: '',
};

/** @typedef {keyof typeof state} Key */

/** @type {{keys: Key[], listener: () => unknown}[]} */
const listeners = [];

/** @type {(keys: Key[], listener: () => unknown) => unknown} */
export const watch = (keys, listener) => listeners.push({ keys, listener });

/** @param {Partial<typeof state>} changes */
export function update(changes) {
  const changed = /** @type {Key[]} */ (Object.keys(changes)).filter(key => state[key] !== changes[key]);
  Object.assign(state, changes);
  for (const { keys, listener } of listeners) {
    if ((state.tab || keys.includes('connected')) && keys.some(key => changed.includes(key))) {
      listener();
    }
  }
}

export const isLive = () => state.status.mode !== 'stopped';
export const liveTab = () => /** @type {Tab} */ (state.status.tabs.find(tab => tab.live));
export const primaryScene = () => /** @type {Scene} */ (state.status.scenes.find(scene => scene.role === 'primary'));

/** @param {string} path */
export const sceneAt = path => state.status.scenes.find(scene => scene.path === path);

/** @param {Details} details */
export const isEditable = details => details.authored && details.selection.every(({ scene }) => sceneAt(scene)?.locked === false);

let lastAsked = 0;
let lastHeard = 0;

export async function sync() {
  const asked = ++lastAsked;
  /** @type {Status} */
  const status = await get('status');
  const tab = status.tabs.find(each => each.live)?.id;
  // A question is about the level that was shown when it was asked.
  if (asked < lastHeard || (tab !== state.tab && document.querySelector('dialog[open]'))) {
    return;
  }
  lastHeard = asked;
  if (tab !== state.tab) {
    commitTyping();
  }
  if (!state.connected || tab !== state.tab || status.revision !== state.status.revision) {
    update({ status, tab, frame: state.frame + 1 });
  } else if (isLive() && !document.hidden) {
    update({ frame: state.frame + 1 });
  }
}
