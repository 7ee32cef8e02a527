// The keys that work anywhere on the page.
import { copy, duplicate, paste, remove } from './actions.js';
import { openScene, saveAll, saveAs } from './documents.js';
import { commitTyping } from './dom.js';
import { act } from './requests.js';
import { select } from './selection.js';
import { state } from './store.js';

/** @typedef {Record<string, (() => unknown) | undefined>} Keys */

/** @param {string} selector */
const selectText = selector => /** @type {HTMLInputElement | null} */ (document.querySelector(selector))?.select();

/**
 * A field that is being typed in counts first.
 * @param {() => unknown} action
 */
const committed = action => () => {
  commitTyping();
  action();
};

/** @type {Keys} */
const ANYWHERE = {
  'mod+s': committed(saveAll),
  'mod+shift+s': committed(saveAs),
  'mod+o': committed(openScene),
  'mod+d': duplicate,
  'mod+f': () => selectText('#search'),
  f2: () => selectText('#inspector .entity-name textarea'),
};

/** @type {Keys} */
const UNLESS_TYPING = {
  'mod+z': () => act('undo'),
  'mod+shift+z': () => act('redo'),
  'mod+y': () => act('redo'),
};

/** @type {Keys} */
const OUTSIDE_FIELDS = {
  escape: () => select([]),
  f: () => document.dispatchEvent(new Event('frame')),
  'mod+c': copy,
  'mod+v': paste,
};

/** @type {Keys} */
const OUTSIDE_INSPECTOR = {
  delete: remove,
  backspace: remove,
};

/** @type {(chord: string, target: Element) => (() => unknown) | undefined} */
function actionOf(chord, target) {
  const inField = target.matches('input, textarea, select');
  const inInspector = Boolean(target.closest('#inspector'));
  const hasOwnUndo = target.matches('[data-busy]') || (inField && !inInspector);
  const copiesText = chord === 'mod+c' && Boolean(String(getSelection()));
  return ANYWHERE[chord]
    ?? (hasOwnUndo ? undefined : UNLESS_TYPING[chord])
    ?? (inField || copiesText ? undefined : OUTSIDE_FIELDS[chord])
    ?? (inField || inInspector ? undefined : OUTSIDE_INSPECTOR[chord]);
}

export function startKeys() {
  document.addEventListener('keydown', event => {
    const chord = `${event.ctrlKey || event.metaKey ? 'mod+' : ''}${event.shiftKey ? 'shift+' : ''}${event.key?.toLowerCase()}`;
    const action = actionOf(chord, /** @type {Element} */ (event.target));
    if (action && state.tab && !event.altKey && !event.defaultPrevented && !document.querySelector('dialog')) {
      event.preventDefault();
      action();
    }
  });
}
