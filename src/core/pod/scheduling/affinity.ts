import { dnsLabel, qualifiedName } from '../../base/formats.ts';
import { PREFERRED, REQUIRED } from '../../base/well-known.ts';
import { HERE, type Rule } from '../../rules/cursor.ts';
import { type SelectorLeniency, validateLabelSelector } from '../../rules/labels.ts';
import { inField } from '../../rules/within.ts';
import type * as api from '../../schema/generated/types.ts';
import type { PodContext } from '../context.ts';
import { validateMergedLabelKeys } from './label-keys.ts';
import { validateNodeAffinity, warnAboutNodeAffinity } from './node-affinity.ts';
import { upTo } from '../spelling.ts';

type Leniency = SelectorLeniency | undefined;

const ONE_NAMESPACE = upTo('.namespace');

const validateNamespace: Rule<string> = (name, at) =>
  at.as(ONE_NAMESPACE).check(HERE, name, dnsLabel);

// Matches validatePodAffinityTerm.
const validateTerm: Rule<api.PodAffinityTerm, Leniency> = (term, at, leniency) => {
  at.field('labelSelector', validateLabelSelector, leniency);
  at.field('namespaceSelector', validateLabelSelector, leniency);
  at.each('namespaces', validateNamespace);
  validateMergedLabelKeys(term, at);
  at.filled(
    'topologyKey',
    'Name the node label that marks a domain, such as kubernetes.io/hostname.',
  );
  const echo = term.topologyKey ? undefined : { echoOf: at.pathTo('topologyKey') };
  at.check('topologyKey', term.topologyKey, qualifiedName, echo);
};

const validateWeightedTerm: Rule<api.WeightedPodAffinityTerm, Leniency> = (_term, at, leniency) => {
  at.range('weight', 1, 100);
  at.field('podAffinityTerm', validateTerm, leniency);
};

const validatePodAffinity: Rule<api.PodAffinity, Leniency> = (_affinity, at, leniency) => {
  at.each(REQUIRED, validateTerm, leniency);
  at.each(PREFERRED, validateWeightedTerm, leniency);
};

export const validateAffinity: Rule<api.Affinity, PodContext> = (_affinity, at, { allow }) => {
  at.field('nodeAffinity', validateNodeAffinity, allow.nodeAffinity);
  at.field('podAffinity', validatePodAffinity, allow.podAffinity);
  at.field('podAntiAffinity', validatePodAffinity, allow.podAffinity);
};

export const warnWithoutSelector: Rule<{ labelSelector?: api.LabelSelector }> = (term, at) => {
  if (!term.labelSelector) {
    at.warn('labelSelector', 'Without a labelSelector this matches no pod. Add one.');
  }
};

const warnAboutWeightedTerm = inField('podAffinityTerm', warnWithoutSelector);

const warnAboutPodAffinity: Rule<api.PodAffinity> = (_affinity, at) => {
  at.each(REQUIRED, warnWithoutSelector);
  at.each(PREFERRED, warnAboutWeightedTerm);
};

export const warnAboutAffinity: Rule<api.Affinity> = (_affinity, at) => {
  at.field('nodeAffinity', warnAboutNodeAffinity);
  at.field('podAffinity', warnAboutPodAffinity);
  at.field('podAntiAffinity', warnAboutPodAffinity);
};
