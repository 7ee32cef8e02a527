// Which entities are selected. An edit goes to what the user last chose, even before the server has said what that is.
import { coalesced, postExact } from './api.js';
import { commitTyping } from './dom.js';
import { state, update, watch } from './store.js';

/** @type {Promise<string[]>} */
let latest = Promise.resolve([]);

/** The guids that the user means now, once they are known. */
export const chosen = () => latest;

/** @param {Promise<string[]>} choice */
async function fetchDetails(choice) {
  const guids = await choice;
  const details = guids.length ? await postExact('details', { guids }) : {};
  if (choice === latest) {
    update({ details: details.guid ? details : null, selecting: false });
  }
}

/**
 * Selects entities. Panels scroll to the last on the event "reveal", and the top view frames it on "frame".
 * @param {string[] | Promise<string[] | undefined>} guids with no answer, the selection stays
 * @param {string[]} events
 */
export async function select(guids, ...events) {
  commitTyping();
  const before = latest;
  const choice = latest = Promise.resolve(guids).then(known => known ?? before, () => before);
  update({ selecting: true });
  const selected = await choice;
  if (choice === latest) {
    update({ selected, selectedScene: selected.length ? '' : state.selectedScene });
    await fetchDetails(choice).catch(console.warn);
  }
  if (choice === latest && state.details) {
    events.forEach(event => document.dispatchEvent(new Event(event)));
  }
}

/** @param {string} path */
export function selectScene(path) {
  select([]);
  update({ selectedScene: path, details: null, selecting: false });
}

/**
 * A selection with some entities added, or taken out if it has them all.
 * @type {(selected: string[], guids: string[]) => string[]}
 */
export function toggled(selected, guids) {
  const others = new Set(selected).difference(new Set(guids));
  return others.size + guids.length === selected.length ? [...others] : [...others, ...guids];
}

/** Resolves once the details are those of the selection as it now is. */
export const refreshDetails = () => fetchDetails(latest).catch(console.warn);

export function startSelection() {
  watch(['tab'], () => selectScene(''));
  watch(['frame'], coalesced(refreshDetails));
}
