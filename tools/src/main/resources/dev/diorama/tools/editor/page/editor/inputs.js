// The two ways in which an input sends its value.
import { h } from './dom.js';
import { cancelGesture, endGesture } from './requests.js';

/**
 * An input that commits on Enter or on leaving it, and that nothing redraws while it is being typed in.
 * @param {'input' | 'textarea'} tag
 * @param {string} text
 * @param {string} label
 * @param {(text: string) => Promise<boolean> | string} commit may give at once why the text cannot be sent, which then stays
 * @param {Record<string, any>} properties
 * @param {(event: KeyboardEvent) => boolean} commitsOnEnter
 */
export function typed(tag, text, label, commit, properties = {}, commitsOnEnter = event => !event.shiftKey) {
  const input = /** @type {HTMLInputElement} */ (h(tag, { value: text, 'aria-label': label, spellcheck: false, ...properties }));
  /** @param {string} fault */
  const mark = fault => {
    input.classList.toggle('invalid', Boolean(fault));
    input.title = fault;
  };
  const finish = () => {
    if (input.hasAttribute('data-busy')) {
      input.removeAttribute('data-busy');
      const outcome = commit(input.value);
      mark(typeof outcome === 'string' ? outcome : '');
    }
  };
  input.oninput = () => input.setAttribute('data-busy', '');
  input.onblur = finish;
  input.addEventListener('keydown', event => {
    if (event.key === 'Enter' && !event.isComposing && commitsOnEnter(event)) {
      event.preventDefault();
      finish();
    } else if (event.key === 'Escape') {
      input.value = text;
      input.removeAttribute('data-busy');
      mark('');
      input.dispatchEvent(new Event('settled', { bubbles: true }));
    }
  });
  return input;
}

/**
 * A slider or a colour well, whose moves undo as one.
 * @type {(properties: Record<string, any>, toJson: (text: string) => string, commit: Commit, echo: HTMLInputElement) => HTMLElement}
 */
export function dragged(properties, toJson, commit, echo) {
  const input = h('input', properties);
  let cancelled = false;
  /** @param {() => Promise<void>} end */
  const finish = async end => {
    if (input.hasAttribute('data-busy')) {
      input.removeAttribute('data-busy');
      await end();
      input.dispatchEvent(new Event('settled', { bubbles: true }));
    }
  };
  input.onpointerdown = input.onpointerup = () => cancelled = false;
  input.oninput = () => {
    if (!cancelled) {
      input.setAttribute('data-busy', '');
      echo.value = input.value;
      commit(toJson(input.value), true);
    }
  };
  input.onchange = input.onblur = () => finish(endGesture);
  input.onkeydown = event => {
    cancelled = event.key === 'Escape' && input.hasAttribute('data-busy');
    if (cancelled) {
      finish(cancelGesture);
    }
  };
  return input;
}
