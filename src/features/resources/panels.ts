import { inKinds, lazyPanel, type FormPanel } from '../../forms/panel.ts';
import { SECURITY_MODES } from './security-modes.ts';

export const RESOURCE_PANELS: readonly FormPanel[] = [
  {
    title: 'Service',
    covers: inKinds(['v1 Service'], ['spec']),
    Component: lazyPanel(() => import('./Service.tsx'), 'ServicePanel'),
  },
  {
    title: 'Routes',
    covers: inKinds(['networking.k8s.io/v1 Ingress'], ['spec']),
    Component: lazyPanel(() => import('./Ingress.tsx'), 'IngressPanel'),
  },
  {
    title: 'Data',
    covers: inKinds(['v1 ConfigMap'], ['data'], ['binaryData'], ['immutable']),
    Component: lazyPanel(() => import('./Data.tsx'), 'ConfigMapPanel'),
  },
  {
    title: 'Secret data',
    covers: inKinds(['v1 Secret'], ['type'], ['data'], ['stringData'], ['immutable']),
    Component: lazyPanel(() => import('./Data.tsx'), 'SecretPanel'),
  },
  {
    title: 'Storage',
    covers: inKinds(['v1 PersistentVolumeClaim'], ['spec']),
    Component: lazyPanel(() => import('./Claim.tsx'), 'ClaimPanel'),
  },
  {
    title: 'Disruption budget',
    covers: inKinds(['policy/v1 PodDisruptionBudget'], ['spec']),
    Component: lazyPanel(() => import('./Budget.tsx'), 'BudgetPanel'),
  },
  {
    title: 'Autoscaling',
    covers: inKinds(
      ['autoscaling/v2 HorizontalPodAutoscaler', 'autoscaling/v1 HorizontalPodAutoscaler'],
      ['spec'],
    ),
    Component: lazyPanel(() => import('./Autoscaler.tsx'), 'AutoscalerPanel'),
  },
  {
    title: 'Pod Security',
    covers: inKinds(['v1 Namespace'], ...SECURITY_MODES.map(({ path }) => path)),
    Component: lazyPanel(() => import('./Namespace.tsx'), 'NamespacePanel'),
  },
  {
    title: 'Quota usage',
    covers: inKinds(['v1 Namespace', 'v1 ResourceQuota']),
    Component: lazyPanel(() => import('./Quota.tsx'), 'QuotaPanel'),
  },
].map((panel) => ({ ...panel, defaultOpen: true }));
