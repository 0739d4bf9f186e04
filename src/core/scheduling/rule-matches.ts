import type { Path } from '../base/path.ts';
import type { Footprint } from './cluster.ts';
import { affinityFilter, antiAffinityFilter } from './plugins/pod-affinity.ts';
import { rulePath } from './pod.ts';
import type { ClusterState } from './state.ts';

export interface RuleMatch {
  /** From the root of the workload to the list item that holds the rule. */
  path: Path;
  /** The names of the nodes that meet it. */
  nodes: string[];
  /** It is about no pod at all: none on a node, and not the workload's own. */
  selectsNothing: boolean;
}

/** Judges each rule alone, and as if it were required. */
export function ruleMatches(
  footprint: Footprint,
  templatePath: Path,
  state: ClusterState,
): RuleMatch[] {
  return footprint.rules.map((rule) => {
    const filter = rule.avoid
      ? antiAffinityFilter(footprint, state, rule)
      : affinityFilter(footprint, state, [rule]);
    const selectsOthers = state.residentsFor(rule.term, footprint).length > 0;
    return {
      path: [...templatePath, 'spec', ...rulePath(rule)],
      nodes: state.nodes.filter((node) => filter.admits(node)).map(({ name }) => name),
      selectsNothing: !selectsOthers && !state.isAbout(rule.term, footprint, footprint),
    };
  });
}
