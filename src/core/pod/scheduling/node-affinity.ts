import { dnsSubdomain, labelValue, qualifiedName } from '../../base/formats.ts';
import { PREFERRED, REQUIRED } from '../../base/well-known.ts';
import { HERE, type Rule } from '../../rules/cursor.ts';
import { type SelectorLeniency, validateLabelValue } from '../../rules/labels.ts';
import { inEach, inField } from '../../rules/within.ts';
import type {
  NodeAffinity,
  NodeSelector,
  NodeSelectorRequirement,
  NodeSelectorTerm,
  PreferredSchedulingTerm,
} from '../../schema/generated/types.ts';
import { hasFormat } from '../formats.ts';
import { warnAboutNodeLabel } from './node-labels.ts';

const LABEL_OPERATORS = ['In', 'NotIn', 'Exists', 'DoesNotExist', 'Gt', 'Lt'];
const FIELD_OPERATORS = ['In', 'NotIn'];
const ANY_VALUES: SelectorLeniency = { allowInvalidLabelValues: true };

type Leniency = SelectorLeniency | void;

// Matches ValidateNodeSelectorRequirement.
const validateExpression: Rule<NodeSelectorRequirement, Leniency> = (rule, at, leniency) => {
  const { operator, values } = rule;
  if (operator === 'In' || operator === 'NotIn') {
    if (!values?.length) at.required('values', `${operator} needs at least one value.`);
  } else if (operator === 'Exists' || operator === 'DoesNotExist') {
    if (values?.length) at.absent('values', `${operator} takes no values. Remove them, or use In.`);
  } else if (operator === 'Gt' || operator === 'Lt') {
    if (values?.length !== 1) at.required('values', `${operator} needs exactly one value.`);
  } else {
    at.noChoice('FieldValueInvalid', 'operator', operator, LABEL_OPERATORS);
  }
  at.format('key', qualifiedName);
  if (at.gates.NodeAffinityValueChecks && !leniency?.allowInvalidLabelValues) {
    at.each('values', validateLabelValue);
  }
};

// Matches ValidateNodeFieldSelectorRequirement.
const validateFieldExpression: Rule<NodeSelectorRequirement> = ({ key, operator, values }, at) => {
  if (!FIELD_OPERATORS.includes(operator)) {
    at.noChoice('FieldValueInvalid', 'operator', operator, FIELD_OPERATORS);
  } else if (values?.length !== 1) {
    at.required('values', 'Give exactly one node name. For more nodes, add more terms.');
  }
  if (key === 'metadata.name') at.each('values', hasFormat, dnsSubdomain);
  else at.invalid('key', 'matchFields knows only metadata.name. For labels, use matchExpressions.');
};

export const validateNodeSelectorTerm: Rule<NodeSelectorTerm, Leniency> = (_term, at, leniency) => {
  at.each('matchExpressions', validateExpression, leniency);
  at.each('matchFields', validateFieldExpression);
};

/** Matches ValidateNodeSelector. */
export const validateNodeSelector: Rule<NodeSelector, Leniency> = (_selector, at, leniency) => {
  at.filled('nodeSelectorTerms', 'Add at least one term, or remove this rule.');
  at.each('nodeSelectorTerms', validateNodeSelectorTerm, leniency);
};

// Matches ValidatePreferredSchedulingTerms.
const validatePreferredTerm: Rule<PreferredSchedulingTerm> = (_term, at) => {
  at.range('weight', 1, 100);
  at.field('preference', validateNodeSelectorTerm, ANY_VALUES);
};

export const validateNodeAffinity: Rule<NodeAffinity, Leniency> = (_affinity, at, leniency) => {
  at.field(REQUIRED, validateNodeSelector, leniency);
  at.each(PREFERRED, validatePreferredTerm);
};

const warnAboutTerm = inEach('matchExpressions', inField('key', warnAboutNodeLabel));

/** Matches GetWarningsForNodeSelectorTerm, for each term. */
export const warnAboutNodeSelector = inEach('nodeSelectorTerms', warnAboutTerm);

const warnAboutValue: Rule<string> = (value, at) => {
  const message = labelValue(value);
  if (message) at.warn(HERE, `No node can have this value. ${message}`);
};

const warnAboutValues = inEach('values', warnAboutValue);

const warnAboutPreference: Rule<NodeSelectorTerm> = (term, at) => {
  warnAboutTerm(term, at);
  if (at.gates.NodeAffinityValueChecks) at.each('matchExpressions', warnAboutValues);
};

const warnAboutPreferredTerm = inField('preference', warnAboutPreference);

export const warnAboutNodeAffinity: Rule<NodeAffinity> = (_affinity, at) => {
  at.field(REQUIRED, warnAboutNodeSelector);
  at.each(PREFERRED, warnAboutPreferredTerm);
};
