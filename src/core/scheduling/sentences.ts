import {
  isEmptySelector,
  type Requirement,
  requirementsOf,
  type Selector,
} from '../base/selectors.ts';
import { count, listOf } from '../base/wording.ts';
import type {
  NodeSelectorTerm,
  PodAffinityTerm,
  Toleration,
  TopologySpreadConstraint,
} from '../schema/generated/types.ts';
import {
  ARCHITECTURE,
  HOSTNAME,
  INSTANCE_TYPE,
  OPERATING_SYSTEM,
  type PodRule,
  REGION,
  ZONE,
} from './cluster.ts';
import { NODE_NAME } from './node-rules.ts';

const KEY_NAMES = new Map([
  [HOSTNAME, 'hostname'],
  [ZONE, 'zone'],
  [REGION, 'region'],
  [ARCHITECTURE, 'architecture'],
  [OPERATING_SYSTEM, 'operating system'],
  [INSTANCE_TYPE, 'instance type'],
  [NODE_NAME, 'the node’s name'],
]);

const MOST_VALUES_NAMED = 6;
/** Stands for what has not been typed yet. */
const BLANK = '…';

/** An everyday word for a well-known label, or else the key itself. */
export const keyName = (key: string) => KEY_NAMES.get(key) ?? (key || BLANK);

/** What the nodes that share a value of this label are called. */
export function domainName(topologyKey: string): string {
  if (topologyKey === HOSTNAME) return 'node';
  return KEY_NAMES.get(topologyKey) ?? `${topologyKey || BLANK} group`;
}

function someOf(values: readonly string[], conjunction: 'or' | 'and' = 'or'): string {
  const named = values.slice(0, MOST_VALUES_NAMED).map((value) => value || 'empty');
  if (values.length > named.length) named.push(count(values.length - named.length, 'other'));
  return listOf(named, conjunction) || BLANK;
}

export function describeRequirement({ key, operator, values = [] }: Requirement): string {
  const subject = keyName(key);
  switch (operator) {
    case 'In':
      return `${subject} is ${someOf(values)}`;
    case 'NotIn':
      return `${subject} is not ${someOf(values)}`;
    case 'Exists':
      return `${subject} is set`;
    case 'DoesNotExist':
      return `${subject} is not set`;
    case 'Gt':
      return `${subject} is greater than ${someOf(values)}`;
    case 'Lt':
      return `${subject} is less than ${someOf(values)}`;
    default:
      return `${subject} ${BLANK}`;
  }
}

export const describeSelector = (selector: Selector) =>
  requirementsOf(selector).map(describeRequirement).join(' and ');

export function describeTerm({ matchExpressions = [], matchFields = [] }: NodeSelectorTerm) {
  return describeSelector({ matchExpressions: [...matchExpressions, ...matchFields] }) || BLANK;
}

/** `(zone is a and gpu is set) or zone is b` */
export function describeTerms(terms: readonly NodeSelectorTerm[]): string {
  const phrases = terms.map(describeTerm);
  if (phrases.length === 1) return phrases.join('');
  const bracketed = phrases.map((phrase) => (/ (and|or) /.test(phrase) ? `(${phrase})` : phrase));
  return bracketed.join(' or ') || BLANK;
}

function describeNamespaces({ namespaces = [], namespaceSelector }: Partial<PodAffinityTerm>) {
  if (namespaceSelector && isEmptySelector(namespaceSelector)) return ', in any namespace';
  const places = [
    namespaces.length > 0 && `in namespace ${someOf(namespaces)}`,
    namespaceSelector && `in namespaces where ${describeSelector(namespaceSelector)}`,
  ].filter(Boolean);
  return places.length > 0 ? `, ${places.join(' or ')}` : '';
}

/** `pods where app is web, in any namespace` */
export function describePods(term: Partial<PodAffinityTerm>): string {
  const { labelSelector, matchLabelKeys = [], mismatchLabelKeys = [] } = term;
  if (!labelSelector) return `pods where ${BLANK}`;
  const conditions = [
    describeSelector(labelSelector),
    ...matchLabelKeys.map((key) => `${key} is the same as this pod’s`),
    ...mismatchLabelKeys.map((key) => `${key} differs from this pod’s`),
  ].filter(Boolean);
  const pods = conditions.length > 0 ? `pods where ${conditions.join(' and ')}` : 'any pods';
  return pods + describeNamespaces(term);
}

export function describePodRule({ avoid, weight, term }: Omit<PodRule, 'index'>): string {
  const [must, prefers] = avoid ? ['Must not', 'Prefers not to'] : ['Must', 'Prefers to'];
  const verb = weight === undefined ? must : prefers;
  return `${verb} share a ${domainName(term.topologyKey)} with ${describePods(term)}.`;
}

export function describeSpread(constraint: TopologySpreadConstraint): string {
  const { whenUnsatisfiable, topologyKey, maxSkew, minDomains } = constraint;
  const verb = whenUnsatisfiable === 'ScheduleAnyway' ? 'Prefers to' : 'Must';
  const domain = domainName(topologyKey);
  const across = minDomains ? `at least ${count(minDomains, domain)}` : `${domain}s`;
  return `${verb} spread ${describePods(constraint)} over ${across}, with no ${domain} more than ${count(maxSkew, 'pod')} ahead of another.`;
}

export function describeToleration(toleration: Toleration): string {
  const { key, operator, value, effect, tolerationSeconds } = toleration;
  const kind = effect ? `${effect} taint` : 'taint';
  const anyValue = operator === 'Exists';
  const ofValue = anyValue ? ', whatever its value' : value ? `=${value}` : ' that has no value';
  const taint = !key && anyValue ? `every ${kind}` : `the ${kind} ${key || BLANK}${ofValue}`;
  const limit =
    tolerationSeconds === undefined ? '' : `, for ${count(Number(tolerationSeconds), 'second')}`;
  return `Tolerates ${taint}${limit}.`;
}
