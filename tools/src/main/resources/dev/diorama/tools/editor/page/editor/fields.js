// A control for each kind of field. It hands its new value to commit as JSON text, so that no digit is lost on the way.
import { choiceControl, listControl, mapControl, optionalControl, recordControl } from './containers.js';
import { toast } from './dialogs.js';
import { h, iconButton } from './dom.js';
import { dragged, typed } from './inputs.js';
import { fileName, pickAsset, pickEntity } from './pickers.js';
import { select } from './selection.js';
import { state } from './store.js';
import { colorJson, numberJson } from './typed-values.js';

/** @typedef {(field: Field, value: Json, label: string, commit: Commit) => HTMLElement} Control */

const WHOLE_KINDS = ['byte', 'short', 'int', 'long'];

/** @param {Json} value */
const isString = value => typeof value === 'string';

/** @param {Json} value */
export const isObject = value => value != null && Object.getPrototypeOf(value) === Object.prototype;

/** @type {(value: Json) => string} */
export const digits = value => isString(value) ? value : JSON.stringify(value);

/**
 * For each kind: whether a value has the shape that its control can show, and the control.
 * @type {Record<string, [(value: Json, field: Field) => unknown, Control] | undefined>}
 */
const KINDS = {
  number: [value => typeof value === 'number' || JSON.isRawJSON(value) || ['NaN', 'Infinity', '-Infinity'].includes(value), numberControl],
  boolean: [value => typeof value === 'boolean', checkbox],
  string: [isString, stringControl],
  color: [value => typeof value === 'number' || /^#[0-9a-f]{6}$/i.test(isString(value) ? value : ''), colorControl],
  enum: [(value, field) => field.options?.includes(value), enumControl],
  entity: [isString, entityControl],
  asset: [isString, assetControl],
  record: [isObject, recordControl],
  list: [Array.isArray, listControl],
  set: [Array.isArray, listControl],
  uuid: [isString, stringControl],
  optional: [() => true, optionalControl],
  map: [isObject, mapControl],
  choice: [(value, field) => isObject(value) && Object.hasOwn(field.cases ?? {}, value.type), choiceControl],
};

/**
 * Data that the schema does not describe, or that does not fit it, is shown as JSON.
 * @type {Control}
 */
export function control(field, value, label, commit) {
  const kind = KINDS[field.kind ?? ''] ?? KINDS[field.type ?? ''];
  return kind?.[0](value, field) ? kind[1](field, value, label, commit) : jsonControl(value ?? null, label, commit);
}

/** @type {Control} */
function numberControl({ kind = '', min, max, step }, value, label, commit) {
  const input = typed('input', digits(value), label, text => commit(numberJson(text)), { type: 'text', inputMode: 'decimal' });
  input.addEventListener('keydown', event => {
    const direction = event.key === 'ArrowUp' ? 1 : event.key === 'ArrowDown' ? -1 : NaN;
    const stepped = Number(input.value.trim() || NaN) + direction * (step ?? 1) * (event.shiftKey ? 10 : 1);
    if (Math.abs(stepped) < 1e12) {
      event.preventDefault();
      input.value = String(Math.min(max ?? Infinity, Math.max(min ?? -Infinity, Number(stepped.toPrecision(12)))));
      commit(input.value);
    }
  });
  if (min === undefined || max === undefined) {
    return input;
  }
  const slider = { type: 'range', min, max, step: step ?? (WHOLE_KINDS.includes(kind) ? 1 : (max - min) / 100), value: digits(value) };
  return h('.ranged', {}, dragged({ ...slider, 'aria-label': `${label} slider` }, numberJson, commit, input), input);
}

/** @type {Control} */
function checkbox(field, checked, label, commit) {
  const box = h('input', { type: 'checkbox', checked, 'aria-label': label });
  box.onchange = () => commit(String(box.checked));
  return box;
}

/**
 * A one-line input would drop the line breaks of what is pasted into it. A text area has only line feeds.
 * @type {Control}
 */
function stringControl(field, value, label, commit) {
  const lineBreak = value.includes('\r\n') ? '\r\n' : '\n';
  return typed('textarea', value, label, text => commit(JSON.stringify(text.replaceAll('\n', lineBreak))), { rows: 1, class: { text: true } });
}

/** @type {Control} */
function colorControl(field, value, label, commit) {
  const hex = isString(value) ? value : `#${(value & 0xffffff).toString(16).padStart(6, '0')}`;
  const input = typed('input', isString(value) || value === (value & 0xffffff) ? hex : String(value), label, async text => {
    const json = colorJson(text);
    if (json === undefined) {
      toast(`${label} takes #rrggbb, or a whole number up to 16777215. Six bare digits could be either, so start them with # or +.`, 'error');
      input.dispatchEvent(new Event('settled', { bubbles: true }));
    }
    return json !== undefined && commit(json);
  });
  const well = dragged({ type: 'color', value: hex, 'aria-label': `${label} picker` }, text => String(colorJson(text)), commit, input);
  return h('.colour', {}, well, input);
}

/** @type {Control} */
export function enumControl({ options = [] }, value, label, commit) {
  const list = h('select', { 'aria-label': label }, options.map(option => h('option', { value: option, selected: option === value }, option)));
  list.onchange = () => commit(JSON.stringify(list.value));
  return list;
}

/**
 * @param {string} value
 * @param {string | undefined} name of the target, if there is one
 * @param {string} label
 * @param {() => Promise<string | undefined>} choose
 * @param {Commit} commit
 */
function reference(value, name, label, choose, commit) {
  const button = h('button', { 'aria-label': label, title: value, class: { empty: !value, missing: value && name === undefined } },
    h('span.name', {}, value ? name || value : 'None'));
  button.onclick = async () => {
    const chosen = await choose();
    if (chosen !== undefined) {
      commit(JSON.stringify(chosen));
    }
  };
  button.onkeydown = event => {
    if (event.key === 'Backspace' || event.key === 'Delete') {
      commit('""');
    }
  };
  return h('.reference', {}, button);
}

/** @type {Control} */
function entityControl(field, guid, label, commit) {
  const names = state.details?.names ?? {};
  const name = Object.hasOwn(names, guid) ? names[guid] : undefined;
  const element = reference(guid, name, label, pickEntity, commit);
  if (name !== undefined) {
    element.append(iconButton('go', `Go to ${name}`, () => select([guid], 'reveal')));
  }
  return element;
}

/** @type {Control} */
function assetControl({ asset: kind = '' }, guid, label, commit) {
  const path = state.assets.find(asset => asset.guid === guid)?.path;
  const name = path ? fileName(path) : guid.includes('://') ? guid : undefined;
  return reference(guid, name, label, () => pickAsset(`Choose: ${kind}`, kind, { none: true, typed: true }), commit);
}

/**
 * Text that is no JSON stays, marked, since it may be long and only need a comma.
 * @type {(value: Json, label: string, commit: Commit) => HTMLElement}
 */
export function jsonControl(value, label, commit) {
  const text = JSON.stringify(value, null, 2);
  /** @param {string} json */
  const send = json => {
    try {
      JSON.parse(json);
      return commit(json);
    } catch (fault) {
      const why = `${label} was not changed. ${/** @type {Error} */ (fault).message}`;
      toast(why, 'error');
      return why;
    }
  };
  const properties = { class: { json: true }, rows: Math.min(16, text.split('\n').length) };
  return typed('textarea', text, label, send, properties, event => event.ctrlKey || event.metaKey);
}
