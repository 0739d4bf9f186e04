import { POLICY_API, POLICY_KINDS } from '../../core/admission/override-policies/kinds.ts';
import { MUTATING, VALIDATING } from '../../core/admission/cel-policies/extension.ts';
import { inKinds, inSpec, lazyPanel, type FormPanel } from '../../forms/panel.ts';

const KINDS = POLICY_KINDS.map((kind) => `${POLICY_API} ${kind}`);

const ADMISSION_POLICIES = [
  `admissionregistration.k8s.io/v1 ${VALIDATING}`,
  `admissionregistration.k8s.io/v1 ${MUTATING}`,
  `admissionregistration.k8s.io/v1beta1 ${MUTATING}`,
];

const inAdmissionPolicy = (...keys: string[]) => inKinds(ADMISSION_POLICIES, ...inSpec(...keys));

export const POLICY_PANELS: readonly FormPanel[] = [
  {
    title: 'Applies to',
    covers: inKinds(KINDS, ['spec', 'resourceSelectors']),
    defaultOpen: true,
    Component: lazyPanel(() => import('./Selectors.tsx'), 'SelectorsPanel'),
  },
  {
    title: 'Rules',
    covers: inKinds(KINDS, ['spec', 'overrideRules']),
    defaultOpen: true,
    Component: lazyPanel(() => import('./Rules.tsx'), 'RulesPanel'),
  },
  {
    title: 'Applies to',
    covers: inAdmissionPolicy('matchConstraints', 'matchConditions'),
    Component: lazyPanel(() => import('./AdmissionRules.tsx'), 'AdmissionReachPanel'),
  },
  {
    title: 'Rules',
    covers: inAdmissionPolicy('validations', 'mutations', 'variables', 'failurePolicy'),
    defaultOpen: true,
    Component: lazyPanel(() => import('./AdmissionRules.tsx'), 'AdmissionRulesPanel'),
  },
  {
    title: 'Results',
    covers: inAdmissionPolicy(),
    defaultOpen: true,
    Component: lazyPanel(() => import('./AdmissionMatches.tsx'), 'AdmissionMatchesPanel'),
  },
];
