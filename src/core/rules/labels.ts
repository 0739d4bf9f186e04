import { labelValue, qualifiedName } from '../base/formats.ts';
import { byteLength } from '../base/text.ts';
import type { LabelSelector, LabelSelectorRequirement } from '../schema/generated/types.ts';
import { HERE, type Rule } from './cursor.ts';

type StringMap = Record<string, string>;

const MAX_ANNOTATION_BYTES = 256 * 1024;
const MAX_BYTES_PER_UNIT = 3;

export const annotationPath = (key: string) => ['metadata', 'annotations', key];

// Matches ValidateLabels, which names the map and not the entry.
export const validateLabels: Rule<StringMap> = (labels, at) => {
  for (const key in labels) {
    const badKey = qualifiedName(key);
    if (badKey) at.as('').invalid(key, badKey, { onKey: true });
    const badValue = labelValue(labels[key] ?? '');
    if (badValue) at.as('').invalid(key, badValue);
  }
};

// Matches ValidateAnnotations.
export const validateAnnotations: Rule<StringMap> = (annotations, at) => {
  let units = 0;
  for (const key in annotations) {
    const badKey = qualifiedName(key) && qualifiedName(key.toLowerCase());
    if (badKey) at.as('').invalid(key, badKey, { onKey: true });
    units += key.length + (annotations[key]?.length ?? 0);
  }
  const couldOverflow = units * MAX_BYTES_PER_UNIT > MAX_ANNOTATION_BYTES;
  if (
    couldOverflow &&
    byteLength(Object.entries(annotations).flat().join('')) > MAX_ANNOTATION_BYTES
  ) {
    at.tooLong(
      HERE,
      'Annotations hold at most 256 KiB together. Move the large ones to a ConfigMap.',
    );
  }
};

/** What an update may keep, because the stored object has it. */
export interface SelectorLeniency {
  allowInvalidLabelValues?: boolean;
}

const TOLERANT: SelectorLeniency = { allowInvalidLabelValues: true };

/** What an update may keep, given the stored object's selector. */
export function leniencyFor(old: LabelSelector | undefined): SelectorLeniency | undefined {
  return old?.matchExpressions?.some(({ values }) => values?.some(labelValue))
    ? TOLERANT
    : undefined;
}

export const validateLabelValue: Rule<string> = (value, at) => {
  const message = labelValue(value);
  if (message) at.invalid(HERE, message);
};

// Matches ValidateLabelSelectorRequirement.
const validateRequirement: Rule<LabelSelectorRequirement, SelectorLeniency | void> = (
  rule,
  at,
  leniency,
) => {
  const { operator, values = [] } = rule;
  if (operator === 'In' || operator === 'NotIn') {
    if (values.length === 0) at.required('values', `${operator} needs at least one value.`);
  } else if (operator === 'Exists' || operator === 'DoesNotExist') {
    if (values.length > 0)
      at.forbidden('values', `${operator} takes no values. Remove them, or use In or NotIn.`);
  } else {
    at.invalid('operator', 'Use In, NotIn, Exists or DoesNotExist.');
  }
  at.format('key', qualifiedName);
  if (!leniency?.allowInvalidLabelValues) at.each('values', validateLabelValue);
};

// Matches ValidateLabelSelector.
export const validateLabelSelector: Rule<LabelSelector, SelectorLeniency | void> = (
  _selector,
  at,
  leniency,
) => {
  at.field('matchLabels', validateLabels);
  at.each('matchExpressions', validateRequirement, leniency);
};
