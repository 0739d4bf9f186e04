// A chart's values as a shape, so that they are completed as the fields of an object are.
import { isObject, type Json, keysOf } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import type { ValuesReference } from '../../helm/values/reference.ts';
import { type Field, type Shape, shapeAt, type StructShape } from '../../schema/shape.ts';
import type { Schema } from '../../schema/table.ts';

const SCALARS: Readonly<Record<string, Shape>> = {
  boolean: { type: 'boolean' },
  integer: { type: 'int64' },
  number: { type: 'number' },
  string: { type: 'string' },
};

const jsonType = (value: Json | undefined) =>
  Array.isArray(value) ? 'array' : value === null || value === undefined ? '' : typeof value;

/** Worked out when first read, as a large chart has thousands of keys. */
function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => (made ??= { value: make() }).value;
}

export function valuesShape(reference: ValuesReference, schema: Schema): StructShape {
  const [container, pod] = ['Container', 'PodSpec'].map((name) => schema.shape(name));

  /** By custom `affinity`, `podSecurityContext` or `extraVolumes` goes into a pod as it stands. */
  function podShapeOf(path: Path, byDefault: Json | undefined): Shape | undefined {
    const [, prefix, rest = ''] =
      /^(?:(pod|container|extra)(?=[A-Z]))?(.*)/.exec(String(path.at(-1))) ?? [];
    const name = rest.charAt(0).toLowerCase() + rest.slice(1);
    const hasContainersOwn = () =>
      reference
        .keysAt(path.slice(0, -1))
        .includes(`container${name.charAt(0).toUpperCase()}${name.slice(1)}`);
    const owners =
      prefix === 'pod' || (!prefix && name === 'securityContext' && hasContainersOwn())
        ? [pod]
        : [container, pod];
    // A chart's ports are as often its Service's, or in a form of its own.
    if (name === 'ports') return undefined;
    return owners
      .map((owner) => shapeAt(owner, [name]))
      .find((shape) =>
        shape?.type === 'struct'
          ? isObject(byDefault ?? {}) && keysOf(byDefault).every((key) => shape.fields.has(key))
          : shape?.type === 'list' && Array.isArray(byDefault ?? []),
      );
  }

  function struct(path: Path, keys: readonly string[]): StructShape {
    const fields = new Map(keys.map((key) => [key, fieldOf([...path, key], key)]));
    return { type: 'struct', name: '', fields, alwaysPresent: [] };
  }

  function shapeOf(path: Path): Shape {
    const { default: byDefault, types = [], choices: listed = [] } = reference.describe(path) ?? {};
    const inPod = podShapeOf(path, byDefault);
    if (inPod) return inPod;
    const type = jsonType(byDefault) || types.find((one) => one !== 'null');
    if (type === 'array') {
      const item = once(() => shapeOf([...path, 0]));
      return {
        type: 'list',
        get item() {
          return item();
        },
      };
    }
    const choices = listed.filter((one) => typeof one === 'string');
    if (choices.length > 0) return { type: 'string', choices };
    if (type && type !== 'object') return SCALARS[type] ?? { type: 'any' };
    const keys = reference.keysAt(path);
    if (keys.length > 0) return struct(path, keys);
    return type ? { type: 'map', value: { type: 'any' } } : { type: 'any' };
  }

  function fieldOf(path: Path, name: string): Field {
    const shape = once(() => shapeOf(path));
    return {
      name,
      presence: 'pointer',
      required: false,
      get shape() {
        return shape();
      },
      get description() {
        return reference.describe(path)?.description;
      },
    };
  }

  return struct([], reference.keysAt([]));
}
