import { groupBy } from '../core/base/collections.ts';
import type { Path } from '../core/base/path.ts';
import { DEFAULT_NAMESPACE } from '../core/base/well-known.ts';
import { type AnyRole, type Grant, isBuiltIn, permissionsOf } from '../core/permissions/grants.ts';
import { tableOf } from '../core/permissions/table.ts';
import type { ObjectId } from '../core/render/object.ts';
import type { QueryContext } from './queries.ts';

export interface RbacPlace {
  title: string;
  /** Absent for one that the cluster brings. */
  id?: ObjectId;
  path: Path;
}

/** What a ServiceAccount may do, by the roles and bindings of its target. */
export async function permissions({ analyzed }: QueryContext, id: ObjectId | undefined) {
  const { documents } = await analyzed();
  const account = documents.find((one) => one.id === id);
  if (!account) return undefined;
  const rbac = documents.filter(
    ({ target, apiVersion }) =>
      target === account.target && apiVersion === 'rbac.authorization.k8s.io/v1',
  );
  const valid = rbac.flatMap(({ verdict, stored, id }) =>
    verdict !== 'rejected' && stored ? [[stored, id] as const] : [],
  );
  const ids = new Map<object, ObjectId>(valid);
  const placeOf = (object: AnyRole, path: Path): RbacPlace => ({
    title: `${object.kind} ${object.metadata.name}`,
    id: ids.get(object),
    path,
  });
  const originOf = ({ binding, role, index }: Grant) => ({
    binding: placeOf(binding, ['roleRef']),
    rule: placeOf(role, ['rules', index]),
    aggregatedBy: role.metadata.name === binding.roleRef.name ? undefined : binding.roleRef.name,
  });

  const { grants, unresolved } = permissionsOf(
    { name: account.name, namespace: account.namespace || DEFAULT_NAMESPACE },
    valid.map(([stored]) => stored),
  );
  const rows = tableOf(grants.filter(({ binding }) => !isBuiltIn(binding))).map((row) => ({
    ...row,
    verbs: row.verbs.map(({ verb, takeover, grant }) => ({ verb, takeover, ...originOf(grant) })),
  }));
  return {
    id,
    scopes: [...groupBy(rows, ({ namespace }) => namespace)],
    unresolved: unresolved.map((binding) => ({
      binding: placeOf(binding, ['roleRef']),
      role: `${binding.roleRef.kind} ${binding.roleRef.name}`,
    })),
    rejected: rbac.length - valid.length,
  };
}
