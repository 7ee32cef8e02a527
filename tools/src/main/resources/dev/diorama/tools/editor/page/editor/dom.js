// Builds elements. Children are nodes or text, never markup, so text from a file stays text.

const ICONS = {
  add: 'M8 3v10M3 8h10',
  close: 'M4 4l8 8M12 4l-8 8',
  chevron: 'M6 4l4 4-4 4',
  up: 'M4 10l4-4 4 4',
  open: 'M2 4h4l1.5 1.5H14V13H2z',
  save: 'M3 3h8l2 2v8H3zM5.5 3v3h4V3M5.5 13V9.5h5V13',
  undo: 'M6 3.5 3 6.5l3 3M3 6.5h6.5a3.25 3.25 0 0 1 0 6.5H7',
  redo: 'M10 3.5l3 3-3 3M13 6.5H6.5a3.25 3.25 0 0 0 0 6.5H9',
  play: 'M5 3l8 5-8 5z',
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  stop: 'M4 4h8v8H4z',
  entity: 'M8 5.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5',
  prefab: 'M8 2l5.5 3v6L8 14l-5.5-3V5zM2.5 5 8 8l5.5-3M8 8v6',
  scene: 'M8 2.5 14 6 8 9.5 2 6zM2 9.5 8 13l6-3.5',
  locked: 'M4 7.5h8V13H4zM5.5 7.5V5.5a2.5 2.5 0 0 1 5 0v2',
  unlocked: 'M4 7.5h8V13H4zM5.5 7.5V5a2.5 2.5 0 0 1 4.9-.7',
  duplicate: 'M6 6h7v7H6zM10 6V3H3v7h3',
  trash: 'M3 4.5h10M6 4.5V3h4v1.5M4.5 4.5 5 13h6l.5-8.5',
  frame: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
  go: 'M3 8h10M9 4l4 4-4 4',
  error: 'M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M6 6l4 4M10 6l-4 4',
  warning: 'M8 2.5 14 13H2zM8 6.5v3M8 11.2v.1',
};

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
      element[name] = value;
    }
  }
  element.append(...children.flat().filter(child => child || child === 0));
  return element;
}

export function icon(name) {
  const create = tag => document.createElementNS('http://www.w3.org/2000/svg', tag);
  const svg = create('svg');
  svg.setAttribute('viewBox', '0 0 16 16');
  svg.classList.add('icon', name);
  svg.appendChild(create('path')).setAttribute('d', ICONS[name]);
  return svg;
}

export function iconButton(name, label, action, properties = {}) {
  const onclick = event => {
    event.stopPropagation();
    action();
  };
  return h('button.quiet', { type: 'button', title: label, 'aria-label': label, onclick, ...properties }, icon(name));
}

export const dirtyDot = () => h('span.dirty', { title: 'Unsaved edits' });

const CONTROLS = 'input, select, textarea, button';
const shown = new WeakMap();

/**
 * Makes a container's children match items of {key, look, build, refresh}. A child is built again only when its look
 * has changed, and never while it is being typed in or dragged, so that following a game disturbs no edit.
 */
export function reconcile(container, items) {
  const before = shown.get(container) ?? new Map();
  const after = new Map();
  let refocus = null;
  for (const { key, look, build, refresh } of items.filter(Boolean)) {
    const text = JSON.stringify(look);
    let child = before.get(key);
    if (!child || (child.text !== text && !child.element.querySelector('[data-busy]'))) {
      const old = child?.element;
      child = { text, element: build() };
      if (old?.contains(document.activeElement)) {
        const index = [...old.querySelectorAll(CONTROLS)].indexOf(document.activeElement);
        const { selectionStart, selectionEnd } = document.activeElement;
        refocus = { control: child.element.querySelectorAll(CONTROLS)[index], selectionStart, selectionEnd };
      }
    }
    refresh?.(child.element);
    after.set(key, child);
  }
  shown.set(container, after);
  before.forEach((child, key) => after.get(key) === child || child.element.remove());
  let next = container.firstChild;
  for (const { element } of after.values()) {
    if (element === next) {
      next = next.nextSibling;
    } else {
      container.insertBefore(element, next);
    }
  }
  refocus?.control?.focus();
  if (refocus?.control?.type === 'text') {
    refocus.control.setSelectionRange(refocus.selectionStart, refocus.selectionEnd);
  }
}
