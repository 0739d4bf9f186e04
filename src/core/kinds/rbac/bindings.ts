import { dnsSubdomain, roleName } from '../../base/formats.ts';
import type { Rule } from '../../rules/cursor.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type { RbacV1Subject, RoleBinding, RoleRef } from '../../schema/generated/types.ts';

interface Scope {
  kind: string;
  namespaced: boolean;
  roleKinds: readonly string[];
}

const RBAC_GROUP = 'rbac.authorization.k8s.io';
const SUBJECT_KINDS = ['ServiceAccount', 'User', 'Group'];

const isPerson = ({ kind }: RbacV1Subject) => kind === 'User' || kind === 'Group';

const validateGroup: Rule<{ apiGroup?: string }> = ({ apiGroup = '' }, at) => {
  if (apiGroup === RBAC_GROUP) return;
  const fixes = [at.fixTo('apiGroup', RBAC_GROUP, true)];
  at.unsupported('apiGroup', apiGroup, [RBAC_GROUP], { fixes });
};

const validateRoleRef: Rule<RoleRef, Scope> = (roleRef, at, { roleKinds }) => {
  validateGroup(roleRef, at);
  at.oneOf('kind', roleKinds);
  at.filled('name', 'Name the role to grant.', roleName);
};

// Matches ValidateRoleBindingSubject.
const validateSubject: Rule<RbacV1Subject, Scope> = (subject, at, { namespaced }) => {
  if (!subject.name) at.required('name', 'Name who gets the role.');
  at.oneOf('kind', SUBJECT_KINDS);
  if (isPerson(subject)) validateGroup(subject, at);
  if (subject.kind !== 'ServiceAccount') return;
  if (subject.name) at.format('name', dnsSubdomain);
  if (subject.apiGroup) {
    const message = 'A ServiceAccount has no API group. Remove this.';
    const fixes = [at.fixRemoving('apiGroup', true)];
    at.report('error', 'FieldValueNotSupported', 'apiGroup', message, { fixes });
  }
  if (!namespaced && !subject.namespace) {
    at.required('namespace', 'Say which namespace this ServiceAccount is in.');
  }
};

/** The two kinds have the same fields. */
function bindingStrategy(scope: Scope): Strategy<RoleBinding> {
  return {
    apiVersion: `${RBAC_GROUP}/v1`,
    kind: scope.kind,
    nameFormat: roleName,
    defaults({ roleRef, subjects = [] }) {
      roleRef.apiGroup ||= RBAC_GROUP;
      for (const subject of subjects) if (isPerson(subject)) subject.apiGroup ??= RBAC_GROUP;
    },
    validate(_next, at, old) {
      at.field('roleRef', validateRoleRef, scope);
      at.each('subjects', validateSubject, scope);
      if (old) at.immutable('roleRef', old.roleRef);
    },
  };
}

export const roleBinding = bindingStrategy({
  kind: 'RoleBinding',
  namespaced: true,
  roleKinds: ['Role', 'ClusterRole'],
});

export const clusterRoleBinding = bindingStrategy({
  kind: 'ClusterRoleBinding',
  namespaced: false,
  roleKinds: ['ClusterRole'],
});
