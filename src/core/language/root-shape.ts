import { builtInSchema } from '../schema/built-in.ts';
import type { Field, StructShape } from '../schema/shape.ts';
import type { KindId, Schema } from '../schema/table.ts';
import { successorOf } from '../schema/unserved-kind.ts';

/** What every object has, whatever its kind. */
function commonShape(): StructShape {
  const types = { apiVersion: 'string', kind: 'string', metadata: 'ObjectMeta' };
  const fields = Object.entries(types).map(([name, type]): [string, Field] => [
    name,
    { name, shape: builtInSchema.shape(type), presence: 'plain', required: true },
  ]);
  return { type: 'struct', name: '', fields: new Map(fields), alwaysPresent: [] };
}

/** The shape to help an author with. Until its apiVersion is written, a kind goes by its name. */
export function rootShape(id: KindId, schema: Schema): StructShape {
  const apiVersion = id.apiVersion || successorOf(id, schema);
  return schema.kind(apiVersion ?? '', id.kind)?.shape ?? commonShape();
}
