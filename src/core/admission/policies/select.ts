import { labelValue, qualifiedName } from '../../base/formats.ts';
import {
  childOf,
  isObject,
  type Json,
  type JsonObject,
  stringAt,
  valueAt,
} from '../../base/json.ts';
import { type Labels, type Requirement, satisfies, selects } from '../../base/selectors.ts';
import type { LabelSelector } from '../../schema/generated/types.ts';
import type { FieldRequirement, FieldSelector, ResourceSelector } from './types.ts';

const NAME = ['metadata', 'name'];
const NAMESPACE = ['metadata', 'namespace'];
const ANNOTATIONS = '.annotations.';
export const SELECTOR_OPERATORS = ['In', 'NotIn', 'Exists', 'DoesNotExist'];

export function labelsOf(object: JsonObject | undefined): Labels {
  const labels = childOf(object?.metadata, 'labels');
  // A label that is not text equals nothing that it is compared with.
  return isObject(labels) ? (labels as Labels) : {};
}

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

function fieldAt(object: JsonObject, field: string): Json | undefined {
  const split = field.indexOf(ANNOTATIONS);
  if (split < 0) return valueAt(object, field.split('.'));
  const key = field.slice(split + ANNOTATIONS.length);
  return valueAt(object, [...field.slice(0, split).split('.'), 'annotations', key]);
}

function meets(object: JsonObject, { field = '', operator = '', value: values }: FieldRequirement) {
  const found = fieldAt(object, field);
  if (found !== undefined && typeof found !== 'string') return false;
  if (!SELECTOR_OPERATORS.includes(operator)) return false;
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
