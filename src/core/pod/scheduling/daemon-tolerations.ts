import type { Toleration } from '../../schema/generated/types.ts';

// Matches AddOrUpdateDaemonPodTolerations.
export function daemonTolerations(hostNetwork: boolean | undefined): Toleration[] {
  const tolerate = (effect: string) => (condition: string) => ({
    key: `node.kubernetes.io/${condition}`,
    operator: 'Exists',
    effect,
  });
  const conditions = ['disk-pressure', 'memory-pressure', 'pid-pressure', 'unschedulable'];
  if (hostNetwork) conditions.push('network-unavailable');
  return [
    ...['not-ready', 'unreachable'].map(tolerate('NoExecute')),
    ...conditions.map(tolerate('NoSchedule')),
  ];
}
