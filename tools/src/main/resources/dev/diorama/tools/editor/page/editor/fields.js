// A control for each kind of field. It hands its new value to commit as JSON text, so that no digit is lost on the way.
import { endGesture } from './actions.js';
import { h, icon, iconButton } from './dom.js';
import { fileName, pickAsset, pickEntity } from './pickers.js';
import { select, state } from './store.js';

const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;
const WHOLE_KINDS = ['byte', 'short', 'int', 'long'];

const isNumber = value => typeof value === 'number' || JSON.isRawJSON(value);
const isString = value => typeof value === 'string';
const isObject = value => value != null && Object.getPrototypeOf(value) === Object.prototype;
const digits = value => isString(value) ? value : JSON.stringify(value);

/** For each kind: whether a value has the shape that its control can show, and the control. */
const KINDS = {
  number: [value => isNumber(value) || ['NaN', 'Infinity', '-Infinity'].includes(value), numberControl],
  boolean: [value => typeof value === 'boolean', checkbox],
  string: [isString, stringControl],
  color: [value => typeof value === 'number' || /^#[0-9a-f]{6}$/i.test(value), colorControl],
  enum: [(value, field) => field.options.includes(value), enumControl],
  entity: [isString, entityControl],
  asset: [isString, assetControl],
  record: [isObject, recordControl],
  list: [Array.isArray, listControl],
  set: [Array.isArray, listControl],
  uuid: [isString, stringControl],
  optional: [() => true, optionalControl],
  map: [isObject, mapControl],
  choice: [(value, field) => isObject(value) && Object.hasOwn(field.cases, value.type), choiceControl],
};

/** Data that the schema does not describe, or that does not fit it, is shown as JSON. */
export function control(field, value, label, commit) {
  const [fits, build] = KINDS[field.kind] ?? KINDS[field.type] ?? [() => false];
  return fits(value, field) ? build(field, value, label, commit) : jsonControl(value ?? null, label, commit);
}

/** An input that commits on Enter or on leaving it, and that nothing redraws while it is being typed in. */
function typed(tag, text, label, commit, properties = {}) {
  const input = h(tag, { value: text, 'aria-label': label, spellcheck: false, ...properties });
  const finish = async () => {
    const wasTyped = input.hasAttribute('data-busy');
    input.removeAttribute('data-busy');
    if (wasTyped) {
      const accepted = await commit(input.value);
      // Refused JSON stays, since it may be long and only need a comma.
      input.classList.toggle('invalid', !accepted && tag === 'textarea');
      input.value = accepted || tag === 'textarea' ? input.value : text;
    }
  };
  input.oninput = () => input.setAttribute('data-busy', '');
  input.onblur = finish;
  input.addEventListener('keydown', event => {
    if (event.key === 'Enter' && (tag === 'input' || event.ctrlKey || event.metaKey)) {
      finish();
    } else if (event.key === 'Escape') {
      input.value = text;
      input.removeAttribute('data-busy');
      input.classList.remove('invalid');
    }
  });
  return input;
}

/** A slider or a colour well, whose moves undo as one. */
function dragged(properties, toJson, commit, echo) {
  const input = h('input', properties);
  input.oninput = () => {
    input.setAttribute('data-busy', '');
    echo.value = input.value;
    commit(toJson(input.value), true);
  };
  input.onchange = input.onblur = () => {
    input.removeAttribute('data-busy');
    endGesture();
  };
  return input;
}

/** Takes what people type for a number, such as ".5" or "+2". Anything else goes as text, for the server to judge. */
function numberJson(typedText) {
  const text = typedText.trim();
  if (JSON_NUMBER.test(text)) {
    return text;
  }
  return JSON.stringify(text && Number.isFinite(Number(text)) ? Number(text) : text);
}

function numberControl({ kind, min, max, step }, value, label, commit) {
  const input = typed('input', digits(value), label, text => commit(numberJson(text)), { type: 'text', inputMode: 'decimal' });
  input.addEventListener('keydown', event => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const stepped = Number(input.value) + direction * (step ?? 1) * (event.shiftKey ? 10 : 1);
    if (Math.abs(stepped) < 1e12) {
      event.preventDefault();
      input.value = Number(stepped.toPrecision(12));
      commit(input.value);
    }
  });
  if (min === undefined || max === undefined) {
    return input;
  }
  const slider = { type: 'range', min, max, step: step ?? (WHOLE_KINDS.includes(kind) ? 1 : (max - min) / 100), value: digits(value) };
  return h('.ranged', {}, dragged({ ...slider, 'aria-label': `${label} slider` }, numberJson, commit, input), input);
}

