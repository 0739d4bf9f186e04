// In these annotations, autoscaling/v1 shows the fields that only autoscaling/v2 has.
import { isEmpty, parseJson } from '../../base/json.ts';
import type { Rule } from '../../rules/cursor.ts';
import { annotationPath } from '../../rules/labels.ts';
import type { KubernetesObject } from '../../rules/strategy.ts';
import { adviseDiscarded } from '../dropped.ts';

export const METRICS = 'autoscaling.alpha.kubernetes.io/metrics';
export const BEHAVIOR = 'autoscaling.alpha.kubernetes.io/behavior';
const SETTINGS = [METRICS, BEHAVIOR];
const NEVER_READ = [
  'autoscaling.alpha.kubernetes.io/conditions',
  'autoscaling.alpha.kubernetes.io/current-metrics',
  'autoscaling.alpha.kubernetes.io/scale-up-tolerance',
  'autoscaling.alpha.kubernetes.io/scale-down-tolerance',
];

/** The server ignores an annotation that is not JSON, or that holds nothing. */
function holdsFields(annotation: string): boolean {
  const fields = parseJson(annotation);
  return typeof fields === 'object' && !isEmpty(fields);
}

export const dropUnreadAnnotations: Rule<KubernetesObject, 'v1' | 'v2'> = (
  { metadata: { annotations } },
  at,
  version,
) => {
  if (!annotations) return;
  for (const key of NEVER_READ) delete annotations[key];
  for (const key of SETTINGS) {
    const text = annotations[key];
    if (text === undefined || (version === 'v1' && holdsFields(text))) continue;
    adviseDiscarded(at, annotationPath(key), 'here; use the fields of autoscaling/v2');
    delete annotations[key];
  }
};
