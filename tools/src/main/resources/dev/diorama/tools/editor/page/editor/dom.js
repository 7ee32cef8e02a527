// Builds elements. Children are nodes or text, never markup, so text from a file stays text.
import { ICONS } from './icons.js';

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {keyof typeof ICONS} Icon */

/**
 * @template {string} S
 * @typedef {(S extends `${infer T}.${string}` ? T : S) extends infer T
 *   ? T extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[T] : HTMLElement : never} ElementOf
 */

/**
 * @template {string} S
 * @param {S} selector a tag and classes, such as "button.quiet"
 * @param {Record<string, any> & Partial<GlobalEventHandlers>} properties those with a dash are attributes
 * @param {(Child | Child[])[]} children
 * @returns {ElementOf<S>}
 */
export function h(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag || 'div');
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (name === 'class') {
      element.classList.add(...Object.keys(value).filter(each => value[each]));
    } else if (name.includes('-')) {
      element.setAttribute(name, value);
    } else if (value !== undefined) {
      Object.assign(element, { [name]: value });
    }
  }
  element.append(...children.flat().filter(child => child || child === 0).map(child => child instanceof Node ? child : String(child)));
  return /** @type {ElementOf<S>} */ (element);
}

/** @param {string} id one that index.html has */
export const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Icon} name */
export function icon(name) {
  const svg = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  svg.setAttribute('viewBox', '0 0 16 16');
  svg.classList.add('icon', name);
  svg.appendChild(document.createElementNS('http://www.w3.org/2000/svg', 'path')).setAttribute('d', ICONS[name]);
  return svg;
}

/** @type {(name: Icon, label: string, action: () => unknown, properties?: Record<string, any>) => HTMLElement} */
export function iconButton(name, label, action, properties = {}) {
  /** @param {Event} event */
  const onclick = event => {
    event.stopPropagation();
    action();
  };
  return h('button.quiet', { type: 'button', title: label, 'aria-label': label, onclick, ...properties }, icon(name));
}

export const dirtyDot = () => h('span.dirty', { title: 'Unsaved edits' });

/** Has a field that is being typed in send its value now. */
export function commitTyping() {
  if (document.activeElement instanceof HTMLElement && document.activeElement.matches('[data-busy]')) {
    document.activeElement.blur();
  }
}
