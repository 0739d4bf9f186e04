import { dnsSubdomain, qualifiedName } from '../../base/formats.ts';
import { repeats } from '../../base/repeats.ts';
import { byteLength } from '../../base/text.ts';
import { RESERVED } from '../../cel/access.ts';
import { DYN } from '../../cel/check/types.ts';
import { type Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type * as api from '../../schema/generated/types.ts';
import { type Environment, validateExpression } from '../conditions.ts';
import { validateMatchConditions } from './matching.ts';
import {
  conditionEnvironment,
  environmentsOf,
  forMessages,
  withNames,
} from './policy-environment.ts';
import {
  defaultMatchResources,
  refuseDeletions,
  validateMatchResources,
  validateParamKind,
  validateParamRef,
} from './policy-matching.ts';

export type AnyPolicy = api.ValidatingAdmissionPolicy | api.MutatingAdmissionPolicy;
export type AnyBinding = api.ValidatingAdmissionPolicyBinding | api.MutatingAdmissionPolicyBinding;

const GROUP = 'admissionregistration.k8s.io';
const MOST_ANNOTATIONS = 20;
const LONGEST_VALUE_EXPRESSION = 5 * 1024;
const ACTIONS = ['Audit', 'Deny', 'Warn'];

const giving = (environment: Environment, ...results: string[]) => ({ ...environment, results });

function requireExpression<K extends string>(
  at: Cursor<{ [P in K]?: string }>,
  key: K,
  source: string | undefined,
  environment: Environment,
): void {
  if (source?.trim()) at.fieldAs(key, source, validateExpression, environment);
  else at.required([key], 'Write a CEL expression.');
}

const validateVariable: Rule<api.Variable, readonly Environment[]> = (variable, at, each) => {
  const { name, expression } = variable;
  const environment = each[Number(at.key)];
  if (!name.trim()) at.required('name', 'Give this variable a name.');
  else if (!/^[a-z_]\w*$/i.test(name) || RESERVED.test(name))
    at.invalid('name', 'Use letters, digits and _, with no digit first, and no word of CEL’s own.');
  if (environment) requireExpression(at, 'expression', expression, giving(environment));
};

/** Gives the environment of the policy's other expressions. */
function validateShared(spec: AnyPolicy['spec'], at: Cursor<AnyPolicy['spec']>, base: Environment) {
  at.oneOf('failurePolicy', ['Fail', 'Ignore']);
  at.field('paramKind', validateParamKind);
  at.field('matchConstraints', validateMatchResources);
  if (!spec.matchConstraints) at.required('matchConstraints', 'Say which requests this matches.');
  else if (!spec.matchConstraints.resourceRules?.length)
    at.required(['matchConstraints', 'resourceRules'], 'List the resources that this matches.');
  at.field('matchConditions', validateMatchConditions, conditionEnvironment(spec.paramKind));
  const { each, all } = environmentsOf(spec.variables ?? [], base, at.gates);
  at.each('variables', validateVariable, each);
  return all;
}

const validateValidation: Rule<api.Validation, Environment> = (validation, at, environment) => {
  const { expression, message, messageExpression } = validation;
  requireExpression(at, 'expression', expression, environment);
  if (messageExpression?.trim())
    at.field('messageExpression', validateExpression, giving(forMessages(environment), 'string'));
  else if (messageExpression) at.invalid('messageExpression', 'Fill this in, or remove it.');
  if (message && !message.trim()) at.invalid('message', 'Fill this in, or remove it.');
  else if (message?.trim().includes('\n')) at.invalid('message', 'Write the message on one line.');
  at.oneOf('reason', ['Forbidden', 'Invalid', 'RequestEntityTooLarge']);
};

const validateAnnotation: Rule<api.AuditAnnotation, { name?: string; environment: Environment }> = (
  { key, valueExpression },
  at,
  { name, environment },
) => {
  const fault = name ? qualifiedName(`${name}/${key}`) : 'Give the policy a name first.';
  if (fault) at.invalid('key', fault);
  if (byteLength(valueExpression.trim()) > LONGEST_VALUE_EXPRESSION)
    at.required('valueExpression', `Shorten this to ${LONGEST_VALUE_EXPRESSION} bytes.`);
  else
    requireExpression(
      at,
      'valueExpression',
      valueExpression,
      giving(environment, 'string', 'null_type'),
    );
};

const validateValidating: Rule<api.ValidatingAdmissionPolicySpec, string | undefined> = (
  spec,
  at,
  name,
) => {
  const { validations = [], auditAnnotations = [] } = spec;
  const environment = validateShared(spec, at, conditionEnvironment(spec.paramKind));
  if (validations.length + auditAnnotations.length === 0) {
    const message = 'Add a validation or an audit annotation.';
    at.required('validations', message);
    at.required('auditAnnotations', message, { echoOf: at.pathTo('validations') });
  }
  at.each('validations', validateValidation, environment);
  if (auditAnnotations.length > MOST_ANNOTATIONS)
    at.invalid('auditAnnotations', `Give at most ${MOST_ANNOTATIONS} annotations.`);
  at.each('auditAnnotations', validateAnnotation, { name, environment });
  for (const index of repeats(auditAnnotations, ({ key }) => key))
    at.duplicate(['auditAnnotations', index, 'key'], 'Another annotation has this key.');
};

const validatePatch: Rule<{ expression?: string }, Environment> = ({ expression }, at, within) =>
  requireExpression(at, 'expression', expression, within);

const validateMutation: Rule<api.Mutation, Environment> = (mutation, at, environment) => {
  at.requireOneOf('patchType', ['ApplyConfiguration', 'JSONPatch']);
  const isJson = mutation.patchType === 'JSONPatch';
  if (!isJson && mutation.patchType !== 'ApplyConfiguration') return;
  const [wanted, other] = isJson
    ? (['jsonPatch', 'applyConfiguration'] as const)
    : (['applyConfiguration', 'jsonPatch'] as const);
  if (!mutation[wanted]) at.required(wanted, `Add ${wanted}, with an expression.`);
  at.field(wanted, validatePatch, giving(environment, isJson ? 'list(JSONPatch)' : 'Object'));
  if (mutation[other]) at.invalid(other, `Remove this, as the patchType asks for ${wanted}.`);
};

const validateMutating: Rule<api.MutatingAdmissionPolicySpec> = (spec, at) => {
  const base = withNames(conditionEnvironment(spec.paramKind), { Object: DYN, JSONPatch: DYN });
  const environment = validateShared(spec, at, base);
  at.field('matchConstraints', refuseDeletions);
  at.filled('mutations', 'Add a mutation.');
  at.each('mutations', validateMutation, environment);
  at.requireOneOf('reinvocationPolicy', ['IfNeeded', 'Never']);
};

const validateBinding: Rule<AnyBinding['spec']> = (_spec, at) => {
  at.filled('policyName', 'Name the policy that this binds.', dnsSubdomain);
  at.field('paramRef', validateParamRef);
  at.field('matchResources', validateMatchResources);
};

const validateActions: Rule<string[]> = (actions, at) => {
  actions.forEach((action, index) => {
    if (!ACTIONS.includes(action)) at.unsupported(index, action, ACTIONS);
  });
  for (const index of repeats(actions, (action) => action))
    at.duplicate(index, 'This action is listed already. Remove it.');
  if (actions.includes('Deny') && actions.includes('Warn'))
    at.invalid(HERE, 'Choose Deny or Warn, not both.');
};

const validateValidatingBinding: Rule<api.ValidatingAdmissionPolicyBindingSpec> = (spec, at) => {
  validateBinding(spec, at);
  at.filled('validationActions', 'Say what a failure does: Deny, Warn or Audit.');
  at.field('validationActions', validateActions);
};

const SHARED = { nameFormat: dnsSubdomain, freeFinalizers: true, generationFollows: [['spec']] };

function defaultPolicy({ spec }: AnyPolicy): void {
  spec.failurePolicy ??= 'Fail';
  defaultMatchResources(spec.matchConstraints);
}

const defaultBinding = ({ spec }: AnyBinding) => defaultMatchResources(spec.matchResources);

const validatingPolicy: Strategy<api.ValidatingAdmissionPolicy> = {
  ...SHARED,
  apiVersion: `${GROUP}/v1`,
  kind: 'ValidatingAdmissionPolicy',
  defaults: defaultPolicy,
  validate: ({ metadata }, at) => at.field('spec', validateValidating, metadata.name),
};

const validatingBinding: Strategy<api.ValidatingAdmissionPolicyBinding> = {
  ...SHARED,
  apiVersion: `${GROUP}/v1`,
  kind: 'ValidatingAdmissionPolicyBinding',
  defaults: defaultBinding,
  validate: (_binding, at) => at.field('spec', validateValidatingBinding),
};

const mutatingPolicy = (version: string): Strategy<api.MutatingAdmissionPolicy> => ({
  ...SHARED,
  apiVersion: `${GROUP}/${version}`,
  kind: 'MutatingAdmissionPolicy',
  defaults: defaultPolicy,
  validate: (_policy, at) => at.field('spec', validateMutating),
});

const mutatingBinding = (version: string): Strategy<api.MutatingAdmissionPolicyBinding> => ({
  ...SHARED,
  apiVersion: `${GROUP}/${version}`,
  kind: 'MutatingAdmissionPolicyBinding',
  defaults: defaultBinding,
  validate(_binding, at) {
    at.field('spec', validateBinding);
    at.field('spec', (_spec, inSpec) => inSpec.field('matchResources', refuseDeletions));
  },
});

export const admissionPolicyStrategies: readonly Strategy[] = [
  validatingPolicy,
  validatingBinding,
  ...['v1beta1', 'v1'].flatMap((version) => [mutatingPolicy(version), mutatingBinding(version)]),
];
