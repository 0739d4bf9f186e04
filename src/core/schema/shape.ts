import type { Json } from '../base/json.ts';
import type { Path } from '../base/path.ts';

export const SCALAR_TYPES = [
  'string',
  'boolean',
  'int32',
  'int64',
  'number',
  'intOrString',
  'quantity',
  'bytes',
  'time',
  'microTime',
  'any',
] as const;

export interface ScalarShape {
  type: (typeof SCALAR_TYPES)[number];
  /** For completion and forms. Decoding takes any string; the kind's rules refuse the others. */
  choices?: readonly string[];
}

export interface ListShape {
  type: 'list';
  item: Shape;
}

export interface MapShape {
  type: 'map';
  value: Shape;
}

export interface StructShape {
  type: 'struct';
  name: string;
  fields: ReadonlyMap<string, Field>;
  /** The fields whose presence is `always`. */
  alwaysPresent: readonly Field[];
}

/** The type of a value in a manifest. */
export type Shape = ScalarShape | ListShape | MapShape | StructShape;

export interface Field {
  name: string;
  /** The name of its struct, unless it comes from a CustomResourceDefinition. */
  owner?: string;
  shape: Shape;
  /**
   * What the server makes of zero (`""`, `0`, `false`) and of absence. `plain`: zero is dropped.
   * `pointer`: they differ, and both stay. `always`: absence becomes zero, or an empty struct.
   */
  presence: 'plain' | 'pointer' | 'always';
  required: boolean;
  /** `kubectl apply` merges this list rather than replacing it; its items are told apart by `mergeKey`. */
  merge?: boolean;
  mergeKey?: string;
  /** `kubectl apply` clears the keys that the manifest leaves out. */
  retainKeys?: boolean;
  /** `kubectl apply` sends this block whole rather than merging it. */
  replace?: boolean;
  /** Only a CustomResourceDefinition brings its own description and default. */
  description?: string;
  default?: Json;
}

export const fieldOf = (shape: Shape | undefined, key: string | number): Field | undefined =>
  shape?.type === 'struct' ? shape.fields.get(String(key)) : undefined;

export function childShape(shape: Shape | undefined, key: string | number): Shape | undefined {
  switch (shape?.type) {
    case 'struct':
      return shape.fields.get(String(key))?.shape;
    case 'list':
      return shape.item;
    case 'map':
      return shape.value;
    default:
      return undefined;
  }
}

export function shapeAt(root: Shape | undefined, path: Path): Shape | undefined {
  return path.reduce(childShape, root);
}
