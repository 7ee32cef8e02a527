// What validation finds in the scenes as they are now. A click goes to the entity.
import { coalesced, get } from './api.js';
import { byId, h, icon } from './dom.js';
import { fileName } from './pickers.js';
import { reconcile } from './reconcile.js';
import { select } from './selection.js';
import { state, watch } from './store.js';

const QUIET_MILLIS = 400;

let timer = 0;
let lastMillis = 0;

const refresh = coalesced(async () => {
  const start = performance.now();
  /** @type {{items: Finding[], total: number}} */
  const { items, total } = await get('problems');
  lastMillis = performance.now() - start;
  const count = byId('problem-count');
  count.textContent = total > items.length ? `${items.length} of ${total.toLocaleString()}` : String(total);
  count.dataset.severity = items[0]?.severity ?? '';
  reconcile(byId('problem-list'), total
    ? items.map((item, key) => ({ key, look: item, build: () => problemRow(item) }))
    : [{ key: 'none', build: () => h('p.help', {}, 'Validation finds nothing wrong.') }]);
});

/** @param {Finding} finding */
function problemRow({ severity, code, message, file, line, guid, name }) {
  return h(`button.problem.${severity}`, { disabled: !guid, onclick: () => select([guid], 'reveal', 'frame') },
    icon(severity),
    h('span.where', { title: file }, guid ? name || guid : `${fileName(file)}${line ? `:${line}` : ''}`),
    h('span.text', {}, message),
    h('span.code', {}, code));
}

export function startProblems() {
  // The longer validation takes, the longer it waits for a pause in the editing.
  watch(['status', 'gesture'], () => {
    clearTimeout(timer);
    timer = state.gesture ? 0 : setTimeout(refresh, QUIET_MILLIS + 2 * lastMillis);
  });
}
