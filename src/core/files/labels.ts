import type { FileRole } from './classify.ts';

/** What to call a file that does not hold whole objects. */
export const ROLE_LABELS: Readonly<Partial<Record<FileRole, string>>> = {
  kustomization: 'Kustomization',
  patch: 'Patch',
  transformer: 'Kustomize transformer',
  configuration: 'Kustomize configuration',
  source: 'Generator source',
  chart: 'Helm chart',
  subchart: 'Helm subchart',
  values: 'Helm values',
  template: 'Helm template',
  helper: 'Helm helper',
  'chart-file': 'Chart file',
  settings: 'Settings',
  other: 'Not a manifest',
};
