import { dnsSubdomain } from '../../base/formats.ts';
import { deepEqual } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { roundUpAmounts } from '../../base/quantity.ts';
import { listOf } from '../../base/wording.ts';
import { amountFault, resourceName } from '../../pod/resources/names.ts';
import { eachUnnumbered } from '../../pod/spelling.ts';
import { type Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import type { Strategy } from '../../rules/strategy.ts';
import { inEntries, inField } from '../../rules/within.ts';
import type {
  ResourceQuota,
  ResourceQuotaSpec,
  ScopedResourceSelectorRequirement,
} from '../../schema/generated/types.ts';

const OF_PODS = [
  'pods',
  ...['cpu', 'memory'].flatMap((name) => [name, `requests.${name}`, `limits.${name}`]),
];

/** Each scope, and the standard resources that a quota with that scope may limit. */
const SCOPES = new Map([
  ['Terminating', OF_PODS],
  ['NotTerminating', OF_PODS],
  ['BestEffort', ['pods']],
  ['NotBestEffort', OF_PODS],
  ['PriorityClass', OF_PODS],
  ['CrossNamespacePodAffinity', OF_PODS],
  ['VolumeAttributesClass', ['persistentvolumeclaims', 'requests.storage']],
]);
const SCOPES_WITH_VALUES = ['PriorityClass', 'VolumeAttributesClass'];
const OPERATORS = ['In', 'NotIn', 'Exists', 'DoesNotExist'];

const isStandard = (name: string) =>
  /^(?:requests\.)?hugepages-/.test(name) ||
  (name !== 'storage' && !name.includes('/') && !resourceName(name));

const ALL_SCOPES = [...SCOPES.keys()];
const POD_SCOPES = ALL_SCOPES.filter((scope) => scope !== 'VolumeAttributesClass');
const knownScopes = ({ gates }: Cursor<unknown>) =>
  gates.VolumeAttributesQuotaScope ? ALL_SCOPES : POD_SCOPES;

const validateLimit: Rule<string> = (amount, at) => {
  const name = String(at.key);
  const badName = name === 'storage' ? 'A quota calls this requests.storage.' : resourceName(name);
  if (badName) {
    const fixes = name === 'storage' ? [at.fixRenaming(HERE, 'requests.storage', true)] : undefined;
    at.invalid(HERE, badName, { onKey: true, fixes });
  }
  const badAmount = amountFault(name, amount);
  if (badAmount) at.invalid(HERE, badAmount);
};

const validateLimits = inEntries(validateLimit);

/** Each scope must suit the limits and the other scopes. The server names only `field`. */
function validateScopesFit(
  { hard = {} }: ResourceQuotaSpec,
  at: Cursor<ResourceQuotaSpec>,
  scopes: readonly string[],
  field: string,
  pathOf: (index: number) => Path,
): void {
  const standard = Object.keys(hard).filter(isStandard);
  for (const scope of knownScopes(at)) {
    const index = scopes.indexOf(scope);
    if (index < 0) continue;
    const allowed = SCOPES.get(scope) ?? [];
    const misfit = standard.find((name) => !allowed.includes(name));
    if (misfit) {
      const message = `With this scope a quota cannot limit ${misfit}, only ${listOf(allowed, 'and')}. Move it to another quota.`;
      at.as(field).invalid(pathOf(index), message);
    }
    const opposite = scope.replace(/^Not/, '');
    if (opposite !== scope && scopes.includes(opposite)) {
      at.as(field).invalid(pathOf(index), `No pod is both ${opposite} and ${scope}. Keep one.`);
    }
  }
}

const validateScopeNames: Rule<string[]> = (scopes, at) => {
  const known = knownScopes(at);
  scopes.forEach((scope, index) => {
    if (!known.includes(scope)) at.as('').noChoice('FieldValueInvalid', index, scope, known);
  });
};

const validateRequirement: Rule<ScopedResourceSelectorRequirement> = (requirement, at) => {
  const { scopeName, operator, values = [] } = requirement;
  const known = knownScopes(at);
  if (!known.includes(scopeName)) at.noChoice('FieldValueInvalid', 'scopeName', scopeName, known);
  if (SCOPES.has(scopeName) && !SCOPES_WITH_VALUES.includes(scopeName) && operator !== 'Exists') {
    const fixes = [at.fixTo('operator', 'Exists', false)];
    at.invalid('operator', `${scopeName} takes only the operator Exists.`, { fixes });
  } else if (!OPERATORS.includes(operator)) {
    at.noChoice('FieldValueInvalid', 'operator', operator, OPERATORS);
  }
  if (operator === 'In' || operator === 'NotIn') {
    at.filled('values', `${operator} needs at least one value.`);
  } else if (OPERATORS.includes(operator) && values.length > 0) {
    const fixes = [at.fixRemoving('values', false)];
    at.invalid('values', `${operator} takes no values. Remove them.`, { fixes });
  }
};

const validateRequirements = eachUnnumbered(validateRequirement);

const validateScopeSelector = inField('matchExpressions', validateRequirements);

// Matches ValidateResourceQuotaSpec.
const validateSpec: Rule<ResourceQuotaSpec> = (spec, at) => {
  at.field('hard', validateLimits);
  at.field('scopes', validateScopeNames);
  if (spec.scopes) validateScopesFit(spec, at, spec.scopes, 'scopes', (index) => ['scopes', index]);

  at.field('scopeSelector', validateScopeSelector);
  const selected = spec.scopeSelector?.matchExpressions?.map(({ scopeName }) => scopeName);
  const pathOf = (index: number) => ['scopeSelector', 'matchExpressions', index, 'scopeName'];
  if (selected) validateScopesFit(spec, at, selected, 'scopeSelector.matchExpressions', pathOf);
};

const asSet = (scopes: readonly string[] = []) => [...new Set(scopes)].sort();

export const resourceQuota: Strategy<ResourceQuota> = {
  apiVersion: 'v1',
  kind: 'ResourceQuota',
  nameFormat: dnsSubdomain,
  freePrefixOnUpdate: true,
  defaults({ spec }) {
    roundUpAmounts(spec.hard);
  },
  validate(next, at, old) {
    at.field('spec', validateSpec);
    if (!old || deepEqual(asSet(next.spec.scopes), asSet(old.spec.scopes))) return;
    at.immutable(['spec', 'scopes'], old.spec.scopes);
  },
};
