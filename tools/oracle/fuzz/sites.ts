import { isObject, type Json, type JsonObject, stringAt } from '../../../src/core/base/json.ts';
import type { Path } from '../../../src/core/base/path.ts';
import { builtInSchema } from '../../../src/core/schema/built-in.ts';
import type { Shape } from '../../../src/core/schema/shape.ts';

/** A place in a manifest that holds a value, or could. */
export interface Site {
  path: Path;
  shape: Shape;
  /** `Type.field` of the nearest field. */
  field: string;
  value: Json | undefined;
}

function* visit(site: Site): Generator<Site> {
  const { path, shape, field, value } = site;
  yield site;
  if (shape.type === 'list' && Array.isArray(value)) {
    for (const [index, item] of value.entries())
      yield* visit({ path: [...path, index], shape: shape.item, field, value: item });
  } else if (shape.type === 'map' && isObject(value)) {
    for (const [key, item] of Object.entries(value))
      yield* visit({ path: [...path, key], shape: shape.value, field, value: item });
  } else if (shape.type === 'struct' && isObject(value)) {
    for (const { name, shape: child } of shape.fields.values()) {
      const id = `${shape.name}.${name}`;
      yield* visit({ path: [...path, name], shape: child, field: id, value: value[name] });
    }
  }
}

/** Everything that is written, and every field that its blocks could still have. Parents come first. */
export function sitesOf(manifest: JsonObject): Site[] {
  const [apiVersion = '', kind = ''] = [['apiVersion'], ['kind']].map((at) =>
    stringAt(manifest, at),
  );
  const shape = builtInSchema.kind(apiVersion, kind)?.shape;
  return shape ? [...visit({ path: [], shape, field: '', value: manifest })].slice(1) : [];
}
