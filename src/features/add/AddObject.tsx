import { Plus } from 'lucide-react';
import { useState } from 'react';
import { openCommandDialog } from '../../forms/command-dialog.ts';
import { notifyError } from '../../state/notices.ts';
import { Button } from '../../ui/Button.tsx';
import { lazy } from '../../ui/lazy.tsx';
import { Menu, MenuGroup, MenuItem, MenuSeparator } from '../../ui/Menu.tsx';

const KindDialog = lazy(() => import('./KindDialog.tsx'));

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
  ],
  Availability: ['autoscaling/v2 HorizontalPodAutoscaler', 'policy/v1 PodDisruptionBudget'],
  OpenKruise: [
    'apps.kruise.io/v1alpha1 CloneSet',
    'apps.kruise.io/v1beta1 Advanced StatefulSet',
    'apps.kruise.io/v1alpha1 Advanced DaemonSet',
    'apps.kruise.io/v1alpha1 BroadcastJob',
    'apps.kruise.io/v1alpha1 UnitedDeployment',
    'apps.kruise.io/v1alpha1 SidecarSet',
  ],
  'Override policies': [
    'policy.kcloudlabs.io/v1alpha1 OverridePolicy',
    'policy.kcloudlabs.io/v1alpha1 ClusterOverridePolicy',
  ],
};

function add(id: string): void {
  const [apiVersion = '', ...title] = id.split(' ');
  const kind = title.at(-1) ?? '';
  import('./add-kind.ts').then(({ addKind }) => addKind({ apiVersion, kind })).catch(notifyError);
}

export default function AddObject() {
  const [choosing, setChoosing] = useState(false);
  const trigger = (
    <Button variant="ghost" icon={Plus}>
      Add object
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        {Object.entries(EVERYDAY).map(([label, ids]) => (
          <MenuGroup key={label} label={label}>
            {ids.map((id) => (
              <MenuItem key={id} onClick={() => add(id)}>
                {id.slice(id.indexOf(' ') + 1)}
              </MenuItem>
            ))}
          </MenuGroup>
        ))}
        <MenuSeparator />
        <MenuItem onClick={() => setChoosing(true)}>Another kind…</MenuItem>
        <MenuItem onClick={() => openCommandDialog()}>From a kubectl command…</MenuItem>
      </Menu>
      {choosing && <KindDialog onClose={() => setChoosing(false)} />}
    </>
  );
}
