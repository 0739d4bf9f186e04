import { childOf, stringOf } from '../../base/json.ts';
import { fail } from '../build/fault.ts';
import { CLUSTER, keyOf } from '../build/identity.ts';
import type { Layer } from '../build/layer.ts';
import { remembering, type Resource, withBody } from '../build/resource.ts';
import { refuseTwin } from '../build/stock.ts';
import { changeFields, fieldSpec, type FieldSpec } from '../fields/field-spec.ts';
import { child, isAbsent, mapChildren, type Traced, withChild } from '../trace/traced.ts';
import { setScalar } from './scalars.ts';

export interface NamespaceOptions {
  unsetOnly?: boolean;
  /** Which subjects of a binding move too: `defaultOnly`, `allServiceAccounts` or `none`. */
  subjects?: string;
}

const OWN_NAMESPACE = fieldSpec({}, 'metadata/namespace', true);

/** Matches `namespace.Filter`. */
export function withNamespace(
  resource: Resource,
  namespace: Traced,
  specs: readonly FieldSpec[],
  { unsetOnly, subjects }: NamespaceOptions = {},
): Resource {
  const { id } = resource;
  const isBinding = id.kind === 'RoleBinding' || id.kind === 'ClusterRoleBinding';
  const isCore = id.group === '' && id.version === 'v1';
  const change = (field: Traced) =>
    unsetOnly && field.value ? field : setScalar(field, namespace);
  const others = specs.filter(({ path, kind }) =>
    path === 'metadata/name'
      ? isCore
      : path !== 'metadata/namespace' &&
        !(path === 'subjects/namespace' && kind.endsWith('RoleBinding')),
  );
  const own = id.scope === CLUSTER ? [] : [OWN_NAMESPACE];
  const moved = changeFields(resource, [...own, ...others], {
    by: namespace.by,
    blank: null,
    change,
  });
  const list = child(moved.body, 'subjects');
  if (!isBinding || subjects === 'none' || isAbsent(list)) return moved;
  if (!Array.isArray(list.value) || list.value.some((subject) => typeof subject !== 'object'))
    fail(list.by, 'The subjects must be a list of maps.');
  const [key, wanted] =
    subjects === 'allServiceAccounts' ? ['kind', 'ServiceAccount'] : ['name', 'default'];
  const next = mapChildren(list, (subject) =>
    childOf(subject.value, key) === wanted
      ? withChild(subject, 'namespace', change(child(subject, 'namespace')))
      : subject,
  );
  return next === list ? moved : withBody(moved, withChild(moved.body, 'subjects', next));
}

export function setNamespace(
  layer: Layer,
  namespace: Traced,
  specs: readonly FieldSpec[],
  options?: NamespaceOptions,
): void {
  if (!stringOf(namespace.value)) return;
  const seen = new Map<string, Resource>();
  layer.change((resource) => {
    // A chart has been given the namespace, and puts it where it belongs.
    if (resource.fromChart) return resource;
    const moved = withNamespace(remembering(resource), namespace, specs, options);
    const key = keyOf(moved.id);
    const twin = seen.get(key);
    if (twin) refuseTwin(moved, twin, namespace.by);
    seen.set(key, moved);
    return moved;
  });
}
