import { isEmpty, type JsonObject, stringAt } from '../base/json.ts';
import { newObject } from '../compose/new-object.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import type { KindId, Schema } from '../schema/table.ts';
import { newline } from '../yaml/edit/print.ts';
import { stringify } from '../yaml/write.ts';
import type { Completion, Name } from './completion.ts';
import { kindAt } from './fields.ts';
import type { CursorPlace } from './place.ts';
import { escapeSnippet, Snippet } from './snippets.ts';

const COMMON = 'Deployment Service ConfigMap Secret Ingress StatefulSet CronJob Job Pod'.split(' ');

/** The common kinds first, and of two versions of a kind the newer. */
function ranked(schema: Schema): KindId[] {
  const rank = ({ kind, apiVersion }: KindId) =>
    COMMON.includes(kind)
      ? COMMON.indexOf(kind)
      : COMMON.length + (apiVersion.endsWith('v2') ? 0 : 1);
  return schema.kinds().toSorted((a, b) => rank(a) - rank(b));
}

/** All the kinds, if none fits what is written. */
function fitting(schema: Schema, key: keyof KindId, written: string): KindId[] {
  const all = ranked(schema);
  const some = all.filter((id) => id[key] === written);
  return some.length > 0 ? some : all;
}

export function apiVersions(place: CursorPlace, schema: Schema): Name[] {
  return fitting(schema, 'kind', kindAt(place).kind).map((id) => ({ value: id.apiVersion }));
}

/** Where there is no apiVersion yet, a kind brings its own. */
export function completeKind(place: CursorPlace, schema: Schema): Completion[] {
  const { object, range, column, isFlow, rest, quote } = place;
  const addsVersion = !('apiVersion' in object) && !isFlow && !quote && rest.trim() === '';
  const below = newline(Math.max(0, column - 'kind: '.length));
  const written = kindAt(place).apiVersion;
  return fitting(schema, 'apiVersion', written).map(({ apiVersion, kind }) => {
    const text = addsVersion ? `${kind}${below}apiVersion: ${apiVersion}` : kind;
    const snippet = escapeSnippet(place.style.json && !quote ? `"${text}"` : text);
    // An unknown group may have a kind of any name.
    const type = apiVersion === written ? 'choice' : 'name';
    return { type, label: kind, detail: apiVersion, snippet, range };
  });
}

function skeleton(id: KindId, place: CursorPlace, schema: Schema, existing: readonly JsonObject[]) {
  const object = newObject(id, undefined, existing, schema);
  const spec = schema.kind(id.apiVersion, id.kind)?.shape.fields.get('spec');
  const isBlank = spec && isEmpty(object.spec);
  const name = escapeSnippet(stringAt(object, ['metadata', 'name']) ?? '');
  let text = escapeSnippet(stringify(isBlank ? { ...object, spec: undefined } : object));
  // A workload's name recurs in its labels; in other kinds, a namesake is another object.
  const [named, asStop] = [`: ${name}\n`, () => `: \${1:${name}}\n`];
  text = podTemplatePath(object) ? text.replaceAll(named, asStop) : text.replace(named, asStop);
  if (isBlank) text += new Snippet(place.style, 'block', 1).entry('spec', spec.shape, 0);
  return text.trimEnd().replaceAll('\n', newline(place.column));
}

/** A whole object of each kind, wired to those that exist. */
export function completeObject(
  place: CursorPlace,
  schema: Schema,
  existing: readonly JsonObject[],
): Completion[] {
  return ranked(schema).map((id) => ({
    type: 'skeleton',
    label: id.kind,
    detail: id.apiVersion,
    range: place.range,
    snippet: skeleton(id, place, schema, existing),
  }));
}
