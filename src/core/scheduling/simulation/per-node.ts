import { groupBy } from '../../base/collections.ts';
import { eligibility } from '../scheduler.ts';
import type { NodeState } from '../state.ts';
import {
  type Controller,
  isActive,
  isAvailable,
  isOutdated,
  type Member,
  strategyOf,
} from './fleet.ts';

const homeOf = ({ node, meantFor }: Member) => node?.name ?? meantFor;

// Matches the DaemonSet controller, which takes the nodes in no set order. Here they go as listed.
export const perNode: Controller = (fleet, plane) => {
  const { workload } = fleet;
  const { target } = workload;
  const homes = new Set(fleet.history.map(homeOf));

  return () => {
    const byNode = groupBy(fleet.pods, homeOf);
    const { starts, keeps } = eligibility(target.pod, plane.state);
    // The pods do not show the rules that chose their nodes, so only a manifest can choose others.
    const isApplied = workload.source?.isApplied;
    const isWanted = (node: NodeState) => starts(node) && (isApplied || homes.has(node.name));
    for (const node of isApplied ? plane.state.nodes.filter((one) => !keeps(one)) : []) {
      for (const pod of byNode.get(node.name) ?? []) plane.remove(pod, 'removed');
    }

    const wanted = plane.state.nodes.filter(isWanted);
    const { type, maxSurge, maxUnavailable } = strategyOf(workload, wanted.length);
    const toUpdate: { meantFor: string; old: Member }[] = [];
    let underWay = 0;
    for (const node of plane.state.nodes) {
      const { name: meantFor } = node;
      const present = byNode.get(meantFor) ?? [];
      if (present.length === 0 && !isWanted(node)) continue;
      if (present.length === 0) plane.create(fleet, target, { meantFor });
      // An update that overtakes another leaves each node its oldest pod.
      const [old, ...overtaken] = present
        .filter((pod) => isActive(pod) && isOutdated(pod))
        .sort((a, b) => a.created - b.created);
      for (const pod of overtaken) plane.remove(pod, 'replaced');
      const latest = present.find((pod) => isActive(pod) && !isOutdated(pod));
      if (old && latest && (isAvailable(latest) || !isAvailable(old)))
        plane.remove(old, 'replaced');
      if (maxSurge > 0 && !isWanted(node)) continue;
      if (old && !latest) toUpdate.push({ meantFor, old });
      else if (maxSurge > 0 ? old : !latest?.isReady) underWay++;
    }

    if (type !== 'rolling') return;
    const broken = toUpdate.filter(({ old }) => !isAvailable(old));
    const allowed = (maxSurge || maxUnavailable - broken.length) - underWay;
    const healthy = toUpdate.filter(({ old }) => isAvailable(old)).slice(0, Math.max(allowed, 0));
    for (const { meantFor, old } of [...broken, ...healthy]) {
      if (maxSurge > 0) plane.create(fleet, target, { meantFor });
      else plane.remove(old, 'replaced');
    }
  };
};
