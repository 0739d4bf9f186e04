import { type JsonObject, keysOf, valueAt } from '../../core/base/json.ts';
import { inTemplate } from '../../core/compose/pod-places.ts';
import { type FormPanel, inPodSpec, lazyPanel } from '../../forms/panel.ts';
import { OTHER_KEYS } from './other-keys.ts';

const PARTS = {
  'node selector': ['nodeSelector'],
  'node affinity': ['affinity', 'nodeAffinity'],
  'pod affinity': ['affinity', 'podAffinity'],
  'anti-affinity': ['affinity', 'podAntiAffinity'],
  tolerations: ['tolerations', 0],
  spread: ['topologySpreadConstraints', 0],
};

function summary(written: JsonObject): string {
  const spec = valueAt(written, inTemplate(written, 'spec'));
  const used = Object.entries(PARTS).filter(([, path]) => keysOf(valueAt(spec, path)).length > 0);
  return used.map(([name]) => name).join(', ') || 'any node';
}

export const schedulingPanel: FormPanel = {
  title: 'Scheduling',
  covers: inPodSpec(
    'nodeSelector',
    'affinity',
    'tolerations',
    'topologySpreadConstraints',
    ...OTHER_KEYS,
  ),
  summary,
  Component: lazyPanel(() => import('./SchedulingPanel.tsx'), 'SchedulingPanel'),
};
