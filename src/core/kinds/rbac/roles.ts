import { roleName } from '../../base/formats.ts';
import type { Intent } from '../../base/intent.ts';
import { HERE, type Rule } from '../../rules/cursor.ts';
import { validateLabelSelector } from '../../rules/labels.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type {
  AggregationRule,
  ClusterRole,
  LabelSelector,
  PolicyRule,
  Role,
} from '../../schema/generated/types.ts';

// Matches ValidatePolicyRule.
const validateRule: Rule<PolicyRule, 'Role' | 'ClusterRole'> = (rule, at, kind) => {
  const { verbs, apiGroups, resources, resourceNames, nonResourceURLs } = rule;
  if (!verbs?.length) at.required('verbs', 'List what the rule allows, such as get or list.');
  if (nonResourceURLs?.length) {
    if (kind === 'Role') {
      at.invalid('nonResourceURLs', 'Only a ClusterRole can grant these. Move them to one.');
    } else if (apiGroups?.length || resources?.length || resourceNames?.length) {
      at.invalid('nonResourceURLs', 'A rule covers resources or URLs. Give these their own rule.');
    }
    return;
  }
  if (!apiGroups?.length) {
    const intents = [{ op: 'set', path: at.pathTo('apiGroups'), value: [''] } satisfies Intent];
    const fixes = [{ title: 'Use the core group', safe: false, intents }];
    at.required('apiGroups', 'List the API groups. The core group is written "".', { fixes });
  }
  if (!resources?.length) at.required('resources', 'List the resources, such as pods.');
};

const validateRoleSelector: Rule<LabelSelector> = (selector, at) => {
  const mark = at.findings.length;
  validateLabelSelector(selector, at);
  if (at.findings.length === mark) return;
  at.invalid(HERE, 'This selector is not valid.', { echoOf: at.pathTo() });
};

const validateAggregation: Rule<AggregationRule> = ({ clusterRoleSelectors }, at) => {
  if (!clusterRoleSelectors?.length) {
    at.required('clusterRoleSelectors', 'Give at least one selector, or remove aggregationRule.');
  }
  at.each('clusterRoleSelectors', validateRoleSelector);
};

export const role: Strategy<Role> = {
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind: 'Role',
  nameFormat: roleName,
  validate: (_next, at) => at.each('rules', validateRule, 'Role'),
};

export const clusterRole: Strategy<ClusterRole> = {
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind: 'ClusterRole',
  nameFormat: roleName,
  validate(_next, at) {
    at.each('rules', validateRule, 'ClusterRole');
    at.field('aggregationRule', validateAggregation);
  },
};
