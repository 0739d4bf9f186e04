import { labelValue, qualifiedName } from '../../base/formats.ts';
import {
  childOf,
  isObject,
  type Json,
  type JsonObject,
  mapOf,
  own,
  setOwn,
  stringOf,
} from '../../base/json.ts';
import { type Requirement, requirementsOf } from '../../base/selectors.ts';
import { WEBHOOK_LABEL } from '../../base/well-known.ts';
import type { LabelSelector } from '../../schema/generated/types.ts';
import { labelsOf } from '../../schema/identity.ts';
import { indexBySelector } from '../look-up.ts';
import type { PolicyScope } from './kinds.ts';
import type { FieldRequirement, ResourceSelector } from './types.ts';

const ANNOTATIONS = '.annotations.';
export const SELECTOR_OPERATORS = ['In', 'NotIn', 'Exists', 'DoesNotExist'];

/** Whether the cluster sends an object to the webhook. */
export const isSeen = (object: JsonObject | undefined, scope: PolicyScope) =>
  scope === 'all' || own(labelsOf(object), WEBHOOK_LABEL.key) === WEBHOOK_LABEL.value;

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

// An object is matched as one map of labels, in which a field's key is its path.
const LABEL = 'label ';
const OWN_ANNOTATION = `metadata${ANNOTATIONS}`;
/** The value of a field that is no text, which meets no requirement. */
const NO_TEXT = '\0';

function onField({ field: key = '', operator = '', value: values = [] }: FieldRequirement) {
  // NotIn takes a missing field for an empty one.
  const exists = operator === 'NotIn' && values.includes('') ? [{ key, operator: 'Exists' }] : [];
  const known = SELECTOR_OPERATORS.includes(operator) ? operator : 'never';
  return [
    { key, operator: known, values },
    { key, operator: 'NotIn', values: [NO_TEXT] },
    ...exists,
  ];
}

/** Matches ResourceMatches. Nothing for a selector that matches nothing. */
function requirementsIn(selector: ResourceSelector): Requirement[][] {
  const {
    apiVersion = '',
    kind = '',
    namespace,
    name,
    labelSelector = {},
    fieldSelector,
  } = selector;
  const exactly = (matchLabels = {}) => requirementsOf({ matchLabels });
  const all = exactly({ apiVersion, kind, ...(namespace && { 'metadata.namespace': namespace }) });
  if (name) return [all.concat(exactly({ 'metadata.name': name }))];
  const onLabels = requirementsOf(labelSelector).map((one) => ({ ...one, key: LABEL + one.key }));
  const onFields = fieldSelector?.matchExpressions?.flatMap(onField) ?? [];
  return isUsable(labelSelector)
    ? [all.concat(onLabels, onFields, exactly(fieldSelector?.matchFields))]
    : [];
}

/** Finds the policies that select an object, without trying each. */
export function indexPolicies<T extends { selectors: readonly ResourceSelector[] }>(policies: T[]) {
  const fields = new Set<string>();
  const selecting = indexBySelector(policies, ({ selectors }) => {
    const all = selectors.length > 0 ? selectors.flatMap(requirementsIn) : [[]];
    for (const { key } of all.flat())
      if (!key.startsWith(LABEL) && !key.startsWith(OWN_ANNOTATION)) fields.add(key);
    return all;
  });
  return (object: JsonObject) => {
    const labels: Record<string, string> = {};
    for (const [key, value] of Object.entries(labelsOf(object))) labels[LABEL + key] = value;
    for (const [key, value] of Object.entries(mapOf(childOf(object.metadata, 'annotations'))))
      labels[OWN_ANNOTATION + key] = stringOf(value);
    for (const field of fields) {
      const text = fieldAt(object, field);
      if (text !== undefined) setOwn(labels, field, text ?? NO_TEXT);
    }
    return selecting(labels);
  };
}
