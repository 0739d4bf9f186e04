import { sum } from '../base/collections.ts';
import { itemsAt, stringAt } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import type { Footprint } from './cluster.ts';
import type { Incoming, Rejection } from './plugins/plugin.ts';
import { attachFault } from './plugins/volumes.ts';
import { Scheduler, type Scores } from './scheduler.ts';
import type { ClusterState } from './state.ts';
import type { Workload } from './workload.ts';
import type { Manifest } from './workloads.ts';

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
  /** Why the pod could not start there, though it fits. */
  blocker?: Reason;
}

/** Injected containers shift the others, so a container is looked up by name in what was written. */
function writtenPath(
  templatePath: Path,
  pod: Incoming,
  manifest: Manifest | undefined,
  path: Path,
) {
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

/** `authorOf` gives the workload whose manifest has a pod's rules, unless the pod is of another template. */
export function createExplainer(
  manifests: readonly Manifest[],
  authorOf: (pod: Footprint) => { workload: Workload; isOutdated: boolean } | undefined,
) {
  function toReason(subject: Workload | undefined, rejection: Rejection): Reason {
    const { summary, path, workloadPath, owner } = rejection;
    const author = owner && authorOf(owner);
    if (author?.isOutdated) {
      return {
        summary,
        message: `${rejection.message} It is an old pod, and keeps the rule that it was made with.`,
      };
    }
    const { source, target } = (owner ? author?.workload : subject) ?? {};
    const { message } = rejection;
    if (!source || !target) return { summary, message };
    const { document, templatePath } = source;
    const found =
      workloadPath ?? (path && writtenPath(templatePath, target.pod, manifests[document], path));
    return { summary, message, rule: found && { document, path: found } };
  }

  /** `subject` is the workload whose manifest describes the pod, if one does. */
  return (pod: Incoming, state: ClusterState, subject?: Workload): NodeVerdict[] => {
    const scheduler = new Scheduler(pod, state);
    const scored = scheduler.scores();
    return state.nodes.map((node) => {
      const scores = scored.get(node);
      if (!scores) {
        const reasons = scheduler.rejections(node).map((one) => toReason(subject, one));
        return { node: node.name, reasons };
      }
      const total = sum(Object.values(scores), (score) => score);
      const fault = attachFault(pod, state, node);
      return {
        node: node.name,
        reasons: [],
        total,
        scores,
        blocker: fault && toReason(subject, fault),
      };
    });
  };
}
