// What the dev server sends the editor's page, and what browsers have and TypeScript has yet to declare.

interface JSON {
  rawJSON(text: string): object;
  isRawJSON(value: unknown): boolean;
  parse(text: string, reviver: (key: string, value: any, context: { source: string }) => any): any;
}

/** Any value of a file. A number that JavaScript would change is raw JSON. */
type Json = any;

/** Hands a control's new value on as JSON text, and resolves to whether it was taken. */
type Commit = (json: string, dragging?: boolean) => Promise<boolean>;

interface Field {
  kind?: string;
  type?: string;
  doc?: string;
  default?: Json;
  runtimeOnly?: boolean;
  min?: number;
  max?: number;
  step?: number;
  asset?: string;
  options?: string[];
  items?: Field;
  keys?: Field;
  fields?: Record<string, Field>;
  cases?: Record<string, Field>;
}

interface Trait {
  category: string;
  doc?: string;
  fields: Record<string, Field>;
}

interface Asset {
  guid: string;
  path: string;
  type: string;
}

interface Tab {
  id: number;
  path: string;
  name: string;
  prefab: string;
  live: boolean;
  untitled: boolean;
  dirty: boolean;
}

interface Scene {
  path: string;
  name: string;
  role: string;
  host: string;
  base: string;
  dirty: boolean;
  locked: boolean;
  subscenes: { id: string; path: string; loaded: boolean; locked: boolean }[];
}

interface Finding {
  severity: 'error' | 'warning';
  code: string;
  message: string;
  file: string;
  line: number;
  guid: string;
  name: string;
}

interface Offer {
  run: string;
  generation: number;
  scenes: string[];
  written: number;
}

interface Status {
  revision: number;
  mode: 'stopped' | 'playing' | 'paused';
  headless: boolean;
  undo: string | null;
  redo: string | null;
  tabs: Tab[];
  scenes: Scene[];
  notices: Finding[];
  recovery: Offer[];
}

/** The entity that was selected last, with the traits that the whole selection shares. */
interface Details {
  guid: string;
  scene: string;
  authored: boolean;
  selection: { guid: string; handle: string; scene: string }[];
  traits: Record<string, Json>;
  mixed: Record<string, Record<string, true>>;
  names: Record<string, string>;
  ancestors: string[];
  position?: Json[];
  prefab?: string;
  root?: string;
  overrides?: Record<string, Json>;
  inherited?: string[];
}

/** A scene's heading has no guid. */
interface Row {
  guid?: string;
  name: string;
  label?: string;
  scene: string;
  role?: string;
  size: number;
  under?: string;
  depth: number;
  branch?: boolean;
  open: boolean;
  active?: boolean;
  instance?: boolean;
  member?: boolean;
}

interface Outline {
  total: number;
  offset: number;
  revealed: number;
  between: string[];
  rows: Row[];
}

interface Named {
  handle: string;
  guid: string;
  name: string;
}

interface SaveResult {
  path: string;
  outcome: 'saved' | 'conflict' | 'handwritten' | 'untitled' | 'failed' | 'skipped';
  message: string;
}

interface Reading {
  frames: number;
  systems: { group: string; name: string; millis: number; worstMillis: number }[];
  traits: Record<string, number>;
}
