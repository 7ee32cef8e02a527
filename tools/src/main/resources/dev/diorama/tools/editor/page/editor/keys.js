// The keys that work anywhere on the page.
import { act, duplicate, remove } from './actions.js';
import { openScene, saveAll, saveAs } from './documents.js';
import { select, state } from './store.js';

const rename = () => document.querySelector('#inspector .entity-name input')?.select();

/** A field that is being typed in counts first. */
const committed = action => () => {
  document.activeElement.blur();
  action();
};

const ANYWHERE = {
  'mod+s': committed(saveAll),
  'mod+shift+s': committed(saveAs),
  'mod+o': committed(openScene),
  'mod+d': committed(duplicate),
  'mod+f': () => document.getElementById('search').select(),
};

const UNLESS_TYPING = {
  'mod+z': () => act('undo'),
  'mod+shift+z': () => act('redo'),
  'mod+y': () => act('redo'),
};

const OUTSIDE_FIELDS = {
  delete: remove,
  backspace: remove,
  escape: () => select(''),
  f: () => document.dispatchEvent(new Event('frame')),
  f2: rename,
};

export function startKeys() {
  document.addEventListener('keydown', event => {
    const { target } = event;
    const chord = `${event.ctrlKey || event.metaKey ? 'mod+' : ''}${event.shiftKey ? 'shift+' : ''}${event.key?.toLowerCase()}`;
    const action = ANYWHERE[chord]
      ?? (target.matches('[data-busy]') ? undefined : UNLESS_TYPING[chord])
      ?? (target.matches('input, textarea, select') ? undefined : OUTSIDE_FIELDS[chord]);
    if (action && state.status && !event.altKey && !document.querySelector('dialog')) {
      event.preventDefault();
      action();
    }
  });
}
