import { Layers2, Shapes, SquareTerminal } from 'lucide-react';
import { PLUGINS } from '../../core/plugins.ts';
import { titleOf } from '../../core/schema/kinds.ts';
import { openCommandDialog } from '../../forms/command-dialog.ts';
import { openDialog } from '../../state/dialogs.ts';
import type { Action, ActionGroup } from '../../ui/controls/action.ts';

const EVERYDAY = {
  Workloads: [
    'apps/v1 Deployment',
    'apps/v1 StatefulSet',
    'apps/v1 DaemonSet',
    'batch/v1 Job',
    'batch/v1 CronJob',
    'v1 Pod',
  ],
  Traffic: ['v1 Service', 'networking.k8s.io/v1 Ingress', 'networking.k8s.io/v1 NetworkPolicy'],
  'Configuration and storage': [
    'v1 ConfigMap',
    'v1 Secret',
    'v1 PersistentVolumeClaim',
    'v1 ServiceAccount',
    'v1 Namespace',
  ],
  Availability: ['autoscaling/v2 HorizontalPodAutoscaler', 'policy/v1 PodDisruptionBudget'],
};

function actionFor(id: string): Action {
  const [apiVersion = '', ...title] = id.split(' ');
  const kind = title.at(-1) ?? '';
  return {
    label: title.join(' '),
    run: () => import('./add-kind.ts').then(({ addKind }) => addKind({ apiVersion, kind })),
  };
}

const ADDED = PLUGINS.toReversed().map(({ title, kinds }): [string, string[]] => {
  const listed = kinds.filter(({ isUnlisted }) => !isUnlisted);
  return [title, [...new Set(listed.map((kind) => `${kind.apiVersion} ${titleOf(kind)}`))]];
});

export const KIND_GROUPS: readonly ActionGroup[] = [...Object.entries(EVERYDAY), ...ADDED].map(
  ([label, ids]) => ({
    label,
    actions: ids.map(actionFor),
  }),
);

export const ANOTHER_KIND: Action = {
  label: 'Another kind…',
  icon: Shapes,
  run: () => openDialog('kinds'),
};

export const FROM_COMMAND: Action = {
  label: 'From a kubectl command…',
  icon: SquareTerminal,
  run: () => openCommandDialog(),
};

export const NEW_OVERLAY: Action = {
  label: 'New overlay…',
  icon: Layers2,
  description: 'An environment, with Kustomize',
  run: () => openDialog('newOverlay'),
};
