// Which entities refer to the selected one.
import { coalesced, get } from './api.js';
import { h } from './dom.js';
import { reconcile } from './reconcile.js';
import { select } from './selection.js';
import { isLive, state, watch } from './store.js';

const LIVE_MILLIS = 1000;

export const referrerList = h('.referrers');

let lastFetch = 0;

const refresh = coalesced(async () => {
  lastFetch = performance.now();
  /** @type {{total: number, items: {guid: string, name: string, fields: string}[]}} */
  const { total, items } = state.selected.length === 1
    ? await get(`referrers?guid=${encodeURIComponent(state.selected[0])}`)
    : { total: 0, items: [] };
  reconcile(referrerList, [
    total > 0 && { key: 0, look: total, build: () => h('.trait-head', {}, h('h3', {}, 'Referred to by'), h('span.badge', {}, total.toLocaleString())) },
    ...items.map(item => ({
      key: item.guid,
      look: item,
      build: () => h('button.quiet', { onclick: () => select([item.guid], 'reveal') },
        h('span.name', {}, item.name || item.guid), h('span.hint', {}, item.fields)),
    })),
  ]);
});

export function startReferrers() {
  watch(['selected'], () => reconcile(referrerList, []));
  watch(['selected', 'status', 'gesture'], () => state.gesture || refresh());
  watch(['frame'], () => isLive() && performance.now() - lastFetch > LIVE_MILLIS && refresh());
}
