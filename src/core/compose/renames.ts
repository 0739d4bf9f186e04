// What an edit has renamed: the names, numbers and labels by which an object is found and used.
import { childOf, itemsAt, type Json, type JsonObject, valueAt } from '../base/json.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import { labelTexts } from './labels.ts';
import { dataKeysOf } from './names.ts';
import { inTemplate, portPaths, volumeNames } from './pod-places.ts';

export type Name = string | number;

const pairOf = (port: Json | undefined, number: string) => [
  childOf(port, 'name'),
  childOf(port, number),
];

const holdsKeys = ({ kind }: JsonObject) => kind === 'ConfigMap' || kind === 'Secret';

/** Each lists its names in an order that renaming one leaves as it is. */
const NAMES = {
  object: (object) => [valueAt(object, ['metadata', 'name'])],
  dataKey: (object) => (holdsKeys(object) ? dataKeysOf(object) : []),
  servicePort: (object) =>
    object.kind === 'Service'
      ? itemsAt(object, ['spec', 'ports']).flatMap((port) => pairOf(port, 'port'))
      : [],
  podPort: (object) =>
    portPaths(object).flatMap((port) => pairOf(valueAt(object, port), 'containerPort')),
  podLabel: (object) =>
    podTemplatePath(object) ? labelTexts(object, inTemplate(object, 'metadata', 'labels')) : [],
  volume: volumeNames,
} satisfies Record<string, (object: JsonObject) => (Json | undefined)[]>;

export type Subject = keyof typeof NAMES;

const SUBJECTS: readonly Subject[] = [
  'object',
  'dataKey',
  'servicePort',
  'podPort',
  'podLabel',
  'volume',
];

export interface Rename {
  subject: Subject;
  from: Name;
  to: Name;
}

export const namesIn = (object: JsonObject, subject: Subject): (Json | undefined)[] =>
  NAMES[subject](object);

const isName = (value: Json | undefined): value is Name =>
  typeof value === 'number' || (typeof value === 'string' && value !== '');

/** A name that gave its place to a new one. Adding, removing and reordering rename nothing. */
export function renamesBetween(before: JsonObject, after: JsonObject): Rename[] {
  return SUBJECTS.flatMap((subject) => {
    const [old, next] = [namesIn(before, subject), namesIn(after, subject)];
    if (old.length !== next.length) return [];
    const [had, has] = [new Set(old), new Set(next)];
    return old.flatMap((from, index) => {
      const to = next[index];
      return isName(from) && isName(to) && !has.has(from) && !had.has(to)
        ? [{ subject, from, to }]
        : [];
    });
  });
}

/** After renaming `a` to `b`, and later `b` to `c`, both old names lead to `c`. */
export function chained(earlier: readonly Rename[], later: readonly Rename[]): Rename[] {
  const renaming = (subject: Subject, name: Name) =>
    later.find((one) => one.subject === subject && one.from === name);
  return [
    ...earlier
      .filter(({ subject, from }) => !renaming(subject, from))
      .map((first) => ({ ...first, to: renaming(first.subject, first.to)?.to ?? first.to })),
    ...later,
  ];
}

/** False once the rename has been undone, or the old name is back in use. */
export function stillHolds({ subject, from, to }: Rename, object: JsonObject): boolean {
  const names = namesIn(object, subject);
  return names.includes(to) && !names.includes(from);
}
