import { sum } from '../base/collections.ts';
import { itemsAt, stringAt } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import type { Rejection } from './plugins/plugin.ts';
import { Scheduler, type Scores } from './scheduler.ts';
import type { ClusterState } from './state.ts';
import type { Manifest, Workload } from './workloads.ts';

export interface Reason {
  /** A few words that are the same for every node that fails this way. */
  summary: string;
  message: string;
  /** Where the rule responsible is written, if it is in the workspace. */
  rule?: { document: number; path: Path };
}

/** What the scheduler makes of one node for one pod. */
export interface NodeVerdict {
  node: string;
  /** Empty if the pod fits. The first is the one that kube-scheduler reports. */
  reasons: Reason[];
  /** The sum of `scores`, if the pod fits. */
  total?: number;
  scores?: Scores;
}

/** Injected containers shift the others, so a container is looked up by name in what was written. */
function writtenPath({ templatePath, pod }: Workload, manifest: Manifest | undefined, path: Path) {
  const spec = [...templatePath, 'spec'];
  const [list, index, ...rest] = path;
  if ((list !== 'containers' && list !== 'initContainers') || typeof index !== 'number') {
    return [...spec, ...path];
  }
  const name = pod.spec[list]?.[index]?.name;
  const written = itemsAt(manifest?.written, [...spec, list]);
  const position = written.findIndex((container) => (stringAt(container, ['name']) ?? '') === name);
  return position < 0 ? spec : [...spec, list, position, ...rest];
}

export function createExplainer(manifests: readonly Manifest[], workloads: readonly Workload[]) {
  const byFootprint = new Map(workloads.map((workload) => [workload.pod.footprint, workload]));

  function toReason(subject: Workload, rejection: Rejection): Reason {
    const { summary, message, path, workloadPath, owner } = rejection;
    const workload = owner ? byFootprint.get(owner) : subject;
    if (!workload) return { summary, message };
    const { document } = workload;
    const found = workloadPath ?? (path && writtenPath(workload, manifests[document], path));
    return { summary, message, rule: found && { document, path: found } };
  }

  return (workload: Workload, state: ClusterState, pod = workload.pod): NodeVerdict[] => {
    const scheduler = new Scheduler(pod, state);
    const scored = scheduler.scores();
    return state.nodes.map((node) => {
      const scores = scored.get(node);
      if (scores) {
        const total = sum(Object.values(scores), (score) => score);
        return { node: node.name, reasons: [], total, scores };
      }
      const reasons = scheduler.rejections(node).map((rejection) => toReason(workload, rejection));
      return { node: node.name, reasons };
    });
  };
}