function checkbox(field, checked, label, commit) {
  return h('input', { type: 'checkbox', checked, 'aria-label': label, onchange: event => commit(String(event.target.checked)) });
}

/** A one-line input would drop line breaks. */
function stringControl(field, value, label, commit) {
  return typed(/[\r\n]/.test(value) ? 'textarea' : 'input', value, label, text => commit(JSON.stringify(text)));
}

function colorControl(field, value, label, commit) {
  const hex = isString(value) ? value : `#${(value >>> 0).toString(16).padStart(6, '0')}`;
  const toJson = text => /^#?[0-9a-f]{6,8}$/i.test(text) ? String(parseInt(text.replace('#', ''), 16) | 0) : JSON.stringify(text);
  const input = typed('input', hex, label, text => commit(toJson(text.trim())));
  return h('.colour', {}, dragged({ type: 'color', value: `#${hex.slice(-6)}`, 'aria-label': `${label} picker` }, toJson, commit, input), input);
}

function enumControl({ options }, value, label, commit) {
  return h('select', { 'aria-label': label, onchange: event => commit(JSON.stringify(event.target.value)) },
    options.map(option => h('option', { value: option, selected: option === value }, option)));
}

function reference(value, name, label, choose, commit, ...extras) {
  const onclick = async () => {
    const chosen = await choose();
    if (chosen !== undefined) {
      commit(JSON.stringify(chosen));
    }
  };
  return h('.reference', {},
    h('button', { 'aria-label': label, title: value, class: { empty: !value, missing: value && name === undefined }, onclick },
      h('span.name', {}, value ? name || value : 'None')),
    extras);
}

function entityControl(field, guid, label, commit) {
  const { names } = state.details;
  const name = Object.hasOwn(names, guid) ? names[guid] : undefined;
  return reference(guid, name, label, pickEntity, commit,
    name !== undefined && iconButton('go', `Go to ${name}`, () => select(guid, 'reveal')));
}

function assetControl({ asset: kind }, guid, label, commit) {
  const path = state.assets.find(asset => asset.guid === guid)?.path;
  const name = path ? fileName(path) : guid.includes('://') ? guid : undefined;
  return reference(guid, name, label, () => pickAsset(`Choose: ${kind}`, kind, { none: true, typed: true }), commit);
}

/** The commit of one part of a record or a list. The whole changes in place, so that quick edits of two parts add up. */
function partOf(whole, key, commit) {
  return async (json, dragging) => {
    const old = whole[key];
    const marker = crypto.randomUUID();
    whole[key] = marker;
    const text = JSON.stringify(whole).replace(`"${marker}"`, () => json);
    whole[key] = parseExact(json, old);
    const accepted = await commit(text, dragging);
    whole[key] = accepted || dragging ? whole[key] : old;
    return accepted;
  };
}

function parseExact(json, fallback) {
  try {
    return JSON.parse(json, (key, value, { source }) => typeof value === 'number' ? JSON.rawJSON(source) : value);
  } catch {
    return fallback;
  }
}

function recordControl({ fields }, value, label, commit, hidden) {
  const record = { ...value };
  const names = [...new Set([...Object.keys(fields), ...Object.keys(record)])].filter(name => name !== hidden && !fields[name]?.runtimeOnly);
  return h('.record', {}, names.map(name => h('.field', { title: fields[name]?.doc ?? '' },
    h('span.label', {}, name),
    control(fields[name] ?? {}, record[name] ?? fields[name]?.default, `${label}.${name}`, partOf(record, name, commit)))));
}

const blankCase = ({ cases }, type) => ({ type, ...blank(cases[type]) });

function choiceControl(field, value, label, commit) {
  return h('.list', {},
    enumControl({ options: Object.keys(field.cases) }, value.type, `${label}.type`, json => commit(JSON.stringify(blankCase(field, JSON.parse(json))))),
    recordControl(field.cases[value.type], value, label, commit, 'type'));
}

