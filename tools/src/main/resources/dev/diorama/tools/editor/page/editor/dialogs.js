// Questions, pickers and passing messages.
import { coalesced } from './api.js';
import { byId, h, icon } from './dom.js';

/** @import { Child, Icon } from './dom.js' */
/** @typedef {{value: string, label: string, hint?: string, icon?: Icon}} Option */

/** @type {(message: string, kind?: string) => undefined} */
export function toast(message, kind = 'info') {
  const element = h('.toast', { class: { [kind]: true } }, message);
  element.onclick = () => element.remove();
  // A drag can be refused at each of its moves.
  [...byId('toasts').children].filter(shown => shown.textContent === message).forEach(shown => shown.remove());
  byId('toasts').append(element);
  setTimeout(() => element.remove(), kind === 'error' ? 9000 : 3500);
}

/**
 * Shows a dialog, and resolves to what its content passes to finish; to undefined on Escape.
 * @type {(title: string, content: (finish: (answer?: string) => void) => Child | Child[]) => Promise<string | undefined>}
 */
function modal(title, content) {
  return new Promise(resolve => {
    /** @param {string} [answer] */
    const finish = answer => {
      resolve(answer);
      dialog.close();
    };
    const dialog = h('dialog', { 'aria-label': title }, h('h2', {}, title), content(finish));
    dialog.onclose = () => {
      dialog.remove();
      resolve(undefined);
    };
    document.body.append(dialog);
    dialog.showModal();
  });
}

/**
 * Resolves to the label of the chosen button. The last one is the default, unless it would lose something.
 * @type {(title: string, body: Child | Child[], choices: string[], options?: {dangerous?: string[]}) => Promise<string | undefined>}
 */
export function ask(title, body, choices, { dangerous = [] } = {}) {
  const preferred = choices.findLast(label => !dangerous.includes(label));
  return modal(title, finish => [
    h('.body', {}, body),
    h('.buttons', {},
      h('button', { autofocus: !preferred, onclick: () => finish(undefined) }, 'Cancel'),
      choices.map(label => h('button', {
        class: { primary: label === preferred, danger: dangerous.includes(label) },
        autofocus: label === preferred,
        onclick: () => finish(label),
      }, label))),
  ]);
}

/** @type {(title: string, label: string, value: string, action: string) => Promise<string | undefined>} */
export function askText(title, label, value, action) {
  return modal(title, finish => {
    const input = h('input', { type: 'text', value, required: true, spellcheck: false });
    input.onfocus = () => input.select();
    /** @param {Event} event */
    const onsubmit = event => {
      event.preventDefault();
      finish(input.value);
    };
    return h('form', { onsubmit },
      h('label.body', {}, label, input),
      h('.buttons', {},
        h('button', { type: 'button', onclick: () => finish(undefined) }, 'Cancel'),
        h('button.primary', {}, action)));
  });
}

/**
 * Lets the user choose among the options that find gives for what they type.
 * @type {(title: string, find: (typed: string) => Option[] | Promise<Option[]>) => Promise<string | undefined>}
 */
export function pick(title, find) {
  return modal(title, finish => {
    /** @type {Option[]} */
    let options = [];
    let current = 0;
    const list = h('.options', { role: 'listbox' });
    const draw = () => {
      list.replaceChildren(...options.map((option, index) => h('.option', {
        role: 'option',
        class: { current: index === current },
        onclick: () => finish(option.value),
      }, option.icon && icon(option.icon), h('span.name', {}, option.label), h('span.hint', {}, option.hint))));
      list.children[current]?.scrollIntoView({ block: 'nearest' });
    };
    const search = coalesced(async () => {
      options = await find(input.value.trim());
      current = 0;
      draw();
    });
    /** @param {KeyboardEvent} event */
    const onkeydown = async event => {
      const step = event.key === 'ArrowDown' ? 1 : event.key === 'ArrowUp' ? -1 : 0;
      if (step) {
        event.preventDefault();
        current = Math.max(0, Math.min(options.length - 1, current + step));
        draw();
      } else if (event.key === 'Enter') {
        event.preventDefault();
        const chosen = (await find(input.value.trim()))[current];
        if (chosen) {
          finish(chosen.value);
        }
      }
    };
    /** @type {HTMLInputElement} */
    const input = h('input', { type: 'text', placeholder: 'Type to filter', 'aria-label': 'Filter', oninput: search, onkeydown });
    search();
    return [input, list, h('.buttons', {}, h('button', { onclick: () => finish(undefined) }, 'Cancel'))];
  });
}
