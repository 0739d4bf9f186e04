import { stringAt } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { type Field, type Shape, shapeAt } from '../schema/shape.ts';
import type { KindId } from '../schema/table.ts';
import { CURSOR, type CursorPlace } from './place.ts';

/** What is written of the object's apiVersion and kind, the word at the cursor included. */
export function kindAt({ object, word }: CursorPlace): KindId {
  const read = (key: string) => {
    const value = stringAt(object, [key]) ?? '';
    return value === CURSOR ? word : value;
  };
  return { apiVersion: read('apiVersion'), kind: read('kind') };
}

/** The field that a path ends in, or of whose list it names an item. */
export function fieldAt(root: Shape | undefined, path: Path): Field | undefined {
  const depth = path.findLastIndex((key) => typeof key === 'string');
  const parent = shapeAt(root, path.slice(0, Math.max(0, depth)));
  return parent?.type === 'struct' ? parent.fields.get(String(path[depth])) : undefined;
}

const TYPE_NAMES = {
  string: 'string',
  boolean: 'boolean',
  int32: 'integer',
  int64: 'integer',
  number: 'number',
  intOrString: 'integer or string',
  quantity: 'quantity',
  bytes: 'base64',
  time: 'time',
  microTime: 'time',
  any: 'any value',
};

export function typeName(shape: Shape): string {
  if (shape.type === 'list') return `list of ${typeName(shape.item)}`;
  if (shape.type === 'map') return `map of ${typeName(shape.value)}`;
  return shape.type === 'struct' ? shape.name || 'object' : TYPE_NAMES[shape.type];
}

export function choicesOf(shape: Shape | undefined): readonly string[] {
  if (shape?.type === 'list') return choicesOf(shape.item);
  return shape?.type === 'string' ? (shape.choices?.filter(Boolean) ?? []) : [];
}
