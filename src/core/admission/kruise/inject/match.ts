import type { JsonObject } from '../../../base/json.ts';
import { type Labels, requirementsOf, selects } from '../../../base/selectors.ts';
import { DEFAULT_NAMESPACE, NAMESPACE_NAME } from '../../../base/well-known.ts';
import type { Index, Surroundings } from '../../../rules/surroundings.ts';
import type { ObjectMeta } from '../../../schema/generated/types.ts';
import { indexBySelector, namespaceLabels } from '../../look-up.ts';
import { sidecarsOf } from '../defaults.ts';
import { namespaceSelectorOf } from '../rules/sidecar-conflicts.ts';
import type { SidecarSet } from '../types.ts';

/** As the cluster would hold it. */
export type AdmittedSet = SidecarSet & { written: JsonObject };

/** Stands for a pod's namespace among its labels. */
const IN = ' namespace';

/** What it asks of a namespace's name, or else of its other labels. */
const namespaceTerms = ({ spec }: SidecarSet, ofName: boolean) =>
  requirementsOf(namespaceSelectorOf(spec) ?? {}).filter(
    ({ key }) => (key === NAMESPACE_NAME) === ofName,
  );

/** It names its namespaces. Matches IndexSidecarSetV1Beta1. */
const isPinned = (set: SidecarSet) =>
  namespaceTerms(set, true).some(({ operator }) => operator === 'In');

/** Finds the sets that select a pod's labels and its namespace's name, in the order in which they inject. */
export function indexInjectors(all: readonly AdmittedSet[]) {
  const active = all.filter(
    ({ spec }) => !spec.injectionStrategy?.paused && !spec.paused && sidecarsOf(spec).length > 0,
  );
  const ordered = [...active.filter(isPinned), ...active.filter((set) => !isPinned(set))];
  return indexBySelector(ordered, (set) => [
    [
      ...requirementsOf(set.spec.selector ?? {}),
      ...namespaceTerms(set, true).map((term) => ({ ...term, key: IN })),
    ],
  ]);
}

const ALL_LABELS = namespaceLabels('');

/** The sets that inject into a pod, and the `undecided`, which choose namespaces by labels that we do not know. */
export function match(
  { labels, namespace = DEFAULT_NAMESPACE }: ObjectMeta,
  index: Index<Labels, AdmittedSet>,
  surroundings: Surroundings,
) {
  const found = surroundings.find('SidecarSet', index, { ...labels, [IN]: namespace });
  const undecided = found.filter((set) => namespaceTerms(set, false).length > 0);
  const known =
    undecided.length > 0 && surroundings.find('Namespace', ALL_LABELS, namespace).at(-1);
  const injects = (set: AdmittedSet) => {
    const matchExpressions = namespaceTerms(set, false);
    return known ? selects({ matchExpressions }, known) : matchExpressions.length === 0;
  };
  return { sets: found.filter(injects), undecided: known ? [] : undecided };
}
