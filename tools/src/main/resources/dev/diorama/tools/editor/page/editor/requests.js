// Sends actions to the editor, one after another, and shows what it refuses.
import { post, Refusal } from './api.js';
import { toast } from './dialogs.js';
import { state, sync, update } from './store.js';

const CHANGES_TAB = ['activate', 'open', 'newTab'];

/** How many of those are under way. What the user does meanwhile is meant for the tab that comes. */
let switches = 0;

/** @type {Promise<any>} */
let queue = Promise.resolve();

/**
 * Resolves to the reply, or to undefined after showing the refusal.
 * @param {string} action
 * @param {Record<string, unknown>} fields each may be a promise. The tab is the one that is shown now, unless they name one
 * @param {string} [expected] the code of a refusal that resolves to {refused: message} instead
 * @returns {Promise<any>}
 */
export function act(action, fields = {}, expected = undefined) {
  const shown = switches ? undefined : state.tab;
  const switching = Number(CHANGES_TAB.includes(action));
  switches += switching;
  queue = queue.then(async () => {
    try {
      const known = await Promise.all(Object.entries(fields).map(async ([key, value]) => [key, await value]));
      const reply = await post('do', { action, tab: shown ?? state.tab, ...Object.fromEntries(known) });
      if (reply.remark) {
        toast(reply.remark, 'error');
      }
      await sync();
      return reply;
    } catch (failure) {
      if (failure instanceof Refusal && expected && failure.code === expected) {
        return { refused: failure.message };
      }
      toast(failure instanceof Refusal ? failure.message : 'The dev server does not answer.', 'error');
      return undefined;
    } finally {
      switches -= switching;
    }
  });
  return queue;
}

/** @type {Record<string, unknown> | null} The move of a drag that has yet to be sent. */
let waiting = null;
let gestureTab = 0;

/**
 * One move of a drag. Only the newest waits to be sent, and all of them up to endGesture undo as one.
 * @type {(action: string, fields: Record<string, unknown>) => void}
 */
export function actDuringGesture(action, fields) {
  if (!state.gesture) {
    gestureTab = state.tab;
    update({ gesture: crypto.randomUUID() });
  }
  if (waiting?.gesture === state.gesture) {
    Object.assign(waiting, fields);
    return;
  }
  const move = waiting = { ...fields, tab: gestureTab, gesture: state.gesture };
  queue = queue.then(() => {
    waiting = waiting === move ? null : waiting;
  });
  act(action, move);
}

export async function endGesture() {
  const sent = queue;
  update({ gesture: '' });
  await sent;
}

/** Takes back the drag that is under way. */
export async function cancelGesture() {
  if (state.gesture) {
    act('cancel', { tab: gestureTab, gesture: state.gesture });
  }
  await endGesture();
}
