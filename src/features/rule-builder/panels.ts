import { POLICY_API, POLICY_KINDS } from '../../core/admission/override-policies/kinds.ts';
import { MUTATING, VALIDATING } from '../../core/admission/cel-policies/extension.ts';
import { inKinds, lazyPanel, type FormPanel } from '../../forms/panel.ts';

const KINDS = POLICY_KINDS.map((kind) => `${POLICY_API} ${kind}`);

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
    title: 'Results',
    covers: ({ kind }) => (kind === VALIDATING || kind === MUTATING ? [] : undefined),
    defaultOpen: true,
    Component: lazyPanel(() => import('./AdmissionMatches.tsx'), 'AdmissionMatchesPanel'),
  },
];
