import type { PodStatus } from '../../core/scheduling/placed.ts';
import type { ShownPod } from '../../worker/placement.ts';

const STATUSES: Record<PodStatus, string> = {
  running: 'Running',
  unready: 'Not ready',
  blocked: 'Cannot start',
  stranded: 'Stays on a dead node',
  pending: 'Pending',
  stopping: 'Terminating',
  replaced: 'Replaced',
  removed: 'Removed',
  preempted: 'Preempted',
  evicted: 'Evicted',
};

const DELETED = new Set<PodStatus>(['stopping', 'replaced', 'removed', 'preempted', 'evicted']);

export const isDeleted = ({ status }: ShownPod) => DELETED.has(status);

export const statusName = ({ status }: ShownPod) => STATUSES[status];
