// Keeps elements in step with data, without disturbing what the user is doing in them.

/** @typedef {{key: unknown, look?: unknown, build: () => HTMLElement, refresh?: (element: HTMLElement) => void}} Item */
/** @typedef {Item | false | '' | null | undefined} MaybeItem */

const CONTROLS = 'input, select, textarea, button';

/** @type {WeakMap<Element, Map<unknown, {text: string, element: HTMLElement}>>} */
const shown = new WeakMap();

/** @type {Node | null} What a pointer is down on. A click needs it to stay until the pointer is up. */
let pressed = null;

/** @type {Map<Element, MaybeItem[]>} */
const heldUp = new Map();

document.addEventListener('pointerdown', event => pressed = /** @type {Node} */ (event.target), true);
for (const type of ['pointerup', 'pointercancel']) {
  document.addEventListener(type, () => setTimeout(release), true);
}

function release() {
  pressed = null;
  [...heldUp].forEach(([container, items]) => reconcile(container, items));
}

/**
 * Makes a container's children match some items. A child is built again only when its look has changed, and never while it
 * is being typed in, dragged or pressed.
 * @param {Element} container
 * @param {MaybeItem[]} items
 */
export function reconcile(container, items) {
  const before = shown.get(container) ?? new Map();
  const after = new Map();
  let refocus = () => {};
  heldUp.delete(container);
  for (const { key, look, build, refresh } of items.filter(item => !!item)) {
    const text = JSON.stringify(look);
    let child = before.get(key);
    if (child && child.text !== text && child.element.contains(pressed)) {
      heldUp.set(container, items);
    } else if (!child || (child.text !== text && !child.element.querySelector('[data-busy]'))) {
      const old = child?.element;
      child = { text, element: build() };
      refocus = old?.contains(document.activeElement) ? focusLike(old, child.element) : refocus;
    }
    refresh?.(child.element);
    after.set(key, child);
  }
  shown.set(container, after);
  before.forEach((child, key) => after.get(key) === child || child.element.remove());
  let next = container.firstChild;
  for (const { element } of after.values()) {
    if (element === next) {
      next = element.nextSibling;
    } else {
      container.insertBefore(element, next);
    }
  }
  refocus();
}

/**
 * Gives what moves the focus and the caret from an element to the same place in its successor.
 * @type {(old: Element, fresh: Element) => () => void}
 */
function focusLike(old, fresh) {
  const focused = /** @type {HTMLInputElement} */ (document.activeElement);
  const { selectionStart: start, selectionEnd: end, value } = focused;
  const index = [...old.querySelectorAll(CONTROLS)].indexOf(focused);
  return () => {
    const control = /** @type {HTMLInputElement | undefined} */ (fresh.querySelectorAll(CONTROLS)[index]);
    control?.focus();
    if (typeof start === 'number' && typeof control?.selectionStart === 'number') {
      control.setSelectionRange(start, start === 0 && end === value.length ? control.value.length : end);
    }
  };
}
