// The inspector: the selected entity's traits as the schema describes them, or else a scene's settings.
import { act, actDuringGesture, addEntity, duplicate, moveToScene, remove, toggleLock } from './actions.js';
import { ask } from './dialogs.js';
import { h, icon, iconButton, reconcile } from './dom.js';
import { control, jsonControl } from './fields.js';
import { fileName, pickTrait } from './pickers.js';
import { sceneSettings } from './scene-settings.js';
import { isEditable, primaryScene, sceneAt, state, watch } from './store.js';

const ATTRIBUTES = 'EntityAttributes';
const IN_HEAD = ['name', 'isActive', 'guid', 'parentId'];
const POSE_ROWS = { x: 'Position', rx: 'Rotation', sx: 'Scale' };

const panel = document.getElementById('inspector');
const own = (object, key) => object && Object.hasOwn(object, key) ? object[key] : undefined;
const isObject = value => value?.constructor === Object;

function draw() {
  const { details } = state;
  if (!details) {
    reconcile(panel, sceneSettings(sceneAt(state.selectedScene) ?? primaryScene()));
    return;
  }
  const editable = isEditable(details);
  const rank = name => name === 'Transform' ? 0 : name === ATTRIBUTES ? 2 : 1;
  const traits = Object.keys(details.traits).filter(name => name !== 'PrefabInstance').sort((a, b) => rank(a) - rank(b));
  const part = (key, look, build, refresh) => ({ key: `${details.guid} ${key}`, look: [look, editable], build, refresh });
  const fieldset = (selector, ...children) => h(`fieldset${selector}`, { disabled: !editable }, ...children);
  reconcile(panel, [
    part('head', 0, () => fieldset('.entity-head'), element => reconcile(element, head(details))),
    part('place', [details.scene, state.status.scenes], () => place(details, editable)),
    details.prefab && part('prefab', prefabName(details), () => fieldset('.instance', instanceTools(details))),
    ...traits.map(name => part(
      `trait ${name}`,
      Boolean(own(details.overrides, name)),
      () => fieldset('.trait', traitHead(details, name), h('.fields', { class: { pose: name === 'Transform' } })),
      element => reconcile(element.lastChild, fields(details, name)))),
    part('add', 0, () => fieldset('.add-trait', h('button', { onclick: addTrait }, icon('add'), 'Add a trait'))),
  ]);
}

async function addTrait() {
  const { guid, traits } = state.details;
  const trait = await pickTrait(Object.keys(traits));
  if (trait) {
    await act('addTrait', { guid, trait });
  }
}

/** What a control calls with its JSON text; "dragging" makes it part of a gesture. */
function setter(guid, trait, field) {
  return (json, dragging) => (dragging ? actDuringGesture : act)('setField', { guid, trait, field, json });
}

function head({ guid, traits, overrides }) {
  const isOverridden = field => overrides?.[ATTRIBUTES]?.[field] !== undefined;
  const attribute = (field, selector) => ({
    key: field,
    look: [traits[ATTRIBUTES][field], isOverridden(field)],
    build: () => h(selector, { class: { overridden: isOverridden(field) } },
      control(state.schema[ATTRIBUTES].fields[field], traits[ATTRIBUTES][field], field, setter(guid, ATTRIBUTES, field))),
  });
  return [
    attribute('isActive', '.entity-active'),
    attribute('name', '.entity-name'),
    {
      key: 'tools',
      build: () => h('.tools', {},
        iconButton('add', 'Add a child', () => addEntity(guid)),
        iconButton('duplicate', 'Duplicate', duplicate, { title: 'Duplicate (Ctrl+D)' }),
        iconButton('trash', 'Delete', remove, { title: 'Delete (Del)' })),
    },
  ];
}

