import { groupBy, lastOfEach } from '../../base/collections.ts';
import { fingerprint } from '../../base/json.ts';
import { daemonTolerations } from '../../pod/scheduling/daemon-tolerations.ts';
import { traitsOf } from '../../schema/kinds.ts';
import type { Pod, Toleration } from '../../schema/generated/types.ts';
import { pluginNamed } from '../authors.ts';
import type { Stage } from './arrival.ts';

const PLUGIN = pluginNamed('DefaultTolerationSeconds');
const OUTAGES = ['node.kubernetes.io/not-ready', 'node.kubernetes.io/unreachable'];

/** The controller sends these, and so its pods never get the ones that end. */
export const tolerateAsDaemon: Stage<Pod> = ({ object: { spec }, owner, credit }) => {
  const { pods, job } = (owner && traitsOf(owner)) ?? {};
  if (pods !== 'perNode' || job) return;
  const tolerations = (spec.tolerations ??= []);
  for (const added of daemonTolerations(spec.hostNetwork)) {
    const place = tolerations.findIndex(
      ({ key, operator, effect }) =>
        key === added.key && operator === added.operator && effect === added.effect,
    );
    tolerations[place < 0 ? tolerations.length : place] = added;
  }
  credit({ type: 'controller', label: 'DaemonSet controller' });
};

export const tolerateOutages: Stage<Pod> = ({ object: { spec }, credit }) => {
  const tolerations = (spec.tolerations ??= []);
  for (const outage of OUTAGES) {
    const isMentioned = tolerations.some(
      ({ key = outage, effect = 'NoExecute' }) => key === outage && effect === 'NoExecute',
    );
    if (isMentioned) continue;
    tolerations.push({
      key: outage,
      operator: 'Exists',
      effect: 'NoExecute',
      tolerationSeconds: 300,
    });
  }
  credit(PLUGIN);
};

// Matches isSuperset.
function covers(wide: Toleration, narrow: Toleration): boolean {
  const isAnyValue = wide.operator === 'Exists';
  if (wide.key !== narrow.key && (wide.key || !isAnyValue)) return false;
  if (wide.effect && wide.effect !== narrow.effect) return false;
  const lasts = ({ tolerationSeconds = Infinity }: Toleration) => tolerationSeconds;
  if (wide.effect === 'NoExecute' && lasts(narrow) > lasts(wide)) return false;
  const isEqual = (wide.operator ?? 'Equal') === 'Equal' && narrow.operator === 'Equal';
  return isAnyValue || (isEqual && wide.value === narrow.value);
}

/** Without those that another one covers. Matches MergeTolerations. */
export function withoutCovered(all: readonly Toleration[]): Toleration[] {
  const distinct = lastOfEach(all, fingerprint);
  const byTaint = groupBy(distinct, ({ key = '', value = '' }) => `${key}=${value}`);
  return distinct.filter((one) => {
    const { key = '', value = '' } = one;
    return ![`${key}=${value}`, `${key}=`, '='].some((taint) =>
      byTaint.get(taint)?.some((other) => other !== one && covers(other, one)),
    );
  });
}
