import { isCollection, isObject } from '../../base/json.ts';
import { formatPath } from '../../base/path.ts';
import { nearest, quoted } from '../../base/wording.ts';
import type { Shape, StructShape } from '../../schema/shape.ts';
import { fixAt } from '../advice/fixes.ts';
import { fail } from '../build/fault.ts';
import { fields, isAbsent, made, mapChildren, type Traced, withFields } from '../trace/traced.ts';
import { kustomizeSchema } from './shapes.ts';

export interface Strictness {
  /** A field that the type does not have is a fault. Otherwise it is dropped. */
  knownFields?: boolean;
  /** A number is a fault where text is expected. Otherwise it becomes text. */
  exactTypes?: boolean;
}

function refuse({ by }: Traced, expected: string): never {
  return fail(by, `${formatPath(by.path) || 'This file'} must be ${expected}.`);
}

function refuseField({ by }: Traced, key: string, shape: StructShape): never {
  const meant = nearest(key, shape.fields.keys());
  const cure = meant ? `Did you mean ${meant}?` : 'Remove it, or check its indentation.';
  const rename =
    meant && fixAt(by, `Change to ${meant}`, { op: 'rename', path: by.path, key: meant });
  return fail(by, `kustomize knows no field ${quoted(key)} here. ${cure}`, {
    onKey: true,
    fixes: rename || undefined,
  });
}

function decodeStruct(map: Traced, shape: StructShape, strictness: Strictness): Traced {
  const changed: [string, Traced][] = [];
  for (const [key, written] of fields(map)) {
    const field =
      shape.fields.get(key) ??
      [...shape.fields.values()].find(({ name }) => name.toLowerCase() === key.toLowerCase());
    if (!field && strictness.knownFields) refuseField(written, key, shape);
    if (field?.name !== key) changed.push([key, made(undefined, written.by)]);
    const next = field && decodeAs(written, field.shape, strictness);
    if (field && next && (next !== written || field.name !== key)) changed.push([field.name, next]);
  }
  return changed.length > 0 ? withFields(map, changed) : map;
}

function decodeText(written: Traced, { exactTypes }: Strictness): Traced {
  const { value, by } = written;
  if (typeof value === 'string') return written;
  if (isCollection(value)) refuse(written, 'text, not a list or map');
  if (!exactTypes) return made(String(value), by);
  const { start, end } = by.node ?? { start: 0, end: 0 };
  const text = by.document.text.slice(start, end);
  return fail(
    by,
    `This reads as a ${typeof value}, where kustomize needs text. Put it in quotes.`,
    {
      fixes: fixAt(by, `Change to "${text}"`, { op: 'set', path: by.path, value: text }),
    },
  );
}

function decodeAs(written: Traced, shape: Shape, strictness: Strictness): Traced {
  const { value } = written;
  if (isAbsent(written) || shape.type === 'any') return written;
  switch (shape.type) {
    case 'string':
      return decodeText(written, strictness);
    case 'boolean':
      return typeof value === 'boolean'
        ? written
        : refuse(written, 'true or false, with no quotes');
    case 'list':
      if (!Array.isArray(value)) refuse(written, 'a list, with a dash before each item');
      return mapChildren(written, (item) => decodeAs(item, shape.item, strictness));
    case 'map':
    case 'struct':
      if (!isObject(value)) refuse(written, 'a map of keys and values');
      return shape.type === 'struct'
        ? decodeStruct(written, shape, strictness)
        : mapChildren(written, (entry) => decodeAs(entry, shape.value, strictness));
    default:
      return Number.isInteger(value) ? written : refuse(written, 'a whole number, with no quotes');
  }
}

/** Reads settings as Go's JSON decoder does, for which a field's name may be in any case. */
export function decode(written: Traced, type: string, strictness: Strictness = {}): Traced {
  return decodeAs(written, kustomizeSchema.shape(type), strictness);
}
