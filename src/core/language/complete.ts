import { childOf, type JsonObject, valueAt } from '../base/json.ts';
import { formatPath, type Path } from '../base/path.ts';
import { keyOrder } from '../compose/key-order.ts';
import { type Shape, shapeAt, type StructShape } from '../schema/shape.ts';
import type { Schema } from '../schema/table.ts';
import { type Context, spellInline } from '../yaml/edit/spell.ts';
import type { Completion, Name } from './completion.ts';
import { choicesOf, kindAt, typeName } from './fields.ts';
import { apiVersions, completeKind, completeObject } from './kinds.ts';
import type { CursorPlace } from './place.ts';
import { rootShape } from './root-shape.ts';
import { escapeSnippet, finished, neededFields, Snippet } from './snippets.ts';

/** What completion knows besides the document. */
export interface Surroundings {
  /** Every kind that the cluster serves. */
  schema: Schema;
  /** The document's shape, where its file settles that. */
  root?: StructShape;
  /** What a whole new object would be wired to. Absent where none belongs, as in a patch. */
  objects?(): readonly JsonObject[];
  /** Values for a path, or keys if the path holds a map. `root` is the object's shape. */
  names(object: JsonObject, path: Path, root: Shape): readonly Name[];
}

/** The server writes these. They are offered only once their name is begun. */
const SERVERS_OWN = new Set([
  'status',
  ...`uid resourceVersion generation creationTimestamp deletionTimestamp
    deletionGracePeriodSeconds managedFields selfLink`
    .split(/\s+/)
    .map((key) => `ObjectMeta.${key}`),
]);

function contextOf({ style, isFlow }: CursorPlace): Context {
  if (style.json) return 'json';
  return isFlow ? 'flow' : 'block';
}

/** A key, with its colon and the beginnings of its value unless the line has those. */
function keyEdit(place: CursorPlace, name: string, shape: Shape | undefined, needsDash: boolean) {
  const { range, quote, rest, hasColon, style } = place;
  if (hasColon) return { range, snippet: escapeSnippet(name) };
  const writer = new Snippet(style, contextOf(place));
  const dash = needsDash ? writer.dash : '';
  const column = place.column - quote.length + dash.length;
  const end = range.end + (rest.startsWith(quote) ? quote.length : 0);
  return {
    range: { start: range.start - quote.length, end },
    snippet: finished(dash + writer.entry(name, shape, column)),
    continues: true,
  };
}

function completeFields(place: CursorPlace, shape: StructShape, needsDash: boolean): Completion[] {
  const written = needsDash && !place.lacksDash ? undefined : valueAt(place.object, place.path);
  const needed = neededFields(shape);
  const usual = keyOrder(needsDash ? [...place.path, 0] : place.path) ?? [];
  const first = [...needed.map(({ name }) => name), ...usual];
  const rank = (name: string) => (first.includes(name) ? first.indexOf(name) : first.length);
  const isServers = (name: string) =>
    SERVERS_OWN.has(place.path.length === 0 ? name : `${shape.name}.${name}`);
  return [...shape.fields.values()]
    .filter(({ name }) => childOf(written, name) === undefined && (place.word || !isServers(name)))
    .sort((a, b) => rank(a.name) - rank(b.name))
    .map((field) => ({
      type: 'field',
      label: field.name,
      detail: typeName(field.shape) + (field.required ? ', required' : ''),
      field,
      ...keyEdit(place, field.name, field.shape, needsDash),
    }));
}

/** For an item with nothing in it yet: all that it needs, at once. */
function completeItem(place: CursorPlace, shape: StructShape, needsDash: boolean): Completion[] {
  const needed = neededFields(shape);
  if (needed.length < 2 || place.isFlow || place.hasColon || place.quote) return [];
  const writer = new Snippet(place.style, 'block');
  const snippet = needsDash ? writer.item(shape, place.column) : writer.body(shape, place.column);
  const label = needed.map(({ name }) => name).join(', ');
  const { range } = place;
  return [{ type: 'skeleton', label, detail: typeName(shape), snippet, range, continues: true }];
}

function distinct(names: readonly Name[]): Name[] {
  const byValue = new Map<string, Name>();
  for (const name of names) if (!byValue.has(name.value)) byValue.set(name.value, name);
  return [...byValue.values()];
}

function completeKeys(place: CursorPlace, names: readonly Name[], value: Shape): Completion[] {
  const written = valueAt(place.object, place.path);
  return distinct(names)
    .filter((name) => childOf(written, name.value) === undefined)
    .map((name) => ({
      type: 'name',
      label: name.value,
      detail: name.description,
      ...keyEdit(place, name.value, value, false),
    }));
}

function completeValues(place: CursorPlace, shape: Shape, names: readonly Name[], dash = '') {
  const fixed = shape.type === 'boolean' ? ['true', 'false'] : choicesOf(shape);
  const isText = (value: string) =>
    shape.type === 'string' || (shape.type !== 'boolean' && !/^\d+$/.test(value));
  const spell = (value: string) =>
    isText(value) && !place.quote ? spellInline(value, contextOf(place)) : value;
  return distinct([...fixed.map((value) => ({ value })), ...names]).map(
    ({ value, description }): Completion => ({
      type: fixed.includes(value) ? 'choice' : 'name',
      label: value,
      detail: description,
      snippet: dash + escapeSnippet(spell(value)),
      range: place.range,
    }),
  );
}

export function completeIn(
  place: CursorPlace,
  root: StructShape,
  around: Pick<Surroundings, 'names'>,
): Completion[] {
  const { object, isKey, isFlow, lacksDash } = place;
  const here = shapeAt(root, place.path);
  const isUnderList = here?.type === 'list' && isKey && !isFlow;
  const shape = isUnderList ? here.item : here;
  const needsDash = isUnderList || lacksDash;
  const names = () => around.names(object, isUnderList ? [...place.path, 0] : place.path, root);
  if (!shape || shape.type === 'list') return [];
  if (shape.type === 'map') return isKey ? completeKeys(place, names(), shape.value) : [];
  if (shape.type !== 'struct') {
    return place.hasColon ? [] : completeValues(place, shape, names(), needsDash ? '- ' : '');
  }
  if (!isKey) return [];
  const isAlone = Object.keys(valueAt(object, place.path) ?? {}).length === 1;
  const whole = isAlone && place.path.length > 0 ? completeItem(place, shape, needsDash) : [];
  return [...whole, ...completeFields(place, shape, needsDash)];
}

/** What can be written at a place, the likeliest first. */
export function complete(place: CursorPlace, around: Surroundings): Completion[] {
  const { schema } = around;
  const topKey = !place.isKey && place.path.length === 1 && formatPath(place.path);
  if (topKey === 'kind') return completeKind(place, schema);
  if (topKey === 'apiVersion') {
    return completeValues(place, { type: 'string' }, apiVersions(place, schema));
  }
  const completions = completeIn(place, around.root ?? rootShape(kindAt(place), schema), around);
  const isEmpty = place.path.length === 0 && Object.keys(place.object).length === 1;
  if (!around.objects || !isEmpty || place.isFlow || place.hasColon || place.lacksDash)
    return completions;
  return [...completions, ...completeObject(place, schema, around.objects())];
}