function blank(field) {
  if (field.default !== undefined) {
    return field.default;
  }
  if (field.kind === 'record') {
    return Object.fromEntries(Object.entries(field.fields)
      .filter(([, each]) => !each.runtimeOnly)
      .map(([name, each]) => [name, blank(each)]));
  }
  if (field.kind === 'choice') {
    return blankCase(field, Object.keys(field.cases)[0]);
  }
  return field.kind === 'optional' ? null : field.options?.[0] ?? { list: [], set: [], map: {}, char: ' ', uuid: crypto.randomUUID() }[field.kind]
    ?? { number: field.min ?? 0, color: 0xffffff, boolean: false }[field.type] ?? '';
}

/** A member of a set or a key of a map that is not taken yet, or undefined. No entity is neither, so that is asked for. */
async function unused(field, taken) {
  const chosen = field.kind === 'entity' ? [await pickEntity()].filter(Boolean)
    : field.options ?? (field.cases ? Object.keys(field.cases).map(type => blankCase(field, type))
      : field.type === 'boolean' ? [false, true]
        : field.type === 'number' ? [...taken, 0].map((_, index) => (field.min ?? 0) + index)
          : field.kind === 'string' ? [...taken, ''].map((_, index) => `new ${index + 1}`) : [blank(field)]);
  return chosen.find(candidate => !taken.some(each => digits(each) === digits(candidate)));
}

function addButton(label, choose, add) {
  const onclick = async () => {
    const chosen = await choose();
    if (chosen !== undefined) {
      add(chosen);
    }
  };
  return h('button.quiet', { 'aria-label': `Add to ${label}`, onclick }, icon('add'), 'Add');
}

function listControl({ kind, items: item }, value, label, commit) {
  const list = [...value];
  const commitList = changed => commit(JSON.stringify(changed));
  return h('.list', {},
    list.map((each, index) => h('.item', {},
      control(item, each, `${label}[${index}]`, partOf(list, index, commit)),
      kind === 'list' && iconButton('up', `Move ${label}[${index}] up`, () => commitList(list.toSpliced(index - 1, 2, list[index], list[index - 1])), { disabled: !index }),
      iconButton('close', `Remove ${label}[${index}]`, () => commitList(list.toSpliced(index, 1))))),
    addButton(label, () => kind === 'set' ? unused(item, list) : blank(item), chosen => commitList([...list, chosen])));
}

function optionalControl({ items: item }, value, label, commit) {
  return value == null
    ? h('.list', {}, addButton(label, () => item.kind === 'entity' ? unused(item, []) : blank(item), chosen => commit(JSON.stringify(chosen))))
    : h('.item', {}, control(item, value, label, commit), iconButton('close', `Remove ${label}`, () => commit('null')));
}

function mapControl({ keys, items: item }, value, label, commit) {
  // With no prototype, any text is an ordinary key.
  const map = Object.assign(Object.create(null), value);
  const commitEntries = entries => commit(JSON.stringify(Object.fromEntries(entries)));
  // A key that is taken is refused, since its value would be lost.
  const rename = key => json => {
    const name = digits(parseExact(json, key));
    return (name === key || !(name in map)) && commitEntries(Object.entries(map).map(([each, held]) => [each === key ? name : each, held]));
  };
  return h('.list', {},
    Object.keys(map).map(key => h('.item', {},
      control(keys.options ? { ...keys, options: keys.options.filter(each => each === key || !(each in map)) } : keys,
        keys.type === 'number' ? parseExact(key, key) : key, `${label}[${key}] key`, rename(key)),
      control(item, map[key], `${label}[${key}]`, partOf(map, key, commit)),
      iconButton('close', `Remove ${label}[${key}]`, () => commitEntries(Object.entries(map).filter(([each]) => each !== key))))),
    addButton(label, () => unused(keys, Object.keys(map)), key => commitEntries([...Object.entries(map), [key, blank(item)]])));
}

export function jsonControl(value, label, commit) {
  const text = JSON.stringify(value, null, 2);
  return typed('textarea', text, label, commit, { class: { json: true }, rows: Math.min(16, text.split('\n').length) });
}
