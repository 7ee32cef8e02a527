// The inspector: the selection's traits as the schema describes them, or else a scene's settings.
import { addEntity, duplicate, makePrefab, moveToScene, remove, toggleLock } from './actions.js';
import { ask } from './dialogs.js';
import { byId, h, icon, iconButton } from './dom.js';
import { fileName, pickTrait } from './pickers.js';
import { reconcile } from './reconcile.js';
import { referrerList, startReferrers } from './referrers.js';
import { act } from './requests.js';
import { sceneSettings } from './scene-settings.js';
import { chosen } from './selection.js';
import { isEditable, liveTab, primaryScene, sceneAt, state, watch } from './store.js';
import { ATTRIBUTES, fieldItems, headField, own } from './trait-fields.js';

/** @import { Item, MaybeItem } from './reconcile.js' */

/**
 * Shown until the first details come, so that a name can be typed at once.
 * @type {Details}
 */
const UNKNOWN = {
  guid: '',
  scene: '',
  authored: true,
  selection: [],
  traits: { [ATTRIBUTES]: { name: '', isActive: true } },
  mixed: {},
  names: {},
  ancestors: [],
};

const panel = byId('inspector');

function draw() {
  const details = state.details ?? (state.selecting ? UNKNOWN : null);
  panel.ariaBusy = String(state.selecting);
  if (!details) {
    reconcile(panel, sceneSettings(sceneAt(state.selectedScene) ?? primaryScene()));
    return;
  }
  const editable = isEditable(details);
  const isOne = details.selection.length === 1;
  /** @param {string} name */
  const rank = name => name === 'Transform' ? 0 : name === ATTRIBUTES ? 2 : 1;
  const traits = Object.keys(details.traits).filter(name => name !== 'PrefabInstance' && details.guid).sort((a, b) => rank(a) - rank(b));
  // No key names the entity, so that a field which is being typed in stays when the next one's details come.
  /** @type {(key: string, selector: string, children: MaybeItem[]) => Item} */
  const section = (key, selector, children) => ({
    key,
    build: () => h(`fieldset${selector}`),
    refresh: element => reconcile(Object.assign(element, { disabled: !editable }), children),
  });
  reconcile(panel, [
    section('head', '.entity-head', head(details)),
    { key: 'place', look: [details.selection, editable, details.authored, state.status.scenes], build: () => place(details, editable) },
    isOne && section('prefab', '.prefab-tools', [prefabTools(details)]),
    ...traits.map(name => section(`trait ${name}`, '.trait', [
      { key: 'head', look: Boolean(own(details.overrides, name)), build: () => traitHead(details, name) },
      {
        key: 'fields',
        build: () => h('.fields', { class: { pose: name === 'Transform' } }),
        refresh: element => reconcile(element, fieldItems(details, name)),
      },
    ])),
    section('add', '.add-trait', [{ key: 0, build: () => h('button', { onclick: addTrait }, icon('add'), 'Add a trait') }]),
    { key: 'referrers', build: () => referrerList },
  ]);
}

async function addTrait() {
  const guids = chosen();
  const trait = await pickTrait(Object.keys(state.details?.traits ?? {}));
  if (trait) {
    await act('addTrait', { guids, trait });
  }
}

/** @type {(details: Details) => Item[]} */
function head(details) {
  return [
    headField(details, 'isActive', '.entity-active'),
    headField(details, 'name', '.entity-name'),
    {
      key: 'tools',
      build: () => h('.tools', {},
        iconButton('add', 'Add a child', () => addEntity(chosen().then(guids => guids.at(-1)))),
        iconButton('duplicate', 'Duplicate', duplicate, { title: 'Duplicate (Ctrl+D)' }),
        iconButton('trash', 'Delete', remove, { title: 'Delete (Del)' })),
    },
  ];
}

/** @type {(details: Details, editable: boolean) => HTMLElement} */
function place({ guid, selection, scene: path, authored }, editable) {
  const locked = selection.map(each => sceneAt(each.scene)).find(scene => scene?.locked);
  const scenes = h('select', { 'aria-label': 'Scene' }, state.status.scenes.map(each =>
    h('option', { value: each.path, selected: each.path === path }, each.role === 'primary' ? each.name : `${each.name} (${each.role})`)));
  scenes.onchange = () => {
    const destination = scenes.value;
    scenes.value = path;
    moveToScene({ guids: selection.map(each => each.guid), name: state.details?.traits[ATTRIBUTES].name, from: path }, destination);
  };
  return h('.place', {},
    selection.length > 1
      ? h('.several', {}, `${selection.length.toLocaleString()} selected. An edit goes to all of them.`)
      : h('.guid', { title: 'The guid that references use' }, guid),
    !authored && h('p.note', {}, 'The running game made this entity or loaded its scene, so it is only shown.'),
    authored && locked && h('p.note', {}, icon('locked'), `${locked.name} is locked.`,
      h('button', { onclick: () => toggleLock(locked) }, 'Unlock')),
    editable && guid && state.status.scenes.length > 1 && h('.field', {},
      h('span.label', { title: 'The file that holds the entity. Choose another to promote or demote it.' }, 'Scene'), scenes));
}

/** @type {(details: Details) => Item} */
function prefabTools({ guid, prefab, root, ancestors, traits }) {
  const path = state.assets.find(asset => asset.guid === prefab)?.path;
  const name = fileName(path ?? prefab ?? '');
  const isStaged = Boolean(liveTab().prefab) && root === (ancestors.at(-1) ?? guid);
  /** @type {(label: string, title: string, onclick: () => unknown) => HTMLElement} */
  const button = (label, title, onclick) => h('button', { title, onclick }, label);
  const apply = async () => await ask(`Apply to ${name}?`,
    'The prefab’s file is written now, in Diorama’s own layout, and every instance of it follows. Undo writes the old file back.'
    + ' Save this scene too, or its file will go on adding any children that the prefab now has.', ['Apply'])
  && act('applyInstance', { guid });
  const build = () => {
    if (!prefab) {
      return h('button.quiet', { onclick: () => makePrefab(guid, traits[ATTRIBUTES].name) }, icon('prefab'), 'Make a prefab');
    }
    return h('.instance', {}, icon('prefab'), h('span.name', {}, isStaged ? `${name}: blue is unsaved` : name), isStaged ? [] : [
      button('Open', 'Edit the prefab in a tab', () => act('open', { scene: path })),
      button('Unpack', 'Make the instance plain entities', () => act('unpackInstance', { guid })),
      button('Revert', 'Drop the instance’s overrides, but for its name and place', () => act('revertInstance', { guid })),
      button('Apply', 'Write the instance’s overrides into the prefab, but for its name, place and references to the level', apply),
    ]);
  };
  return { key: 0, look: [guid, prefab, path, isStaged, traits[ATTRIBUTES].name], build };
}

/** @type {(details: Details, trait: string) => HTMLElement} */
function traitHead({ overrides }, trait) {
  /** @type {Trait | undefined} */
  const entry = own(state.schema, trait);
  const badge = entry?.category === 'resource' ? 'singleton' : entry?.category ?? 'no schema';
  return h('.trait-head', { title: entry?.doc ?? '' },
    h('h3', { class: { overridden: own(overrides, trait) } }, trait),
    badge !== 'component' && h('span.badge', {}, badge),
    trait !== ATTRIBUTES && trait !== 'Transform' && iconButton('close', `Remove ${trait}`, () => act('removeTrait', { guids: chosen(), trait })));
}

export function startInspector() {
  startReferrers();
  watch(['details', 'selecting', 'selectedScene', 'status', 'assets'], draw);
  panel.addEventListener('redraw', draw);
}
