import { type Labels, selects } from '../../../base/selectors.ts';
import { NAMESPACE_NAME } from '../../../base/well-known.ts';
import { requirementsOf } from '../../../pod/requirements.ts';
import type { ObjectMeta } from '../../../schema/generated/types.ts';
import { namespaceSelectorOf } from '../rules/sidecar-conflicts.ts';
import type { SidecarSet } from '../types.ts';

export interface Match {
  sets: SidecarSet[];
  /** Those that choose namespaces by labels that we do not know. */
  undecided: SidecarSet[];
}

/** It names its namespaces. Matches IndexSidecarSetV1Beta1. */
const isPinned = ({ spec }: SidecarSet) =>
  requirementsOf(namespaceSelectorOf(spec) ?? {}).some(
    ({ key, operator }) => key === NAMESPACE_NAME && operator === 'In',
  );

/** Finds the sets that inject into a pod, in the order in which they do. */
export function createMatcher(all: readonly SidecarSet[], namespaces: ReadonlyMap<string, Labels>) {
  const active = all.filter(({ spec }) => !spec.injectionStrategy?.paused && !spec.paused);
  const ordered = [...active.filter(isPinned), ...active.filter((set) => !isPinned(set))];

  return ({ labels, namespace = 'default' }: ObjectMeta): Match => {
    const match: Match = { sets: [], undecided: [] };
    for (const set of ordered) {
      if (!selects(set.spec.selector, labels)) continue;
      const known = namespaces.get(namespace);
      const namespaceLabels = { ...known, [NAMESPACE_NAME]: namespace };
      const terms = requirementsOf(namespaceSelectorOf(set.spec) ?? {});
      const answerable = known ? terms : terms.filter(({ key }) => key === NAMESPACE_NAME);
      if (!selects({ matchExpressions: answerable }, namespaceLabels)) continue;
      (answerable.length < terms.length ? match.undecided : match.sets).push(set);
    }
    return match;
  };
}
