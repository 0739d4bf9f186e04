import { own } from '../../src/core/base/json.ts';
import { differsInNumber, slipOf } from '../../src/core/catalogue/near-miss.ts';
import { type Schema, valueSchema } from '../../src/core/schema/openapi/schema.ts';
import type { Shape, StructShape } from '../../src/core/schema/shape.ts';

/** The types of a definition that each of the catalogue's takes all values of. */
const TAKES: Record<Shape['type'], string> = {
  string: 'string',
  bytes: 'string',
  time: 'string',
  microTime: 'string',
  boolean: 'boolean',
  int32: 'integer',
  int64: 'integer',
  number: 'integer number',
  intOrString: 'integer string int-or-string',
  quantity: 'integer number string int-or-string',
  list: 'array',
  map: 'object',
  struct: 'object',
  any: '',
};

type Difference = [field: string, fault: string];

function* inStruct(shape: StructShape, real: Schema): Generator<Difference> {
  for (const [name, property] of Object.entries(real.properties ?? {})) {
    const [field, id] = [shape.fields.get(name), `${shape.name}.${name}`];
    const meant = field
      ? undefined
      : shape.fields.get(slipOf(name, [...shape.fields.keys()]) ?? '');
    if (field) yield* differences(field.shape, property, id);
    else if (
      meant &&
      (!differsInNumber(name, meant.name) || property.type === TAKES[meant.shape.type])
    )
      yield [id, `would pass for a slip of ${meant.name}`];
  }
  for (const { name, required } of shape.fields.values()) {
    const property = own(real.properties, name);
    const namesTheKind = shape.fields.has('metadata') && /^(apiVersion|kind)$/.test(name);
    if (!required || !property || namesTheKind) continue;
    if (property.default !== undefined) yield [`${shape.name}.${name}`, 'has a default'];
    else if (!real.required?.includes(name)) yield [`${shape.name}.${name}`, 'is optional'];
  }
}

/** Where a shape would call something an error that a definition's schema takes. */
export function* differences(shape: Shape, real: Schema, id = ''): Generator<Difference> {
  const isOpen = real['x-kubernetes-preserve-unknown-fields'];
  const type = real['x-kubernetes-int-or-string'] ? 'int-or-string' : real.type;
  if (shape.type === 'any' || (!type && isOpen)) return;
  if (type && !TAKES[shape.type].split(' ').includes(type)) {
    yield [id, `is ${type}, not ${shape.type}`];
  } else if (shape.type === 'list') yield* differences(shape.item, real.items ?? {}, id);
  else if (shape.type === 'map') yield* differences(shape.value, valueSchema(real) ?? {}, id);
  else if (shape.type === 'struct') yield* inStruct(shape, real);
  else if (shape.choices) {
    for (const choice of real.enum ?? [])
      if (
        typeof choice === 'string' &&
        !shape.choices.includes(choice) &&
        slipOf(choice, shape.choices)
      )
        yield [id, `takes ${choice}`];
  }
}
