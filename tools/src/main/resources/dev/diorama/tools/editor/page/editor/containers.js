// Controls for values that hold others. Each commits its whole value.
import { parseExact } from './api.js';
import { toast } from './dialogs.js';
import { h, icon, iconButton } from './dom.js';
import { control, digits, enumControl } from './fields.js';
import { pickEntity } from './pickers.js';

/** @import { Control } from './fields.js' */

/**
 * The commit of one part. The whole changes in place, so that quick edits of two parts add up.
 * @type {(whole: Json, key: string | number, commit: Commit) => Commit}
 */
function partOf(whole, key, commit) {
  return async (json, dragging) => {
    const old = whole[key];
    whole[key] = parseExact(json);
    const accepted = await commit(JSON.stringify(whole), dragging);
    whole[key] = accepted ? whole[key] : old;
    return accepted;
  };
}

/** @type {(field: Field, value: Json, label: string, commit: Commit, hidden?: string) => HTMLElement} */
export function recordControl({ fields = {} }, value, label, commit, hidden) {
  const record = { ...value };
  const names = [...new Set([...Object.keys(fields), ...Object.keys(record)])].filter(name => name !== hidden && !fields[name]?.runtimeOnly);
  return h('.record', {}, names.map(name => h('.field', { title: fields[name]?.doc ?? '' },
    h('span.label', {}, name),
    control(fields[name] ?? {}, record[name] ?? fields[name]?.default, `${label}.${name}`, partOf(record, name, commit)))));
}

/** @type {(field: Field, type: string) => Json} */
const blankCase = ({ cases = {} }, type) => ({ type, ...blank(cases[type]) });

/** @type {Control} */
export function choiceControl(field, value, label, commit) {
  const { cases = {} } = field;
  return h('.list', {},
    enumControl({ options: Object.keys(cases) }, value.type, `${label}.type`, json => commit(JSON.stringify(blankCase(field, JSON.parse(json))))),
    recordControl(cases[value.type], value, label, commit, 'type'));
}

/** @type {(field: Field) => Json} */
function blank(field) {
  const { kind = '', type = '', fields = {}, cases = {}, min = -Infinity, max = Infinity } = field;
  if (type === 'number' && (field.default === undefined || typeof field.default === 'number')) {
    return Math.min(max, Math.max(min, field.default ?? 0));
  }
  if (field.default !== undefined) {
    return field.default;
  }
  if (kind === 'record') {
    return Object.fromEntries(Object.entries(fields).filter(([, each]) => !each.runtimeOnly).map(([name, each]) => [name, blank(each)]));
  }
  if (kind === 'choice') {
    return blankCase(field, Object.keys(cases)[0]);
  }
  /** @type {Record<string, Json>} */
  const blanks = { list: [], set: [], map: {}, char: ' ', uuid: crypto.randomUUID(), color: 0xffffff, boolean: false };
  return kind === 'optional' ? null : field.options?.[0] ?? blanks[kind] ?? blanks[type] ?? '';
}

/**
 * A member of a set or a key of a map that is not taken yet, or undefined. No entity is neither, so that is asked for.
 * @type {(field: Field, taken: Json[]) => Promise<Json>}
 */
async function unused(field, taken) {
  const candidates = field.kind === 'entity' ? [await pickEntity()].filter(Boolean) : candidatesOf(field, taken.length + 1);
  return candidates.find(candidate => !taken.some(each => digits(each) === digits(candidate)));
}

/** @type {(field: Field, count: number) => Json[]} */
function candidatesOf(field, count) {
  if (field.cases) {
    return Object.keys(field.cases).map(type => blankCase(field, type));
  }
  if (field.type === 'number' || field.kind === 'string') {
    return Array.from({ length: count }, (_, index) => field.type === 'number' ? (field.min ?? 0) + index : `new ${index + 1}`);
  }
  return field.options ?? (field.type === 'boolean' ? [false, true] : [blank(field)]);
}

/** @type {(label: string, choose: () => Json, add: (chosen: Json) => unknown) => HTMLElement} */
function addButton(label, choose, add) {
  const onclick = async () => {
    const chosen = await choose();
    if (chosen !== undefined) {
      add(chosen);
    }
  };
  return h('button.quiet', { 'aria-label': `Add to ${label}`, onclick }, icon('add'), 'Add');
}

/** @type {Control} */
export function listControl({ kind, items: item = {} }, value, label, commit) {
  /** @type {Json[]} */
  const list = [...value];
  /** @param {Json[]} changed */
  const commitList = changed => commit(JSON.stringify(changed));
  /** @param {number} index */
  const moveUp = index => commitList(list.toSpliced(index - 1, 2, list[index], list[index - 1]));
  /** @param {Json} chosen */
  const add = chosen => {
    list.push(chosen);
    commitList(list);
  };
  return h('.list', {},
    list.map((each, index) => h('.item', {},
      control(item, each, `${label}[${index}]`, partOf(list, index, commit)),
      kind === 'list' && iconButton('up', `Move ${label}[${index}] up`, () => moveUp(index), { disabled: !index }),
      iconButton('close', `Remove ${label}[${index}]`, () => commitList(list.toSpliced(index, 1))))),
    addButton(label, () => kind === 'set' ? unused(item, list) : blank(item), add));
}

/** @type {Control} */
export function optionalControl({ items: item = {} }, value, label, commit) {
  return value == null
    ? h('.list', {}, addButton(label, () => item.kind === 'entity' ? unused(item, []) : blank(item), chosen => commit(JSON.stringify(chosen))))
    : h('.item', {}, control(item, value, label, commit), iconButton('close', `Remove ${label}`, () => commit('null')));
}

/** @type {Control} */
export function mapControl({ keys = {}, items: item = {} }, value, label, commit) {
  // With no prototype, any text is an ordinary key.
  const map = Object.assign(Object.create(null), value);
  /** @type {Map<string, string>} The keys that have been renamed since this was drawn. */
  const renamed = new Map();
  /** @param {string} key */
  const nameOf = key => renamed.get(key) ?? key;
  const names = () => Object.keys(map).map(nameOf);
  const send = () => commit(JSON.stringify(Object.fromEntries(Object.entries(map).map(([key, held]) => [nameOf(key), held]))));

  /** @type {(key: string) => Commit} */
  const rename = key => json => {
    const name = digits(parseExact(json));
    if (name !== nameOf(key) && names().includes(name)) {
      toast(`${label} has the key ${name} already.`, 'error');
    } else {
      renamed.set(key, name);
    }
    return send();
  };
  /** @param {string} key */
  const keyControl = key => control(
    { ...keys, options: keys.options?.filter(each => each === key || !(each in map)) },
    keys.type === 'number' && /^-?(0|[1-9]\d*)$/.test(key) ? parseExact(key) : key,
    `${label}[${key}] key`,
    rename(key));
  /** @param {string} key */
  const add = key => {
    map[key] = blank(item);
    send();
  };
  return h('.list', {},
    Object.keys(map).map(key => h('.item', {},
      keyControl(key),
      control(item, map[key], `${label}[${key}]`, partOf(map, key, send)),
      iconButton('close', `Remove ${label}[${key}]`, () => delete map[key] && send()))),
    addButton(label, () => unused(keys, [...Object.keys(map), ...names()]), add));
}
