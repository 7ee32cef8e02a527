// The rows of a trait's fields in the inspector, and where their edits go.
import { toast } from './dialogs.js';
import { byId, h, iconButton } from './dom.js';
import { control, isObject, jsonControl } from './fields.js';
import { act, actDuringGesture } from './requests.js';
import { chosen, refreshDetails } from './selection.js';
import { state } from './store.js';

/** @import { Item, MaybeItem } from './reconcile.js' */

export const ATTRIBUTES = 'EntityAttributes';

const IN_HEAD = ['name', 'isActive', 'guid', 'parentId'];

/** @type {Record<string, string>} */
const POSE_ROWS = { x: 'Position', rx: 'Rotation', sx: 'Scale' };

/** @type {(object: Json, key: string) => Json} */
export const own = (object, key) => object && Object.hasOwn(object, key) ? object[key] : undefined;

/** @type {Map<string, number>} By field, how many of its edits are over. Each redraws it, so that it shows what is stored. */
const answers = new Map();

/** @param {string} key */
async function settle(key) {
  await refreshDetails();
  answers.set(key, (answers.get(key) ?? 0) + 1);
  byId('inspector').dispatchEvent(new Event('redraw'));
}

/**
 * One field's row.
 * @param {Details} details
 * @param {{action: string, trait: string, field?: string}} edit
 * @param {Json} value
 * @param {unknown} look what else it shows
 * @param {(commit: Commit) => HTMLElement} build
 * @returns {Item}
 */
function item(details, { action, ...target }, value, look, build) {
  const key = `${target.trait}.${target.field}`;
  /** @type {Commit} */
  const commit = async (json, dragging) => {
    const guids = chosen();
    if (dragging) {
      actDuringGesture(action, { guids, ...target, json });
      return true;
    }
    // The other parts of a list or a record are those of the entity that was shown.
    const isForeign = (isObject(value) || Array.isArray(value)) && (state.selecting || !state.selected.includes(details.guid));
    const reply = isForeign ? toast('The selection was changing. Make that edit again.', 'error') : await act(action, { guids, ...target, json });
    await settle(key);
    return Boolean(reply);
  };
  return {
    key,
    look: [value, look, answers.get(key), typeof value === 'object' && details.guid],
    build: () => {
      const element = build(commit);
      element.addEventListener('settled', () => settle(key));
      return element;
    },
  };
}

/**
 * The control of a field in which the selected entities differ shows none of their values.
 * @type {(field: Field, value: Json, label: string, commit: Commit) => HTMLElement}
 */
function mixedControl(field, value, label, commit) {
  const title = 'The selected entities differ here. An edit gives them all one value.';
  const element = control(field, value, label, commit);
  const input = /** @type {HTMLInputElement} */ (element.querySelector(':scope > input:last-child') ?? element);
  if (element.matches('.reference')) {
    element.firstElementChild?.replaceChildren('—');
    element.children[1]?.remove();
  } else if (element.matches('.list, .record, .item, .json')) {
    return wholeOrNothing(value, label, commit);
  } else if (input.type === 'checkbox') {
    input.indeterminate = true;
  } else {
    Object.assign(input, { value: '', placeholder: '—' });
  }
  return Object.assign(element, { title });
}

/**
 * An edit of one part would give every entity the other parts too.
 * @type {(value: Json, label: string, commit: Commit) => HTMLElement}
 */
const wholeOrNothing = (value, label, commit) => h('.reference', {}, h('button', {
  'aria-label': `Make ${label} the same`,
  title: 'The selected entities differ here. This gives them all the value of the one that was selected last.',
  onclick: () => commit(JSON.stringify(value ?? null)),
}, h('span.name', {}, '— Make all like the last')));

/** @type {(details: Details, trait: string, name: string, field: Field, label: string, wrap: (control: HTMLElement) => HTMLElement) => Item} */
function fieldItem(details, trait, name, field, label, wrap) {
  const held = own(details.traits[trait], name);
  const value = held === undefined ? field.default : held;
  const mixed = own(own(details.mixed, trait), name);
  const look = [mixed, isOverridden(details, trait, name), details.inherited, details.names, field.kind === 'asset' && state.assets.length];
  return item(details, { action: 'setField', trait, field: name }, value, look, commit => {
    const row = wrap((mixed ? mixedControl : control)(field, value, label, commit));
    row.classList.toggle('mixed', Boolean(mixed));
    return row;
  });
}

/** @type {(details: Details, trait: string, name: string) => boolean} */
const isOverridden = ({ overrides, selection }, trait, name) => selection.length === 1 && own(own(overrides, trait), name) !== undefined;

/** @type {(details: Details, name: string, selector: string) => Item} */
export const headField = (details, name, selector) => fieldItem(details, ATTRIBUTES, name, state.schema[ATTRIBUTES].fields[name], name,
  element => h(selector, { class: { overridden: isOverridden(details, ATTRIBUTES, name) } }, element));

/** @type {(details: Details, trait: string) => MaybeItem[]} */
export function fieldItems(details, trait) {
  const value = details.traits[trait];
  /** @type {Trait | undefined} */
  const entry = own(state.schema, trait);
  if (!entry || !(isObject(value) || value === true)) {
    const mixed = Boolean(own(details.mixed, trait));
    const build = mixed ? wholeOrNothing : jsonControl;
    return [item(details, { action: 'setJson', trait }, value, mixed, commit => h('.wide', {}, build(value, trait, commit)))];
  }
  const described = Object.keys(entry.fields).filter(name => !entry.fields[name].runtimeOnly);
  return [...described, ...Object.keys(value).filter(name => !own(entry.fields, name))]
    .filter(name => trait !== ATTRIBUTES || !IN_HEAD.includes(name))
    .flatMap(name => [
      trait === 'Transform' && own(POSE_ROWS, name) && { key: `row ${name}`, build: () => h('span.label', {}, POSE_ROWS[name]) },
      fieldRow(details, trait, name, own(entry.fields, name) ?? { kind: 'unknown' }),
    ]);
}

/** @type {(details: Details, trait: string, name: string, field: Field) => Item} */
function fieldRow(details, trait, name, field) {
  const overridden = isOverridden(details, trait, name);
  const axis = trait === 'Transform' && field.kind !== 'unknown' ? name.slice(-1) : '';
  const doc = field.kind === 'unknown' ? 'The schema has no such field. It is kept as it is.' : field.doc;
  const revert = () => act('revertField', { guid: chosen().then(guids => guids.at(-1)), trait, field: name });
  return fieldItem(details, trait, name, field, `${trait}.${name}`, element =>
    h('.field', { class: { overridden, axis }, title: doc ?? '', 'data-axis': axis },
      h('span.label', { class: { unknown: field.kind === 'unknown' } }, axis || name),
      element,
      overridden && details.inherited?.includes(trait) && iconButton('undo', `Revert ${trait}.${name}`, revert, { class: { revert: true } })));
}
