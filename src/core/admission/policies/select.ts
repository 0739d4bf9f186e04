import { labelValue, qualifiedName } from '../../base/formats.ts';
import {
  childOf,
  isObject,
  type Json,
  type JsonObject,
  mapOf,
  own,
  stringAt,
} from '../../base/json.ts';
import { type Requirement, satisfies, type Selector, selects } from '../../base/selectors.ts';
import { WEBHOOK_LABEL } from '../../base/well-known.ts';
import { requirementsOf } from '../../pod/requirements.ts';
import type { LabelSelector } from '../../schema/generated/types.ts';
import { type Demand, demandsOf, factsOf, indexByDemands, labelsOf } from '../look-up.ts';
import type { PolicyScope } from './kinds.ts';
import type { FieldRequirement, FieldSelector, ResourceSelector } from './types.ts';

const NAME = ['metadata', 'name'];
const NAMESPACE = ['metadata', 'namespace'];
const ANNOTATIONS = '.annotations.';
export const SELECTOR_OPERATORS = ['In', 'NotIn', 'Exists', 'DoesNotExist'];

/** Whether the cluster sends an object to the webhook. */
export const isSeen = (object: JsonObject | undefined, scope: PolicyScope) =>
  scope === 'all' || own(labelsOf(object), WEBHOOK_LABEL.key) === WEBHOOK_LABEL.value;

export const nameOf = (object: JsonObject) => stringAt(object, NAME) ?? '';
export const namespaceOf = (object: JsonObject) => stringAt(object, NAMESPACE) ?? '';

function isWellFormed({ key, operator, values = [] }: Requirement): boolean {
  const needsValues = operator === 'In' || operator === 'NotIn';
  if (!SELECTOR_OPERATORS.includes(operator) || needsValues !== values.length > 0) return false;
  return !qualifiedName(key) && !values.some(labelValue);
}

/** Matches LabelSelectorAsSelector. A selector that it refuses matches nothing. */
export const isUsable = ({ matchExpressions = [] }: LabelSelector) =>
  matchExpressions.every(isWellFormed);

/** Matches NestedString. Null stands for its error: what is on the way is no map, or the field no text. */
export function textAt(object: JsonObject, keys: readonly string[]): string | null | undefined {
  let value: Json | undefined = object;
  for (const key of keys) {
    if (value === undefined || value === null) return undefined;
    if (!isObject(value)) return null;
    value = childOf(value, key);
  }
  return value === undefined || typeof value === 'string' ? value : null;
}

function fieldAt(object: JsonObject, field: string) {
  const split = field.indexOf(ANNOTATIONS);
  if (split < 0) return textAt(object, field.split('.'));
  const key = field.slice(split + ANNOTATIONS.length);
  return textAt(object, [...field.slice(0, split).split('.'), 'annotations', key]);
}

function meets(object: JsonObject, { field = '', operator = '', value: values }: FieldRequirement) {
  const found = fieldAt(object, field);
  if (found === null || !SELECTOR_OPERATORS.includes(operator)) return false;
  return satisfies(operator === 'NotIn' ? (found ?? '') : found, { key: field, operator, values });
}

function hasFields(object: JsonObject, { matchFields, matchExpressions = [] }: FieldSelector) {
  for (const field in matchFields) if (fieldAt(object, field) !== matchFields[field]) return false;
  return matchExpressions.every((requirement) => meets(object, requirement));
}

/** Matches ResourceMatches. */
function isSelectedBy(object: JsonObject, selector: ResourceSelector): boolean {
  const { apiVersion, kind, namespace, name, labelSelector, fieldSelector } = selector;
  if (object.kind !== kind || object.apiVersion !== apiVersion) return false;
  if (namespace && namespace !== namespaceOf(object)) return false;
  if (name) return name === nameOf(object);
  if (fieldSelector && !hasFields(object, fieldSelector)) return false;
  return !labelSelector || (selects(labelSelector, labelsOf(object)) && isUsable(labelSelector));
}

export const isSelected = (object: JsonObject, selectors: readonly ResourceSelector[]) =>
  selectors.length === 0 || selectors.some((selector) => isSelectedBy(object, selector));

const MAPS = ['metadata.labels.', 'metadata.annotations.'] as const;

/** Its conditions on fields, as if those were labels. */
function asLabels({ kind = '', namespace, name, fieldSelector }: ResourceSelector): Selector {
  const { matchFields, matchExpressions = [] } = (name ? undefined : fieldSelector) ?? {};
  return {
    matchLabels: {
      ...matchFields,
      kind,
      ...(namespace && { 'metadata.namespace': namespace }),
      ...(name && { 'metadata.name': name }),
    },
    matchExpressions: matchExpressions.map(({ field: key = '', operator = '', value: values }) => ({
      key,
      operator,
      values,
    })),
  };
}

const demandsIn = (selector: ResourceSelector): Demand[] => [
  ...demandsOf(asLabels(selector)),
  ...demandsOf(selector.name ? undefined : selector.labelSelector, MAPS[0]),
];

/** Finds the policies that select an object, without trying each. */
export function indexBySelectors<T extends { selectors: readonly ResourceSelector[] }>(
  policies: readonly T[],
) {
  const candidatesFor = indexByDemands(policies, ({ selectors }) =>
    selectors.length > 0 ? selectors.map(demandsIn) : [[]],
  );
  const asked = policies.flatMap(({ selectors }) =>
    selectors.map(asLabels).flatMap(requirementsOf),
  );
  const fields = [...new Set(asked.map(({ key }) => key))].filter(
    (key) => !MAPS.some((map) => key.startsWith(map)),
  );
  return (object: JsonObject) => {
    const facts = [
      ...fields.flatMap((field) => [field, `${field}=${fieldAt(object, field)}`]),
      ...factsOf(labelsOf(object), MAPS[0]),
      ...factsOf(mapOf(childOf(object.metadata, 'annotations')), MAPS[1]),
    ];
    return candidatesFor(facts).filter(({ selectors }) => isSelected(object, selectors));
  };
}
