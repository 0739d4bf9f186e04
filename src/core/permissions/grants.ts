// What the RBAC authorizer lets a service account do.
import type { JsonObject } from '../base/json.ts';
import { selects } from '../base/selectors.ts';
import { DEFAULT_NAMESPACE } from '../base/well-known.ts';
import type * as api from '../schema/generated/types.ts';
import { BUILT_IN } from './generated/built-in.ts';

export interface Account {
  namespace: string;
  name: string;
}

export type AnyRole = api.ClusterRole;
export type AnyBinding = api.RoleBinding;

export interface Grant {
  rule: api.PolicyRule;
  /** Empty where it holds in the whole cluster. */
  namespace: string;
  binding: AnyBinding;
  /** The role that has the rule written in it, which the bound one may have aggregated. */
  role: AnyRole;
  index: number;
}

export interface Permissions {
  grants: Grant[];
  /** Bindings of the account whose role is neither here nor built in. */
  unresolved: AnyBinding[];
}

type RbacObject = AnyRole & AnyBinding;

const homeOf = ({ kind, metadata }: AnyRole) =>
  kind?.startsWith('Cluster') ? '' : metadata.namespace || DEFAULT_NAMESPACE;

const keyOf = (kind = '', namespace: string, name = '') => `${kind}/${namespace}/${name}`;

function binds(binding: AnyBinding, account: Account): boolean {
  const user = `system:serviceaccount:${account.namespace}:${account.name}`;
  const groups = ['authenticated', 'serviceaccounts', `serviceaccounts:${account.namespace}`];
  return (binding.subjects ?? []).some(({ kind, name, namespace }) => {
    if (kind === 'User') return name === user;
    if (kind === 'Group') return groups.some((group) => name === `system:${group}`);
    return name === account.name && (namespace || homeOf(binding)) === account.namespace;
  });
}

/** A controller overwrites the rules of a role that aggregates, unless it finds none to put there. */
function rolesWithin(bound: AnyRole, clusterRoles: readonly AnyRole[]): AnyRole[] {
  const reached = new Set([bound]);
  const withOwnRules = [];
  for (const role of reached) {
    const parts = (role.aggregationRule?.clusterRoleSelectors ?? []).flatMap((selector) =>
      clusterRoles.filter((one) => one !== role && selects(selector, one.metadata.labels)),
    );
    if (!parts.some((one) => one.rules?.length || one.aggregationRule)) withOwnRules.push(role);
    for (const part of parts) reached.add(part);
  }
  return withOwnRules;
}

export const isBuiltIn = (object: object) => BUILT_IN.some((one) => one === object);

/** `stored` are roles and bindings as the server keeps them. Of two with one name, the last counts. */
export function permissionsOf(account: Account, stored: readonly JsonObject[]): Permissions {
  const all = [...BUILT_IN, ...stored] as RbacObject[];
  const byKey = new Map(all.map((one) => [keyOf(one.kind, homeOf(one), one.metadata.name), one]));
  const objects = [...byKey.values()];
  const clusterRoles = objects.filter(({ kind }) => kind === 'ClusterRole');
  const found: Permissions = { grants: [], unresolved: [] };
  for (const binding of objects.filter((one) => binds(one, account))) {
    const [namespace, { kind, name }] = [homeOf(binding), binding.roleRef];
    const bound = byKey.get(keyOf(kind, kind === 'Role' ? namespace : '', name));
    if (!bound) found.unresolved.push(binding);
    for (const role of bound ? rolesWithin(bound, clusterRoles) : [])
      role.rules?.forEach((rule, index) =>
        found.grants.push({ rule, namespace, binding, role, index }),
      );
  }
  return found;
}

/** As in an access review. A `resource` may end in `/subresource`. */
export type Question = { verb: string } & (
  | { group: string; resource: string; name?: string; namespace: string }
  | { url: string }
);

const has = (list: readonly string[] = [], value: string) =>
  list.includes('*') || list.includes(value);

/** Matches RuleAllows. */
export function answers({ rule, namespace }: Pick<Grant, 'rule' | 'namespace'>, asked: Question) {
  if (!has(rule.verbs, asked.verb)) return false;
  if ('url' in asked) {
    const covers = (url: string) =>
      url === asked.url || (url.endsWith('*') && asked.url.startsWith(url.replace(/\*+$/, '')));
    return !namespace && (rule.nonResourceURLs ?? []).some(covers);
  }
  const [, part] = asked.resource.split('/');
  const { apiGroups, resources, resourceNames = [] } = rule;
  return (
    (!namespace || namespace === asked.namespace) &&
    has(apiGroups, asked.group) &&
    (has(resources, asked.resource) || (part !== undefined && has(resources, `*/${part}`))) &&
    (resourceNames.length === 0 || resourceNames.includes(asked.name ?? ''))
  );
}
