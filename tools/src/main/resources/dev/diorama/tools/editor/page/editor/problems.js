// What validation finds in the scenes as they are now. A click goes to the entity.
import { coalesced, get } from './api.js';
import { h, icon, reconcile } from './dom.js';
import { fileName } from './pickers.js';
import { select, state, watch } from './store.js';

const QUIET_MILLIS = 400;

let timer = 0;
let lastMillis = 0;

const refresh = coalesced(async () => {
  const start = performance.now();
  const { items, total } = await get('problems');
  lastMillis = performance.now() - start;
  const count = document.getElementById('problem-count');
  count.textContent = total > items.length ? `${items.length} of ${total.toLocaleString()}` : total;
  count.dataset.severity = items[0]?.severity ?? '';
  reconcile(document.getElementById('problem-list'), total
    ? items.map((item, key) => ({ key, look: item, build: () => problemRow(item) }))
    : [{ key: 'none', build: () => h('p.help', {}, 'Validation finds nothing wrong.') }]);
});

function problemRow({ severity, code, message, file, line, guid, name }) {
  return h(`button.problem.${severity}`, { disabled: !guid, onclick: () => select(guid, 'reveal', 'frame') },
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
