import { listOf, quoted } from '../../base/wording.ts';
import { suggest } from '../advice/idle.ts';
import { fail, NO_MATCH } from '../build/fault.ts';
import { isOfKind } from '../build/identity.ts';
import type { Layer } from '../build/layer.ts';
import { type Resource, wasEver } from '../build/resource.ts';
import { changeFields, type FieldSpec } from '../fields/field-spec.ts';
import { child, made, textIn, type Traced } from '../trace/traced.ts';
import { setScalar } from './scalars.ts';

export function setReplicas(layer: Layer, entry: Traced, specs: readonly FieldSpec[]): void {
  const name = textIn(entry, 'name');
  const { value, by } = child(entry, 'count');
  const change = (field: Traced) => setScalar(field, made(value ?? 0, by));
  const specsFor = (resource: Resource) =>
    specs.filter((spec) => wasEver(resource, (id) => id.name === name && isOfKind(id, spec)));
  const { resources } = layer.stock;
  if (resources.some((resource) => specsFor(resource).length > 0))
    return layer.change((resource) =>
      changeFields(resource, specsFor(resource), { by, blank: null, change }),
    );
  const scaled = resources.filter(({ id }) => specs.some((spec) => isOfKind(id, spec)));
  const kinds = listOf([...new Set(specs.map(({ kind }) => kind || 'object'))]);
  const miss = suggest(
    child(entry, 'name'),
    `No ${kinds} is called ${quoted(name)}.`,
    scaled.map(({ id }) => id.name),
    'Correct the name, or use a patch.',
  );
  fail(miss.at, miss.message, { reason: NO_MATCH, fixes: miss.fixes });
}
