import { itemsAt, stringAt, stringOf } from '../../core/base/json.ts';
import type { Path } from '../../core/base/path.ts';
import { isKruise, SUBSETS } from '../../core/admission/kruise/extension.ts';
import { settingOf } from '../../core/schema/kinds.ts';
import { type FormPanel, inSpec, lazyPanel } from '../../forms/panel.ts';

function forKind(kind: string, paths: Path[]): FormPanel['covers'] {
  return (written) => (isKruise(written) && written.kind === kind ? paths : undefined);
}

const loadRollouts = () => import('./Rollouts.tsx');

function rollout(kind: string, name: keyof Awaited<ReturnType<typeof loadRollouts>>): FormPanel {
  return {
    title: 'Rollout',
    covers: forKind(kind, [['spec']]),
    summary: (written) => stringOf(settingOf(written, 'inPlace') ?? settingOf(written, 'strategy')),
    Component: lazyPanel(loadRollouts, name),
  };
}

/** What sets the kind apart, so they come right after its name. */
export const KRUISE_TARGET_PANELS: readonly FormPanel[] = [
  {
    title: 'Subsets',
    defaultOpen: true,
    covers: forKind('UnitedDeployment', inSpec('topology')),
    summary: (written) =>
      itemsAt(written, SUBSETS)
        .flatMap((subset) => stringAt(subset, ['name']) ?? [])
        .join(', '),
    Component: lazyPanel(() => import('./Subsets.tsx'), 'Subsets'),
  },
  {
    title: 'Target pods',
    defaultOpen: true,
    covers: forKind('SidecarSet', inSpec('selector', 'namespace', 'namespaceSelector')),
    Component: lazyPanel(() => import('./Targets.tsx'), 'Targets'),
  },
];

export const KRUISE_ROLLOUT_PANELS: readonly FormPanel[] = [
  rollout('CloneSet', 'CloneSetRollout'),
  rollout('StatefulSet', 'StatefulSetRollout'),
  rollout('DaemonSet', 'DaemonSetRollout'),
  rollout('UnitedDeployment', 'UnitedRollout'),
  rollout('SidecarSet', 'SidecarSetRollout'),
  {
    ...rollout('BroadcastJob', 'BroadcastJobSettings'),
    title: 'Job',
    covers: forKind('BroadcastJob', [['spec'], ['spec', 'template', 'spec', 'restartPolicy']]),
  },
];