function place({ guid, scene: path, authored }, editable) {
  const scene = sceneAt(path);
  const onchange = async ({ target }) => {
    const destination = target.value;
    target.value = path;
    await moveToScene({ guid, name: state.details.traits[ATTRIBUTES].name, scene: path }, destination);
  };
  return h('.place', {},
    h('.guid', { title: 'The guid that references use' }, guid),
    !authored && h('p.note', {}, 'The running game made this entity or loaded its scene, so it is only shown.'),
    authored && scene?.locked && h('p.note', {}, icon('locked'), `${scene.name} is locked.`,
      h('button', { onclick: () => toggleLock(scene) }, 'Unlock')),
    editable && state.status.scenes.length > 1 && h('.field', {},
      h('span.label', { title: 'The file that holds the entity. Choose another to promote or demote it.' }, 'Scene'),
      h('select', { 'aria-label': 'Scene', onchange }, state.status.scenes.map(each =>
        h('option', { value: each.path, selected: each.path === path }, each.role === 'primary' ? each.name : `${each.name} (${each.role})`)))));
}

const prefabName = ({ prefab }) => fileName(state.assets.find(asset => asset.guid === prefab)?.path ?? prefab);

function instanceTools(details) {
  const { guid } = details;
  const name = prefabName(details);
  const apply = async () => await ask(`Apply to ${name}?`,
    'The prefab’s file is written now, and every instance of it follows. Undo writes the old file back.', ['Apply'])
    && act('applyInstance', { guid });
  return [
    icon('prefab'),
    h('span.name', {}, name),
    h('button', { title: 'Drop the instance’s overrides, but for its name and place', onclick: () => act('revertInstance', { guid }) }, 'Revert'),
    h('button', { title: 'Write the instance’s overrides into the prefab, but for its name and place', onclick: apply }, 'Apply'),
  ];
}

function traitHead({ guid, overrides }, trait) {
  const entry = own(state.schema, trait);
  return h('.trait-head', { title: entry?.doc ?? '' },
    h('h3', { class: { overridden: own(overrides, trait) } }, trait),
    entry?.category !== 'component' && h('span.badge', {}, { tag: 'tag', resource: 'singleton' }[entry?.category] ?? 'no schema'),
    trait !== ATTRIBUTES && trait !== 'Transform' && iconButton('close', `Remove ${trait}`, () => act('removeTrait', { guid, trait })));
}

function fields(details, trait) {
  const { guid } = details;
  const value = details.traits[trait];
  const entry = own(state.schema, trait);
  if (!entry || !(isObject(value) || value === true)) {
    return [{ key: 'json', look: value, build: () => h('.wide', {}, jsonControl(value, trait, json => act('setJson', { guid, trait, json }))) }];
  }
  const described = Object.entries(entry.fields).filter(([, field]) => !field.runtimeOnly);
  const unknown = Object.keys(value).filter(name => !own(entry.fields, name)).map(name => [name, { kind: 'unknown' }]);
  return [...described, ...unknown]
    .filter(([name]) => trait !== ATTRIBUTES || !IN_HEAD.includes(name))
    .flatMap(([name, field]) => [
      trait === 'Transform' && own(POSE_ROWS, name) && { key: `row ${name}`, build: () => h('span.label', {}, POSE_ROWS[name]) },
      fieldRow(details, trait, name, field),
    ]);
}

function fieldRow({ guid, traits, overrides, inherited, names }, trait, name, field) {
  const held = own(traits[trait], name);
  const value = held === undefined ? field.default : held;
  const overridden = own(own(overrides, trait), name) !== undefined;
  const inPose = trait === 'Transform' && field.kind !== 'unknown';
  const doc = field.kind === 'unknown' ? 'The schema has no such field. It is kept as it is.' : field.doc;
  return {
    key: `field ${name}`,
    look: [value, overridden, inherited, names, field.kind === 'asset' && state.assets.length],
    build: () => h('.field', { class: { overridden, axis: inPose }, title: doc ?? '', 'data-axis': inPose ? name.at(-1) : '' },
      h('span.label', { class: { unknown: field.kind === 'unknown' } }, inPose ? name.at(-1) : name),
      control(field, value, `${trait}.${name}`, setter(guid, trait, name)),
      overridden && inherited.includes(trait) && iconButton('undo', `Revert ${trait}.${name}`, () => act('revertField', { guid, trait, field: name }), { class: { revert: true } })),
  };
}

export function startInspector() {
  watch(['details', 'selectedScene', 'status', 'assets'], draw);
}
