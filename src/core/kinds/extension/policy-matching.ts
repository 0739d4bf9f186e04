// What admission policies and their bindings share: the requests that they match, and parameters.
import { dnsLabelStartingWithLetter, dnsSubdomain, pathSegment } from '../../base/formats.ts';
import { repeats } from '../../base/repeats.ts';
import { HERE, type Rule } from '../../rules/cursor.ts';
import { validateLabelSelector } from '../../rules/labels.ts';
import type * as api from '../../schema/generated/types.ts';
import { validateRequestRule } from './matching.ts';

export function defaultMatchResources(match: api.MatchResources | undefined): void {
  if (!match) return;
  match.matchPolicy ??= 'Equivalent';
  match.namespaceSelector ??= {};
  match.objectSelector ??= {};
  for (const rules of [match.resourceRules, match.excludeResourceRules])
    for (const rule of rules ?? []) rule.scope ??= '*';
}

const validateResourceName: Rule<string> = (name, at) => {
  if (name) at.check(HERE, name, pathSegment);
};

const validateNamedRule: Rule<api.NamedRuleWithOperations> = (rule, at) => {
  at.each('resourceNames', validateResourceName);
  for (const index of repeats(rule.resourceNames, (name) => name))
    at.duplicate(['resourceNames', index], 'This name is listed already. Remove it.');
  validateRequestRule(rule, at);
};

export const validateMatchResources: Rule<api.MatchResources> = (_match, at) => {
  at.oneOf('matchPolicy', ['Equivalent', 'Exact']);
  at.field('namespaceSelector', validateLabelSelector);
  at.field('objectSelector', validateLabelSelector);
  at.each('resourceRules', validateNamedRule);
  at.each('excludeResourceRules', validateNamedRule);
};

const MUTABLE = ['*', 'CONNECT', 'CREATE', 'UPDATE'];

/** Nothing is left to change of an object that is being deleted. */
export const refuseDeletions: Rule<api.MatchResources> = ({ resourceRules = [] }, at) => {
  resourceRules.forEach(({ operations = [] }, rule) => {
    operations.forEach((operation, index) => {
      if (MUTABLE.includes(operation)) return;
      const where = ['resourceRules', rule, 'operations', index];
      at.as('resourceRules.operations').unsupported(where, operation, MUTABLE);
    });
  });
};

export const validateParamKind: Rule<api.ParamKind> = ({ apiVersion, kind }, at) => {
  const [version = '', group, extra] = apiVersion?.split('/').reverse() ?? [];
  if (!apiVersion) at.required('apiVersion', 'Give the parameters’ apiVersion, such as v1.');
  else if (
    extra !== undefined ||
    dnsLabelStartingWithLetter(version) ||
    (group && dnsSubdomain(group))
  )
    at.invalid('apiVersion', 'Write a version or group/version, such as v1 or example.com/v1.');
  if (!kind) at.required('kind', 'Give the parameters’ kind, such as ConfigMap.');
  else if (dnsLabelStartingWithLetter(kind.toLowerCase()))
    at.invalid(
      'kind',
      'Write a kind, such as ConfigMap: a letter, then letters, digits or dashes.',
    );
};

export const validateParamRef: Rule<api.ParamRef> = ({ name, selector }, at) => {
  if (name) at.format('name', pathSegment);
  at.field('selector', validateLabelSelector);
  if (name && selector) {
    at.forbidden('name', 'Give a name or a selector, not both.');
    at.forbidden('selector', 'Give a name or a selector, not both.', { echoOf: at.pathTo('name') });
  }
  if (!name && !selector) at.required(HERE, 'Give the parameters’ name, or a selector.');
  at.requireOneOf('parameterNotFoundAction', ['Deny', 'Allow']);
};
