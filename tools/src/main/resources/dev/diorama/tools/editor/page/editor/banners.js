// What needs the user's word: edits to recover, files that have changed, a lost connection.
import { ask } from './dialogs.js';
import { reloadScene, saveAll } from './documents.js';
import { byId, h, icon } from './dom.js';
import { reconcile } from './reconcile.js';
import { act } from './requests.js';
import { state, watch } from './store.js';

/** @type {(kind: string, text: string, ...controls: HTMLElement[]) => HTMLElement} */
const banner = (kind, text, ...controls) => h(`.banner.${kind}`, { role: 'alert' }, icon('warning'), h('span.text', {}, text), controls);

/** @param {Offer[]} generations */
function recoveryBanner(generations) {
  const { run, scenes } = generations[0];
  const choice = h('select', { 'aria-label': 'Generation' }, generations.map(({ generation, written }, index) =>
    h('option', { value: generation }, `${new Date(written).toLocaleString()}${index ? '' : ' (newest)'}`)));
  const offer = () => ({ run, generation: Number(choice.value) });
  const discard = async () =>
    await ask('Discard these edits?', `The unsaved edits to ${scenes.join(', ')} would be lost.`, ['Discard'], { dangerous: ['Discard'] })
    && act('discardRecovery', offer());
  return banner('recovery', `Unsaved edits to ${scenes.join(', ')} were kept from an earlier run.`,
    choice,
    h('button.primary', { onclick: () => act('recover', offer()) }, 'Restore'),
    h('button', { onclick: discard }, 'Discard'));
}

/** @param {Finding} notice */
function noticeBanner({ code, file, line, message }) {
  const text = `${file}${line ? `:${line}` : ''}: ${message}`;
  return code !== 'changed-on-disk' ? banner('error', text) : banner('conflict', text,
    h('button', { onclick: () => reloadScene(file) }, 'Reload from disk'),
    h('button', { onclick: () => saveAll(state.status.tabs.find(tab => tab.path === file)) }, 'Save mine'));
}

function draw() {
  const { recovery, notices } = state.status;
  reconcile(byId('banners'), [
    !state.connected && { key: 'offline', build: () => banner('error', 'The dev server does not answer. The page goes on when it is back.') },
    ...[...Map.groupBy(recovery, offer => offer.run)].map(([key, look]) => ({ key, look, build: () => recoveryBanner(look) })),
    ...notices.map(look => ({ key: look.file, look, build: () => noticeBanner(look) })),
  ]);
}

export function startBanners() {
  watch(['status', 'connected'], draw);
}
