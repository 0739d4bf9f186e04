import { stringOf } from '../../base/json.ts';
import { isOfKind, type ResourceId } from '../build/identity.ts';
import type { Layer } from '../build/layer.ts';
import { firstId, remembering } from '../build/resource.ts';
import { changeFields, type FieldSpec } from '../fields/field-spec.ts';
import { textOf, unquoted } from '../trace/spelling.ts';
import type { Traced } from '../trace/traced.ts';
import { setScalar } from './scalars.ts';

const keepsName = ({ kind, group }: ResourceId) =>
  kind === 'CustomResourceDefinition' ||
  kind === 'Namespace' ||
  (kind === 'APIService' && group === 'apiregistration.k8s.io');

export function addAffix(
  layer: Layer,
  side: 'prefixes' | 'suffixes',
  affix: Traced,
  specs: readonly FieldSpec[],
): void {
  const text = stringOf(affix.value);
  if (!text) return;
  const change = (field: Traced) =>
    setScalar(
      field,
      unquoted(side === 'prefixes' ? text + textOf(field) : textOf(field) + text, affix.by),
    );
  layer.change((resource) => {
    const id = firstId(resource);
    return specs
      .filter((spec) => !keepsName(id) && isOfKind(id, spec))
      .reduce((old, spec) => {
        const noted =
          spec.path === 'metadata/name'
            ? { ...remembering(old), [side]: [...old[side], text] }
            : old;
        return changeFields(noted, [spec], { by: affix.by, blank: '', change });
      }, resource);
  });
}
